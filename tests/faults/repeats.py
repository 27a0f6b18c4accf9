"""Which repeated POSTs a crash explains, judged for each delivery.

A record that was not done when its reader was killed is read once more, which can cause one more POST. Nothing else
may cause a repeat. In particular, a repeated failure must not repeat the retries that follow it.
"""

import json
from collections import Counter

from tests.faults.accounting import event_in, name_of


def unexplained(posts, reread):
    """`posts` counts by path, event and attempt number. `reread` and the result count by path and event."""
    repeats = Counter()
    for (path, event_id, _), count in posts.items():
        repeats[path, event_id] += count - 1
    return repeats - reread


class Crashes:
    """The records that were not done at each crash."""

    def __init__(self, stack, groups):
        self._stack, self._groups = stack, groups
        self._uncommitted = Counter()  # by topic, partition and offset
        self._held = []  # records of the backlog

    async def note(self, *roles):
        """To be called once the roles' process is killed or frozen, and before another takes over."""
        if "dispatcher" in roles:
            self._held += await self._groups.held()
            roles = {*roles, "scheduler"}  # a retry's copy is recognised only once the backlog has been restored
        for role in roles:
            self._uncommitted.update(await self._groups.uncommitted(role))

    async def judge(self, verdict, *traffics):
        records, extra, in_all = await self._reread_records(), Counter(), 0
        for traffic in traffics:
            reread = Counter(each for record in records for each in _deliveries_of(record, traffic))
            extra += unexplained(traffic.posts(), reread)
            in_all += reread.total()
        verdict.require(not extra, f"{extra.total()} POSTs that no crash explains, such as {next(iter(extra), None)}")
        verdict.measured["attempts uncommitted"] = f"{in_all:,}"
        verdict.measured["unexplained repeats"] = f"{extra.total():,}"

    async def _reread_records(self):
        values = list(self._held)
        for topic in {topic for topic, _, _ in self._uncommitted}:
            for record in await self._stack.read(topic.removeprefix(self._stack.topic(""))):
                values += [record.value] * self._uncommitted[topic, record.partition, record.offset]
        return values


def _deliveries_of(value, traffic):
    if event := event_in(value):  # for which the fan-out writes each endpoint's first attempt
        return [(path, name_of(event)) for path in traffic.paths.values() if event["account"] == traffic.seller.account]
    if value.startswith(b'{"record":"attempt/'):
        attempt = json.loads(value)
        delivery = attempt["delivery"]
        path, account = traffic.paths.get(delivery["endpoint_id"]), delivery.get("child") or delivery["account"]
        return [(path, name_of(attempt["body"]))] if path and account == traffic.seller.account else []
    return []
