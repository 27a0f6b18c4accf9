"""A seller whose endpoints show whether each charge's events arrive in order."""

import asyncio
from collections import defaultdict

from tests.support.waiting import eventually

ENDPOINTS, CHARGES = 8, 5


async def backlog_of(stack):
    """The records that have no tombstone."""
    latest = {(record.partition, record.key): record for record in await stack.read("backlog")}
    return [record for record in latest.values() if record.value]


class Shop:
    """A seller whose endpoints all get the numbered events of a few charges."""

    def __init__(self, seller, receiver, *, padding=0):
        self.seller, self.receiver, self.padding = seller, receiver, "x" * padding
        self.endpoints = []
        self.steps = 0

    async def open(self, **fields):
        for number in range(ENDPOINTS):
            self.endpoints.append(await self.seller.add_endpoint(f"{self.receiver.url}/{number}", **fields))
        return self

    async def publish(self, steps=1):
        for _ in range(steps):
            data = [{"object": {"id": f"ch_{charge}", "step": self.steps}} for charge in range(CHARGES)]
            await asyncio.gather(*(self.seller.publish(data=each | {"padding": self.padding}) for each in data))
            self.steps += 1

    async def keep_publishing(self, until):
        waiting = asyncio.ensure_future(until)
        while not (await asyncio.wait([waiting], timeout=0.3))[0]:
            await self.publish()
        await waiting

    async def resume(self):
        for endpoint in self.endpoints:
            await self.seller.patch(f"/v1/me/webhook-endpoints/{endpoint['id']}", {"paused": False})

    async def held(self):
        endpoints = await self.seller.every("/v1/me/webhook-endpoints")
        return sum(each["backlog"]["count"] for each in endpoints)

    @property
    def total(self):
        return ENDPOINTS * CHARGES * self.steps

    def received(self):
        """The steps that each endpoint got of each charge, in their order."""
        steps = defaultdict(list)
        for request in self.receiver.requests:
            charge = request.json["data"]["object"]
            steps[request.path, charge["id"]].append(charge["step"])
        return list(steps.values())

    async def gets_all_in_order(self, *, repeats=False):
        def firsts():
            return [list(dict.fromkeys(steps)) for steps in self.received()]

        await eventually(lambda: sum(map(len, firsts())), lambda count: count == self.total, timeout=90)
        assert (firsts() if repeats else self.received()) == [list(range(self.steps))] * ENDPOINTS * CHARGES
