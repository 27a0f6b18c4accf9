"""A bad deploy's events are cancelled with Postgres down, wherever in the pipeline they are."""

import asyncio
import time
from collections import Counter

from tests.faults.checker import Verdict
from tests.support.endpoints import change, shown
from tests.support.events import publish_many
from tests.support.groups import Groups
from tests.support.paths import CANCELLATIONS
from tests.support.replays import reaches, start
from tests.support.sink import FAILURE, OK, Sink
from tests.support.stack import WORKERS
from tests.support.tables import empty_database
from tests.support.waiting import PATIENCE, eventually, this_moment

IN_FORCE_AFTER = 5  # seconds
WRONG, GOOD = "charge.paid", "charge.created"


class Place:
    """A seller whose events are kept in one place of the pipeline."""

    @classmethod
    async def open(cls, lab, stack, answer=lambda number: OK, **fields):
        self = cls()
        self.seller, self.sink = await stack.seller(), await lab.enter(Sink(answer))
        self.endpoint = await self.seller.add_endpoint(self.sink.url, **fields)
        return self

    async def publish(self, count):
        self.wrong, self.good = [set(await publish_many(self.seller, count, type=each)) for each in (WRONG, GOOD)]


async def cancelled(lab, *, each, session):
    """`each` wrong events and as many good ones are in each of four places."""
    postgres = await lab.use_own_postgres()
    stack, since = await lab.stack(kafka_session_timeout=session), await this_moment()
    fanout, *_ = await asyncio.gather(*(stack.serve(role) for role in ("fanout", "dispatcher", "projector", "api")))
    retrying = await Place.open(lab, stack, lambda number: FAILURE if number == 1 else OK)
    held, replaying = await Place.open(lab, stack, paused=True), await Place.open(lab, stack, enabled=False)
    places = [retrying, held, replaying, unread := await Place.open(lab, stack)]
    for place in places[:3]:
        await place.publish(each)
    for place in (retrying, replaying):  # no scheduler runs, so the retries stay in their tier
        await place.seller.attempts(2 * each, timeout=PATIENCE)
    await eventually(lambda: shown(held.seller, held.endpoint), lambda now: now["backlog"]["count"] == 2 * each)
    await fanout.stop()
    await unread.publish(each)
    await change(replaying.seller, replaying.endpoint, enabled=True, rate_limit=2)
    replay = await start(replaying.seller)
    await eventually(lambda: replaying.sink.times, timeout=PATIENCE)

    await postgres.stop()
    made = await stack.admin.post(CANCELLATIONS, {"reason": "a bad deploy", "from": since, "event_type": WRONG})
    in_force_at, path = time.time() + IN_FORCE_AFTER, f"{CANCELLATIONS}/{made['id']}"
    uncounted = await stack.admin.get(path)
    await asyncio.sleep(IN_FORCE_AFTER)
    await change(held.seller, held.endpoint, paused=False, rate_limit=each / 4)
    await change(replaying.seller, replaying.endpoint, rate_limit=None)
    await asyncio.gather(stack.serve("fanout"), stack.serve("scheduler"))
    await asyncio.gather(*(process.kill() for process in stack.processes))
    await postgres.start()
    await asyncio.gather(*(stack.serve(role) for role in ("api", *WORKERS)))
    await reaches(replaying.seller, replay, status="done", timeout=PATIENCE)
    groups = await lab.enter(Groups(stack))
    await groups.until_idle()
    await empty_database(stack)
    await stack.cli("rebuild", timeout=PATIENCE)
    backfilled = await lab.enter(Sink())
    for place in places:
        endpoint = await place.seller.add_endpoint(backfilled.url)
        backfill = await start(place.seller, endpoint_id=endpoint["id"], backfill=True)
        await reaches(place.seller, backfill, status="done", timeout=PATIENCE)
    await groups.until_idle()

    verdict, counted = await _judge(places, backfilled, in_force_at), await stack.admin.get(path)
    verdict.require(uncounted["events"] is None, "it was counted with Postgres down")
    verdict.require(counted["events"] == 4 * each, f"it counts {counted['events']} events")
    return verdict


async def _judge(places, backfilled, in_force_at):
    verdict, wrong = Verdict(), set().union(*(place.wrong for place in places))
    good, sinks = set().union(*(place.good for place in places)), [backfilled, *(place.sink for place in places)]
    posts = [(id_, at) for sink in sinks for id_, at in zip(sink.event_ids, sink.times, strict=True)]
    late = [id_ for id_, at in posts if id_ in wrong and at > in_force_at]
    verdict.deliveries, verdict.lost = 2 * len(good), len(good - set(backfilled.event_ids))
    verdict.repeats = sum(count - 1 for sink in sinks for count in sink.posts.values())
    for place, name in zip(places, ("retrying", "held", "replaying", "unread"), strict=True):
        rows = await place.seller.attempts(endpoint_id=place.endpoint["id"])
        verdict.lost += len(place.good - {row["event_id"] for row in rows if row["status"] == "success"})
        closed = Counter(row["event_id"] for row in rows if row["error"] == "cancelled")
        # A replay leaves out what it has not reached yet, and those deliveries have ended already.
        is_right = closed == Counter(place.wrong) or (name == "replaying" and closed <= Counter(place.wrong))
        verdict.require(is_right, f"{closed.total()} `cancelled` rows for the {len(place.wrong)} {name} deliveries")
        feed = {event["id"] for event in await place.seller.every("/v1/events")}
        verdict.require(feed == place.good, f"the feed has {len(feed)} of the {name} events")
    verdict.require_none("lost")
    verdict.require(not late, f"{len(late)} wrong events were sent")
    last = max(at for id_, at in posts if id_ in wrong) - in_force_at + IN_FORCE_AFTER
    verdict.measured = {"wrong events": f"{len(wrong):,}", "the last one's POST": f"{last:+.1f} s from the answer"}
    return verdict
