"""The servers that every measure shares, and an installation at default settings with a process per role."""

import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import asyncpg

from reenvio.cli.local.kafka import LocalKafka
from reenvio.cli.local.postgres import LocalPostgres
from reenvio.cli.process_roles import ProcessRole
from reenvio.kafka.connection import connect
from reenvio.kafka.topics import migrate_topics
from reenvio.model.times import DAY
from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.benchmarks.receivers import NGINX_LOCATIONS
from tests.support.api import unique
from tests.support.nginx import Nginx
from tests.support.release import VERSION
from tests.support.stack import Stack
from tests.support.usage import cpu_seconds, peak_megabytes

DEFAULTS = {"partitions": None, "retry_schedule": None, "delivery_timeout": None}


@dataclass
class Rig:
    folder: Path
    scale: float
    kafka: LocalKafka
    postgres: LocalPostgres
    nginx: Nginx
    against: str  # the release or commit that some measures compare with
    top_rate: float | None = None
    misses: list = field(default_factory=list)

    def sized(self, count):
        return max(1, round(count * self.scale))

    def report(self, what, figure, *, target=None, met=True):
        verdict = "" if target is None else f"  (target {target}: {'met' if met else 'MISSED'})"
        print(f"{what}: {figure}{verdict}", flush=True)
        if not met:
            self.misses.append(what)

    def stack(self, **settings):
        return Stack(self.kafka.brokers, self.postgres.url, self.folder / unique("stack"), **DEFAULTS | settings)

    @asynccontextmanager
    async def installation(self, **settings):
        async with AsyncExitStack() as opened:
            stack = await opened.enter_async_context(self.stack(**settings))
            roles = dict(
                zip(ProcessRole, await asyncio.gather(*(stack.serve(role) for role in ProcessRole)), strict=True)
            )
            await migrate_topics(stack.parsed_settings)  # `connect` needs this tree's topics, also beside a release
            kafka = await opened.enter_async_context(connect(stack.parsed_settings))
            database = await asyncpg.connect(stack.database_url)
            opened.push_async_callback(database.close)
            await history.add_periods(database, since=now() - 29 * DAY, until=now())
            await database.execute("checkpoint")  # so that no run pays for the one before
            yield Installation(self, stack, roles, kafka, database)


@dataclass
class Installation:
    rig: Rig
    stack: Stack
    roles: dict
    kafka: object
    database: asyncpg.Connection

    async def sellers(self, count, urls, **fields):
        """The ids of new sellers, each with an endpoint at each of `urls`."""
        sellers = [await self.stack.seller("live") for _ in range(count)]
        for seller in sellers:
            for url in urls:
                await seller.add_endpoint(url, **fields)
        return [seller.account for seller in sellers]

    def cpu(self):
        others = {"kafka": self.rig.kafka.nodes[0].process, "postgres": self.rig.postgres.process}
        parts = self.roles | others | {"nginx": self.rig.nginx.process}
        return {str(name): cpu_seconds(process.pid) for name, process in parts.items()} | {
            "producer": time.process_time()
        }

    def memory(self):
        return {str(role): peak_megabytes(process.pid) for role, process in self.roles.items()}

    async def bytes_in_postgres(self):
        return await self.database.fetchval(
            "select sum(pg_total_relation_size(relid))::bigint from pg_stat_user_tables"
        )

    async def listed(self, *, since=0):
        """How many attempts can be listed. The sums are written in the transaction that writes the rows."""
        sql = "select coalesce(sum(succeeded + failed), 0) from activity where hour >= $1"
        return await self.database.fetchval(sql, since)

    async def until_listed(self, count, *, since=0, patience=60):
        seen, deadline = 0, time.monotonic() + patience
        while (listed := await self.listed(since=since)) < count:
            if listed > seen:
                seen, deadline = listed, time.monotonic() + patience
            assert time.monotonic() < deadline, f"Stuck at {listed:,} of {count:,} attempts"
            await asyncio.sleep(0.05)
        assert listed == count, f"{listed:,} attempts, and not {count:,}"


@asynccontextmanager
async def open_rig(folder, scale, against=VERSION):
    folder.chmod(0o755)  # for nginx's workers
    async with (
        LocalKafka(folder / "kafka") as kafka,
        LocalPostgres(folder / "postgres") as postgres,
        Nginx(folder, NGINX_LOCATIONS) as nginx,
    ):
        yield Rig(folder, scale, kafka, postgres, nginx, against)
