"""Scenarios in which a parent's endpoint gets the events of her children."""

import asyncio
import time
from bisect import bisect_left
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count as numbers

from tests.faults import floods
from tests.faults.accounting import name_of
from tests.faults.checker import check
from tests.faults.crashes import kill_each_role, serve_each_role
from tests.faults.lab import SHORT_SESSION
from tests.faults.neighbourhood import HEALTHY_RATE, Neighbourhood
from tests.faults.repeats import Crashes
from tests.faults.traffic import Traffic, flaky
from tests.support import load
from tests.support.groups import Groups
from tests.support.paths import ENDPOINTS
from tests.support.usage import percentile

_SIBLINGS_BEHIND = 10  # events, in a quick size


class _Siblings:
    """The children of a load but the first. Each event is of the next one."""

    def __init__(self, place, family):
        self.published = {}  # when, by event id
        self._kafka, self._family, self._numbers = place.kafka, family, numbers(10**7)

    async def publish(self, events=1):
        for _ in range(events):
            [(event_id, record)] = load.events(
                self._kafka, self._family.accounts[1:], 1, first=next(self._numbers), per_account=1
            )
            self._family.event_ids.append(event_id)
            self.published[event_id] = time.time()
            await self._kafka.writer.write([record])

    @asynccontextmanager
    async def flowing(self):
        stopping = asyncio.Event()

        async def keep_publishing():
            while not stopping.is_set():
                await asyncio.gather(self.publish(), asyncio.sleep(1 / HEALTHY_RATE))

        publishing = asyncio.create_task(keep_publishing())
        try:
            yield
        finally:
            stopping.set()
            await publishing

    def p99(self, since, until):
        arrived = dict(zip(self._family.sink.event_ids, self._family.sink.times, strict=True))
        return percentile([arrived[each] - at for each, at in self.published.items() if since <= at <= until], 0.99)

    async def most_overtaken(self, place):
        """Return the largest share of the load's POSTs that the dispatcher started while a sibling's was waiting."""
        starts = await place.starts(self._family.owners)
        times = [at for _, at in starts]
        waits = [(self.published[event], at) for event, at in starts if event in self.published]
        return max(bisect_left(times, end) - bisect_left(times, start) for start, end in waits) / self._family.owed


async def child_burst(lab, *, partitions, count, p99_under=None, p99_share=None, **family):
    """One child publishes `count` events at once, beside its siblings and a healthy seller, who have the same limits.

    Those are as in `floods.events`, and `family` is for `add_load`.
    """
    place = await Neighbourhood.start(lab, partitions=partitions)
    family = await place.add_load(**family)
    siblings = _Siblings(place, family)
    await family.prepare(count, accounts=family.accounts[:1])
    if is_timed := p99_under or p99_share:
        async with siblings.flowing():
            began = await floods.beside(place, family)
            ended = time.time()
        await family.until_taken()
        p99_under = p99_under or p99_share * (ended - began)
    else:
        began = await _held_behind(place, family, siblings)
    verdict, overtaken = await floods.judge(place, family, began, p99_under), await siblings.most_overtaken(place)
    verdict.require(overtaken < floods.MOST_OVERTAKEN, f"a sibling's delivery waited for {overtaken:.0%} of the burst")
    if is_timed:
        p99 = siblings.p99(began, ended)
        verdict.measured["siblings' p99"] = f"{p99:.2f} s"
        verdict.require(p99 < p99_under, f"the siblings' p99 was {p99:.2f} s")
    return verdict


async def _held_behind(place, family, siblings):
    """Hold the whole burst at the paused endpoint before the siblings publish, however slow the machine is."""
    path, began = f"{ENDPOINTS}/{family.endpoints[0]['id']}", time.time()
    await family.seller.patch(path, {"paused": True})
    for publish in (family.publish, lambda: siblings.publish(_SIBLINGS_BEHIND)):
        await publish()
        for role in ("fanout", "dispatcher"):
            await place.groups.until_committed(role)
    await place.healthy.burst(10)
    await family.seller.patch(path, {"paused": False})
    await family.until_taken()
    await place.note_waits(began, time.time())
    return began


class _Member(Traffic):
    """The events of a parent or of one child, at the parent's ordered and failing endpoint."""

    def __init__(self, seller, parent, endpoint, receiver):
        super().__init__(seller, [flaky], ordered=True)
        self.parent, self.receiver, self.paths = parent, receiver, {endpoint["id"]: "/0"}

    @property
    def requests(self):
        return [post for post in self.receiver.requests if post.headers["X-Account"] == self.seller.account]

    async def attempts(self):
        return await self.parent.every("/v1/webhook-deliveries", account=self.seller.account)


async def kills(lab, *, rate, rounds, children, seed=5):
    """Each role is killed `rounds` times, with one child paused. All accounts use the same ids and charges."""
    stack = await lab.stack(kafka_session_timeout=SHORT_SESSION)
    processes, by_account = await serve_each_role(stack), {}
    receiver = await lab.receiver(lambda request: by_account[request.headers["X-Account"]].answer(request))
    parent = await stack.seller()
    endpoint = await parent.add_endpoint(f"{receiver.url}/0", include_children=True, ordered=True)
    for seller in [parent, *[await stack.seller(parent=parent.account) for _ in range(children)]]:
        by_account[seller.account] = _Member(seller, parent, endpoint, receiver)
        await by_account[seller.account].vary(lab)
    *active, paused = members = list(by_account.values())
    pause = await stack.admin.post("/v1/admin/pauses", {"account": paused.seller.account, "reason": "A review"})
    crashes = Crashes(stack, await lab.enter(Groups(stack)))

    async with AsyncExitStack() as flows:
        await paused.burst(rate)
        for member in active:
            await flows.enter_async_context(member.flowing(rate / len(active)))
        for number in range(rounds):
            await kill_each_role(lab, stack, processes, crashes, rounds=1, seed=f"{seed} {number}")
            await paused.burst(rate // 2)
        held, early = len(paused.accepted), len(paused.requests)
        await stack.admin.delete(f"/v1/admin/pauses/{pause['id']}")
        await kill_each_role(lab, stack, processes, crashes, rounds=1, seed=seed)
    verdict = await check(stack, *members, faults=lab.faults)
    verdict.require(not early, f"{early} POSTs of the paused child")
    for member in members:
        feed = set(map(name_of, await parent.every("/v1/events", account=member.seller.account)))
        verdict.require(member.accepted <= feed, f"the parent's feed lacks {len(member.accepted - feed)} events")
    verdict.measured |= {"kills": str((rounds + 1) * len(processes)), "held by the pause": f"{held:,}"}
    await crashes.judge(verdict, *members)
    return verdict
