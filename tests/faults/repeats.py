"""Which repeated POSTs a crash explains, judged for each attempt of each delivery.

A record that was uncommitted when its reader was killed is read once more, which can cause one more POST. Every POST
that fails schedules the next attempt, so a repeated failure also repeats the rest of that delivery's retries.
Nothing else may cause a POST.
"""

import json
from collections import Counter
from typing import NamedTuple


class Attempt(NamedTuple):
    endpoint_id: str
    event_id: str
    number: int


def unexplained(posts, failures, reread):
    """The POSTs beyond what each attempt is allowed. The arguments and the result are Counters by Attempt."""

    def allowed(attempt):
        scheduled = 1 if attempt.number == 1 else failures[attempt._replace(number=attempt.number - 1)]
        return scheduled + reread[attempt]

    return posts - Counter({attempt: allowed(attempt) for attempt in posts})


class Crashes:
    """The records that were uncommitted at each crash."""

    def __init__(self, stack, groups):
        self._stack, self._groups = stack, groups
        self._uncommitted = Counter()  # by topic, partition and offset

    async def note(self, *roles):
        """To be called once the roles' process is killed or frozen, and before another takes over."""
        for role in roles:
            self._uncommitted.update(await self._groups.uncommitted(role))

    async def judge(self, verdict, *traffics):
        posts, failures = Counter(), Counter()
        for traffic in traffics:
            endpoints = {path: endpoint_id for endpoint_id, path in traffic.paths.items()}
            for total, counts in ((posts, traffic.posts()), (failures, traffic.refused)):
                total.update({Attempt(endpoints[path], *rest): count for (path, *rest), count in counts.items()})
        reread = await self._reread_attempts(traffics)
        extra = unexplained(posts, failures, reread)
        verdict.require(not extra, f"{extra.total()} POSTs that no crash explains, such as {next(iter(extra), None)}")
        verdict.measured["attempts uncommitted"] = f"{reread.total():,}"
        verdict.measured["unexplained repeats"] = f"{extra.total():,}"

    async def _reread_attempts(self, traffics):
        endpoints = {traffic.seller.account: traffic.paths for traffic in traffics}
        reread = Counter()
        for topic in {topic for topic, _, _ in self._uncommitted}:
            for record in await self._stack.read(topic.removeprefix(self._stack.topic(""))):
                value = json.loads(record.value)
                if delivery := value.get("delivery"):
                    attempts = [Attempt(delivery["endpoint_id"], delivery["event_id"], value.get("number", 1))]
                else:  # an event, for which the fan-out writes each endpoint's first attempt
                    attempts = [Attempt(endpoint_id, value["id"], 1) for endpoint_id in endpoints[value["account"]]]
                reread.update(dict.fromkeys(attempts, self._uncommitted[topic, record.partition, record.offset]))
        return reread
