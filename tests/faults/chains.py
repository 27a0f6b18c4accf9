"""Scenarios in which one fault strikes while thousands of deliveries are failing and being retried."""

import asyncio
import signal
from collections import Counter

from aiohttp import web

from tests.faults.checker import check
from tests.faults.traffic import Traffic, attempt_of
from tests.support.waiting import PATIENCE, eventually

ENDPOINTS = 10


class Recovering:
    """Accepts a delivery from its `post`th POST on, whatever the attempt's number. So a repeat can be the success."""

    def __init__(self, post):
        self._post, self._seen = post, Counter()

    async def __call__(self, request):
        self._seen[delivery := attempt_of(request, await request.read())[:2]] += 1
        status = 200 if self._seen[delivery] >= self._post else 500
        await asyncio.sleep(0.2)  # so that many POSTs are in progress at any moment
        return web.Response(status=status)


async def _strike(lab, events, session, fault):
    stack = await lab.stack(kafka_session_timeout=session)
    dispatcher, _ = await asyncio.gather(
        stack.serve("dispatcher"), stack.serve("api", "fanout", "scheduler", "projector")
    )
    traffic = await Traffic.start(lab, stack, [Recovering(2 + n % 5) for n in range(ENDPOINTS)], paused=True)
    await traffic.burst(events)
    await traffic.change_endpoints(paused=False)
    await eventually(
        lambda: any(post.headers["X-Attempt"] == "2" for post in traffic.receiver.requests), timeout=PATIENCE
    )
    await fault(stack, dispatcher, traffic)

    verdict = await check(stack, traffic, faults=lab.faults)
    repeats = Counter(attempt[:2] for attempt, count in traffic.posts().items() for _ in range(count - 1))
    first_success = {post[1:3]: post.number for post in sorted(traffic.answered, reverse=True) if post.accepted}
    doubled = sum(count > 1 for count in repeats.values())
    late = sum(post.number > first_success.get(post[1:3], post.number) for post in traffic.answered)
    verdict.require(not doubled and not late, f"{doubled} chains doubled, and {late} retries followed a success")
    verdict.measured = {"chains doubled": str(doubled), "retries after a success": str(late)}
    return verdict


async def killed_dispatcher(lab, *, events, session):
    async def kill(stack, dispatcher, _):
        with lab.fault():
            await dispatcher.kill()
        await stack.serve("dispatcher")

    return await _strike(lab, events, session, kill)


async def frozen_broker(lab, *, events, session, frozen_for):
    """It is frozen for longer than a session, and than a write's deadline."""
    [node] = (await lab.use_own_kafka()).nodes

    async def freeze(_, dispatcher, traffic):
        with lab.fault():
            node.process.send(signal.SIGSTOP)
            try:
                await asyncio.sleep(frozen_for)
            finally:
                node.process.send(signal.SIGCONT)
            await traffic.receiver.received(len(traffic.receiver.requests) + 1, timeout=PATIENCE)
            await dispatcher.ready()

    return await _strike(lab, events, session, freeze)
