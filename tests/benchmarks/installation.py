"""An installation at default settings with a process for each role, and what it has used and done."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass

import asyncpg

from reenvio.kafka.connection import Kafka, connect
from reenvio.kafka.topics import migrate_topics
from reenvio.model.times import DAY
from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.support.stack import ROLES, Stack
from tests.support.tables import connected
from tests.support.usage import cpu_seconds, peak_megabytes

POLL = 0.05  # seconds


@dataclass(eq=False)
class Installation:
    rig: object
    stack: Stack
    roles: dict
    kafka: Kafka
    database: asyncpg.Connection
    published: int = 0  # events, so that each load can make new ones

    async def sellers(self, count, urls, **fields):
        """Return the ids of new sellers, each with an endpoint at each of `urls`."""
        sellers = [await self.stack.seller("live") for _ in range(count)]
        for seller in sellers:
            for url in urls:
                await seller.add_endpoint(url, **fields)
        return [seller.account for seller in sellers]

    def cpu(self):
        """Return the seconds that each role, Kafka and Postgres have used."""
        servers = {"kafka": self.rig.kafka.nodes[0].process, "postgres": self.rig.postgres.process}
        return {str(name): cpu_seconds(process.pid) for name, process in (self.roles | servers).items()}

    def memory(self):
        return {str(role): peak_megabytes(process.pid) for role, process in self.roles.items()}

    async def disk(self):
        """Return the bytes in Postgres, and in each of Kafka's topics."""
        sql = "select sum(pg_total_relation_size(relid))::bigint from pg_stat_user_tables"
        sizes = {"postgres": await self.database.fetchval(sql)}
        for file in (self.rig.kafka.nodes[0].folder / "data").glob(f"{self.stack.topic('*')}/*.log"):
            topic = file.parent.name.removeprefix(self.stack.topic("")).rpartition("-")[0]
            sizes[topic] = sizes.get(topic, 0) + file.stat().st_size
        return sizes

    async def listed(self):
        """Count the attempts that can be listed. The sums are written in the transaction that writes the rows."""
        sql = "select coalesce(sum(succeeded + failed), 0) from activity where hour >= $1"
        return await self.database.fetchval(sql, now() - DAY)  # which leaves out an expired history

    async def until_listed(self, count, *, patience=60):
        seen, deadline = 0, time.monotonic() + patience
        while (listed := await self.listed()) < count:
            if listed > seen:
                seen, deadline = listed, time.monotonic() + patience
            assert time.monotonic() < deadline, f"Stuck at {listed:,} of {count:,} attempts"
            await asyncio.sleep(POLL)
        assert listed == count, f"{listed:,} attempts, and not {count:,}"


@asynccontextmanager
async def open_installation(rig, stack, prepare=None):
    if prepare:
        await prepare(stack)
    roles = dict(zip(ROLES, await asyncio.gather(*(stack.serve(role) for role in ROLES)), strict=True))
    await migrate_topics(stack.parsed_settings)  # `connect` needs this tree's topics, also beside a release
    async with connect(stack.parsed_settings) as kafka, connected(stack.database_url) as database:
        if await database.fetchval("select to_regclass('periods')"):  # release 0.1.0 has none
            await history.add_periods(database, since=now() - 29 * DAY, until=now())
        await database.execute("checkpoint")  # so that no run pays for the one before
        yield Installation(rig, stack, roles, kafka, database)
