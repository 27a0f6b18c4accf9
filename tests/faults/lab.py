"""Servers and installations that a scenario is free to break."""

import resource
from contextlib import AsyncExitStack, asynccontextmanager

from reenvio.cli.local.kafka import Kafka
from reenvio.cli.local.postgres import Postgres
from reenvio.runtime.tasks import run_all
from tests.support.api import unique
from tests.support.receiver import Receiver
from tests.support.stack import Stack

WORKERS = ("fanout", "dispatcher", "scheduler", "projector")
PATIENCE = 180  # seconds for anything that ought to happen, on however busy a machine

# A short session makes a kill cheap, and the broker has to allow it.
_BROKER = {"group.min.session.timeout.ms": "1000"}
_SETTINGS = {"kafka_session_timeout": "3s", "delivery_timeout": "30s"}


class Lab:
    """What it opens lasts until its `async with` ends."""

    def __init__(self, folder, kafka=None, postgres=None):
        self.folder, self.kafka, self.postgres = folder, kafka, postgres
        self._opened = AsyncExitStack()
        self.enter = self._opened.enter_async_context

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self._opened.aclose()

    def bench(self, name):
        """A lab for one scenario, on the same servers."""
        return Lab(self.folder / unique(name), self.kafka, self.postgres)

    async def use_own_kafka(self, size=1):
        self.kafka = await self.enter(Kafka(self.folder / "kafka", size=size, properties=_BROKER))
        return self.kafka

    async def use_own_postgres(self):
        self.postgres = await self.enter(Postgres(self.folder / "postgres"))
        return self.postgres

    async def stack(self, **settings):
        return await self.enter(Stack(self.kafka.brokers, self.postgres.url, self.folder, **_SETTINGS | settings))

    async def receiver(self, *answers):
        return await self.enter(Receiver(*answers))


@asynccontextmanager
async def open_lab(folder):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))  # each hanging POST holds a socket
    async with Lab(folder) as lab:
        await run_all(lab.use_own_kafka(), lab.use_own_postgres())
        yield lab
