"""Compares what was published, what the input and `rejected` hold, what the receivers got and what the API lists."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.faults.accounting import (
    MISJUDGED,
    OUTCOMES,
    VANISHED,
    Evidence,
    Identity,
    Input,
    content_of,
    first_records,
    name_of,
    outcomes,
    rejections,
)
from tests.faults.order_and_chains import needless_retries, overtakers
from tests.faults.traffic import attempt_of
from tests.support.groups import Groups
from tests.support.topics import read_topic
from tests.support.waiting import PATIENCE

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
    confused: int = 0  # deliveries whose code is also that of another event's
    vanished: int = 0  # input records that were neither delivered, a true repeat, a configured skip nor rejected
    misjudged: int = 0  # input records with the wrong one of those outcomes, or with two
    records: Counter[str] = field(default_factory=Counter)  # of the input, by outcome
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

    def require_every_outcome(self):
        """For varied traffic, whose checks would prove little if a kind of record had never been written."""
        for outcome in OUTCOMES:
            self.require(self.records[outcome], f"no input record counts among the {outcome}")
        self.measured["input records"] = ", ".join(f"{self.records[each]:,} {each}" for each in OUTCOMES)


async def check(stack, *traffics, faults=(), timeout=PATIENCE):
    """Wait until Reenvio has nothing left to do, and judge it by what must hold under any fault.

    `faults` are as in `needless_retries`.
    """
    async with Groups(stack) as groups:
        await groups.until_idle(timeout=timeout)
    verdict, rejected = Verdict(), rejections(await stack.read("rejected"))
    by_account = await _inputs(stack)
    for traffic in traffics:
        inputs, feed = by_account[traffic.seller.account], await traffic.seller.every("/v1/events")
        await _compare(traffic, first_records(inputs), feed, verdict)
        verdict.records.update(outcomes(inputs, _evidence(traffic, rejected, feed)))
        verdict.doubled += len(needless_retries(traffic.answered, faults))
        if traffic.ordered:
            verdict.disordered += len(overtakers(traffic.answered, _charges(inputs)))
    verdict.records.update(outcomes(by_account[None], Evidence(rejected, set(), set(), set())))
    verdict.vanished, verdict.misjudged = verdict.records[VANISHED], verdict.records[MISJUDGED]
    verdict.require(verdict.deliveries, "nothing was published")
    verdict.require_none("lost", "unlisted", "invented", "early", "doubled", "disordered")
    verdict.require_none("confused", "vanished", "misjudged")
    return verdict


async def _inputs(stack):
    """The records of every input topic, by account. Those that are no valid event are under None."""
    by_account = defaultdict(list)
    for topic in stack.parsed_settings.topics.inputs:
        for record in map(Input.read, await read_topic(stack.brokers, topic)):
            by_account[record.event and record.event["account"]].append(record)
    return by_account


def _charges(inputs):
    """Each charge's events, as the input orders them."""
    charges = defaultdict(list)
    for identity, record in first_records(inputs).items():
        if record.is_for_sending:
            charges[identity.charge_code].append(name_of(record.event))
    return charges.values()


def _identity(seller, row):
    codes = row["charge_code"], row["order_code"]
    return Identity(seller.account, seller.mode, row["event_id"], row["event_type"], *codes)


def _evidence(traffic, rejected, feed):
    bodies = [post.json for post in traffic.requests]
    taken = [body for body in bodies if all((path, name_of(body)) in traffic.taken for path in traffic.paths.values())]
    return Evidence(rejected, *(set(map(content_of, each)) for each in (bodies, taken, feed)))


async def _compare(traffic, firsts, feed, verdict):
    names = {identity: name_of(record.event) for identity, record in firsts.items()}
    # A publish that got no answer may still have been written.
    events = traffic.accepted | {names[identity] for identity, record in firsts.items() if record.is_for_sending}
    owed = {(path, event) for path in traffic.paths.values() for event in events}
    listed = []
    for row in await traffic.attempts():
        event = names.get(_identity(traffic.seller, row))
        listed.append(((traffic.paths[row["endpoint_id"]], event, row["attempt"]), row))
    posts = traffic.posts()
    arrivals = [(attempt_of(post, post.body), post) for post in traffic.requests]
    first_at = {attempt: post.time for attempt, post in reversed(arrivals)}
    codes = {(post.headers["X-Hook-Id"], attempt[:2]) for attempt, post in arrivals}
    rows = Counter(attempt for attempt, _ in listed)
    answered = Counter(attempt for attempt, row in listed if row["status_code"])
    succeeded = {attempt[:2] for attempt, row in listed if row["status"] == "success"}

    verdict.deliveries += len(owed)
    verdict.lost += len(owed - traffic.taken)
    verdict.unlisted += len(owed - succeeded) + len(events - set(map(name_of, feed)))
    verdict.invented += sum(event not in events for _, event, _ in posts) + (answered - posts).total()
    verdict.early += sum(
        at < first_at.get((path, event, number - 1), 0) + RETRY_WAIT for (path, event, number), at in first_at.items()
    )
    verdict.repeats += posts.total() - len(posts)
    verdict.unrecorded += (posts - rows).total()
    verdict.unsent += (rows - posts).total()
    verdict.confused += len(codes) - len(dict(codes))
