"""Compares what was published, what the receivers got and what the API lists."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.faults.groups import Groups
from tests.faults.lab import PATIENCE
from tests.faults.order_and_chains import needless_retries, overtakers
from tests.faults.traffic import attempt_of

RETRY_WAIT = 1  # seconds; no scenario's schedule is shorter


@dataclass
class Verdict:
    deliveries: int = 0
    lost: int = 0  # accepted, and never taken by its receiver
    unlisted: int = 0  # accepted, and missing from the feed or without a successful row
    invented: int = 0  # POSTs of events that nobody published, and answers listed that nobody gave
    early: int = 0  # retries that came before their wait was over
    doubled: int = 0  # retries that repeat an attempt or follow a success, with no fault to explain it
    disordered: int = 0  # POSTs to an ordered endpoint that overtook an earlier event of their charge
    repeats: int = 0  # POSTs of an attempt that had been made already
    unrecorded: int = 0  # POSTs without a row
    unsent: int = 0  # rows without a POST
    measured: dict[str, str] = field(default_factory=dict)
    broken: list[str] = field(default_factory=list)

    def require(self, holds, otherwise):
        if not holds:
            self.broken.append(otherwise)

    def require_none(self, *counts):
        for name in counts:
            self.require(not getattr(self, name), f"{getattr(self, name)} {name}")

    def require_exactly_once(self):
        self.require_none("repeats", "unrecorded", "unsent")


async def check(stack, *traffics, faults=(), timeout=PATIENCE):
    """Wait until Reenvio has nothing left to do, and judge it by what must hold under any fault.

    `faults` are as in `needless_retries`.
    """
    async with Groups(stack) as groups:
        await groups.until_idle(timeout=timeout)
    verdict = Verdict()
    for traffic in traffics:
        await _compare(traffic, verdict)
        verdict.doubled += len(needless_retries(traffic.answered, faults))
        if traffic.ordered:
            verdict.disordered += len(overtakers(traffic.answered, await _charges(stack, traffic.seller.account)))
    verdict.require(verdict.deliveries, "nothing was published")
    verdict.require_none("lost", "unlisted", "invented", "early", "doubled", "disordered")
    return verdict


async def _charges(stack, account):
    """The ids of each charge's events, as the input topic orders them."""
    charges = defaultdict(dict)
    for record in await stack.read("events"):
        if (event := json.loads(record.value))["account"] == account:
            charges[record.key].setdefault(event["id"])
    return charges.values()


async def _compare(traffic, verdict):
    owed = {(path, event) for path in traffic.paths.values() for event in traffic.accepted}
    feed = {event["id"] for event in await traffic.seller.every("/v1/events")}
    listed = [
        ((traffic.paths[row["endpoint_id"]], row["event_id"], row["attempt"]), row)
        for row in await traffic.seller.every("/v1/webhook-deliveries")
    ]
    posts = traffic.posts()
    first_at = {attempt_of(post): post.time for post in reversed(traffic.receiver.requests)}
    rows = Counter(attempt for attempt, _ in listed)
    answered = Counter(attempt for attempt, row in listed if row["status_code"])
    succeeded = {attempt[:2] for attempt, row in listed if row["status"] == "success"}

    verdict.deliveries += len(owed)
    verdict.lost += len(owed - traffic.taken)
    verdict.unlisted += len(owed - succeeded) + len(traffic.accepted - feed)
    verdict.invented += sum(event not in traffic.offered for _, event, _ in posts) + (answered - posts).total()
    verdict.early += sum(
        at < first_at.get((path, event, number - 1), 0) + RETRY_WAIT for (path, event, number), at in first_at.items()
    )
    verdict.repeats += posts.total() - len(posts)
    verdict.unrecorded += (posts - rows).total()
    verdict.unsent += (rows - posts).total()
