"""Sellers, their servers and a steady stream of events, with a record of every request and answer."""

import asyncio
import json
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from itertools import count, cycle

import aiohttp
from aiohttp import web

from reenvio.kafka.connection import connect
from reenvio.model.errors import Unavailable
from reenvio.model.topics import Outgoing
from tests.faults.accounting import name_of
from tests.faults.order_and_chains import Post
from tests.faults.variations import VARIATIONS
from tests.support.receiver import Gate, reply
from tests.support.waiting import PATIENCE, eventually

_PUBLISHERS = 8
_VARIED_EVERY = 3  # events

quick = reply()
slow = reply(after=0.3)


async def flaky(request):
    """Fails the first attempt of events 5, 15, 25…, and the first three attempts of events 10, 20, 30…"""
    failures = {"5": 1, "0": 3}.get(request.headers["X-Event-Id"][-1], 0)
    return web.Response(status=500 if int(request.headers["X-Attempt"]) <= failures else 200)


def attempt_of(request, body):
    return request.path, name_of(json.loads(body)), int(request.headers["X-Attempt"])


class Traffic:
    """One seller with an endpoint for each behaviour. Every event goes to all of them.

    With `ordered`, each charge has four events in a row, and the checker verifies their order. With `varied`,
    some events are followed by one of VARIATIONS. An event goes by its id, or if it shares that, by its name.
    """

    def __init__(self, seller, behaviours, *, ordered=False, padding=0):
        self.seller = seller
        self.ordered = ordered
        self.behaviours = {f"/{number}": behaviour for number, behaviour in enumerate(behaviours)}
        self.paths = {}  # by endpoint id
        self.offered = {}  # when each numbered event was published, whatever the answer
        self.accepted = set()  # of the events that are to be sent
        self.answers = Counter()  # the API's statuses; None for no answer
        self.taken = set()  # (path, event) that a receiver answered with 200
        self.answered = []  # a Post for each answer
        self._numbers = count(1)
        self._padding = {"padding": "x" * padding} if padding else {}
        self._variations = self._kafka = self._publishers = None

    @classmethod
    async def start(cls, lab, stack, behaviours=(quick, slow, flaky), *, varied=False, padding=0, **endpoint_fields):
        traffic = cls(await stack.seller(), behaviours, ordered=endpoint_fields.get("ordered", False), padding=padding)
        if varied:
            await traffic.vary(lab)
        traffic.receiver = await lab.receiver(traffic.answer)
        for path in traffic.behaviours:
            endpoint = await traffic.seller.add_endpoint(traffic.receiver.url + path, **endpoint_fields)
            traffic.paths[endpoint["id"]] = path
        return traffic

    async def vary(self, lab):
        self._variations, self._kafka = cycle(VARIATIONS), await lab.enter(connect(self.seller.stack.parsed_settings))

    @property
    def requests(self):
        return self.receiver.requests

    async def attempts(self):
        return await self.seller.every("/v1/webhook-deliveries")

    def posts(self):
        """How many POSTs have arrived, by path, event and attempt number."""
        return Counter(attempt_of(post, post.body) for post in self.requests)

    async def change_endpoints(self, **fields):
        for endpoint_id in self.paths:
            await self.seller.patch(f"/v1/me/webhook-endpoints/{endpoint_id}", fields)

    async def publish(self, **data):
        """Publish one event over HTTP, with these fields added to its object, and return the status."""
        event, *variations = self._next_event(data)
        status = await self._post(event)
        for variation in variations:
            await (self._produce(variation) if isinstance(variation, bytes) else self._post(variation))
        return status

    def records(self, events):
        """Return that many events and their variations, which the caller must write to Kafka."""
        made = [each for _ in range(events) for each in self._next_event({})]
        topic = self.seller.stack.topic("events")
        return [
            Outgoing(topic, each[:40], each)
            if isinstance(each, bytes)
            else Outgoing(topic, each["data"]["object"]["id"].encode(), json.dumps(each).encode())
            for each in made
        ]

    def _next_event(self, data):
        """Return the next event, and its variation if it has one."""
        number = next(self._numbers)
        event = self.seller.event(id=f"evt_{number}")
        if self.ordered:
            event["data"]["object"]["id"] = f"ch_{number // 4}"
        event["data"]["object"] |= self._padding | data
        self.offered[event["id"]] = time.time()
        return [event, next(self._variations)(event)] if self._variations and number % _VARIED_EVERY == 0 else [event]

    async def _produce(self, value):
        with suppress(Unavailable):
            await self._kafka.writer.write_now([Outgoing(self._kafka.topics.events, value[:40], value)])

    async def _post(self, event):
        status = None
        with suppress(aiohttp.ClientError, AssertionError):  # the API was killed, or is not yet back
            status = (await self.seller.stack.admin.request("POST", "/v1/admin/events", json=event)).status
        self.answers[status] += 1
        if status == 202 and event.get("deliver", True):
            self.accepted.add(name_of(event))
        return status

    async def burst(self, events, **data):
        for _ in range(events):
            assert await self.publish(**data) == 202, self.answers

    @asynccontextmanager
    async def flowing(self, rate):
        """Publishes `rate` events a second. The block starts and ends with deliveries being made."""
        stopping = asyncio.Event()

        async def publisher(number):
            await asyncio.sleep(number / rate)
            while not stopping.is_set():
                await asyncio.gather(self.publish(), asyncio.sleep(_PUBLISHERS / rate))

        self._publishers = asyncio.gather(*map(publisher, range(_PUBLISHERS)))
        try:
            await self.wait_for_progress()
            yield
            await self.wait_for_progress()
        finally:
            stopping.set()
            await self._publishers

    async def wait_for_progress(self, events=10):
        """Wait until events that are published from now on have reached every endpoint that has no gate."""
        first = len(self.offered) + 1
        paths = [path for path, behaviour in self.behaviours.items() if not isinstance(behaviour, Gate)]

        def delivered():
            if self._publishers and self._publishers.done():
                self._publishers.result()  # raises what stopped a publisher, such as a 500
            later = range(first, len(self.offered) + 1)
            return sum(all((path, f"evt_{n}") in self.taken for path in paths) for n in later)

        await eventually(delivered, lambda n: n >= events, timeout=PATIENCE, what="new events to be delivered")

    async def answer(self, request):
        arrived_at, attempt = time.time(), attempt_of(request, await request.read())
        response = await self.behaviours[request.path](request)
        self.answered.append(Post(arrived_at, *attempt, response.status == 200))
        if response.status == 200:
            self.taken.add(attempt[:2])
        return response
