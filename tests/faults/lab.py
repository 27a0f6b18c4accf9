"""The installations, receivers and servers that one fault scenario uses."""

import resource
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

from reenvio.cli.local.kafka import LocalKafka
from reenvio.cli.local.postgres import LocalPostgres
from reenvio.runtime.tasks import run_all
from tests.support.api import unique
from tests.support.receiver import Receiver
from tests.support.servers import SHORT_SESSIONS
from tests.support.stack import Stack

SHORT_SESSION = "3s"  # for tests that kill a process: its group misses it that much sooner
LATE_ARRIVAL = 2  # seconds that a busy receiver takes to see a killed process's POST; less than any takeover


class Lab:
    """What it opens lasts until its `async with` ends. To break a server, a scenario first starts its own."""

    def __init__(self, folder, brokers=None, postgres_url=None):
        self.folder, self.brokers, self.postgres_url = folder, brokers, postgres_url
        self.faults = []  # for `check`
        self._opened = AsyncExitStack()
        self.enter = self._opened.enter_async_context

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self._opened.aclose()

    def for_scenario(self, name):
        """A new lab with a folder of its own, on the same servers."""
        return Lab(self.folder / unique(name), self.brokers, self.postgres_url)

    @contextmanager
    def fault(self):
        """Surrounds a fault that can cost a dispatcher what it knows."""
        began = time.time()
        yield
        self.faults.append((began, time.time() + LATE_ARRIVAL))

    async def use_own_kafka(self, size=1):
        kafka = await self.enter(LocalKafka(self.folder / "kafka", size=size, properties=SHORT_SESSIONS))
        self.brokers = kafka.brokers
        return kafka

    async def use_own_postgres(self):
        postgres = await self.enter(LocalPostgres(self.folder / "postgres"))
        self.postgres_url = postgres.url
        return postgres

    async def stack(self, **settings):
        settings = {"delivery_timeout": "30s"} | settings
        return await self.enter(Stack(self.brokers, self.postgres_url, self.folder, **settings))

    async def receiver(self, *answers):
        return await self.enter(Receiver(*answers))


def allow_many_sockets():
    """Each hanging POST holds one."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))


@asynccontextmanager
async def open_lab(folder):
    """A lab with servers of its own, for runs outside pytest."""
    allow_many_sockets()
    async with Lab(folder) as lab:
        await run_all(lab.use_own_kafka(), lab.use_own_postgres())
        yield lab
