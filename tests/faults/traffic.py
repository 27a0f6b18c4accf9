"""Sellers, their servers and a steady stream of events, with a record of all that was said."""

import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from itertools import count

import aiohttp
from aiohttp import web

from tests.faults.lab import PATIENCE
from tests.support.waiting import eventually

_PUBLISHERS = 8


async def quick(request):
    return 200


async def slow(request):
    await asyncio.sleep(0.3)
    return 200


async def flaky(request):
    """Fails the first attempt of every fifth event."""
    return 500 if request.headers["X-Attempt"] == "1" and request.headers["X-Event-Id"][-1] in "05" else 200


class Gate:
    """A server that hangs until it is opened."""

    def __init__(self):
        self._opened = asyncio.Event()
        self.open = self._opened.set

    async def __call__(self, request):
        await self._opened.wait()
        return 200


class Traffic:
    """One seller with an endpoint for each behaviour. Every event goes to all of them."""

    def __init__(self, seller, behaviours):
        self.seller = seller
        self.behaviours = {f"/{number}": behaviour for number, behaviour in enumerate(behaviours)}
        self.paths = {}  # by endpoint id
        self.offered = {}  # when each event was published, whatever the answer
        self.accepted = set()
        self.answers = Counter()  # the API's statuses; None for no answer
        self.taken = set()  # (path, event id) that a receiver answered with 200
        self._numbers = count(1)

    @classmethod
    async def start(cls, lab, stack, behaviours=(quick, slow, flaky), **endpoint_fields):
        traffic = cls(await stack.seller(), behaviours)
        traffic.receiver = await lab.receiver(traffic._answer)
        for path in traffic.behaviours:
            endpoint = await traffic.seller.add_endpoint(traffic.receiver.url + path, **endpoint_fields)
            traffic.paths[endpoint["id"]] = path
        return traffic

    async def publish(self):
        """Publish one event over HTTP, and return the status."""
        event, status = self.seller.event(id=f"evt_{next(self._numbers)}"), None
        self.offered[event["id"]] = time.time()
        with suppress(aiohttp.ClientError, AssertionError):  # the API was killed, or is not yet back
            status = (await self.seller.stack.admin.request("POST", "/v1/admin/events", json=event)).status
        self.answers[status] += 1
        if status == 202:
            self.accepted.add(event["id"])
        return status

    async def burst(self, events):
        for _ in range(events):
            assert await self.publish() == 202, self.answers

    @asynccontextmanager
    async def flowing(self, rate):
        """Publishes `rate` events a second. The block starts and ends with deliveries being made."""
        stopping = asyncio.Event()

        async def publisher(number):
            await asyncio.sleep(number / rate)
            while not stopping.is_set():
                await asyncio.gather(self.publish(), asyncio.sleep(_PUBLISHERS / rate))

        publishers = asyncio.gather(*map(publisher, range(_PUBLISHERS)))
        try:
            await self.moves_on()
            yield
            await self.moves_on()
        finally:
            stopping.set()
            await publishers

    async def moves_on(self, events=10):
        """Wait until events that are published from now on have reached every endpoint that is up."""
        first = len(self.offered) + 1
        paths = [path for path, behaviour in self.behaviours.items() if not isinstance(behaviour, Gate)]

        def delivered():
            later = range(first, len(self.offered) + 1)
            return sum(all((path, f"evt_{n}") in self.taken for path in paths) for n in later)

        await eventually(delivered, lambda n: n >= events, timeout=PATIENCE, what="new events to be delivered")

    async def _answer(self, request):
        status = await self.behaviours[request.path](request)
        if status == 200:
            self.taken.add((request.path, request.headers["X-Event-Id"]))
        return web.Response(status=status)
