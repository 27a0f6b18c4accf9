"""What an installation uses at the steady rates of 1, 10 and 100 million events a day."""

import os
import time
from unittest import mock

from tests.benchmarks.comparing import EVENTS
from tests.benchmarks.runs import push
from tests.benchmarks.throughput import LONG_RUN
from tests.support import load

MILLIONS_A_DAY = 1, 10, 100
WARM_UP, SECONDS = 15, 60
_INDEXES = "select sum(pg_indexes_size(relid))::bigint from pg_stat_user_tables"


async def measure(rig):
    with mock.patch.dict(os.environ, SSL_CERT_FILE=str(rig.nginx.ca_file)):
        await _rows(rig)
        for millions in MILLIONS_A_DAY:
            await _steady(rig, millions)


async def _rows(rig):
    """A row's size does not depend on the rate, and a slow load writes too few to measure it."""
    async with rig.installation() as installation:
        accounts, events = await installation.sellers(50, [rig.nginx.tls_url]), rig.sized(LONG_RUN)
        await push(installation, accounts, rig.sized(EVENTS))
        before = await installation.database.fetchval(_INDEXES)
        run = await push(installation, accounts, events)
        indexes = (await installation.database.fetchval(_INDEXES) - before) / events
    rig.report.figure("bytes for an event in Postgres", f"{run.disk['postgres']:,.0f}, of which indexes {indexes:,.0f}")


async def _steady(rig, millions):
    rate = millions * 1e6 / 86_400
    async with rig.installation() as installation:
        accounts = await installation.sellers(50, [rig.nginx.tls_url])

        async def deliver(seconds):
            count = rig.sized(rate * seconds)
            events = load.events(installation.kafka, accounts, count, first=installation.published, per_account=1)
            installation.published += count
            await load.produce_at(rate, installation.kafka, events)
            return count

        await deliver(WARM_UP)
        cpu_before, disk_before, began = installation.cpu(), await installation.disk(), time.monotonic()
        count = await deliver(SECONDS)
        cpu, seconds = installation.cpu(), time.monotonic() - began
        await installation.until_listed(installation.published)
        ended_after = time.monotonic() - began - seconds
        disk, memory = await installation.disk(), installation.memory()

    def figure(what, values, shown):
        listed = ", ".join(f"{name} {value:{shown}}" for name, value in values.items())
        rig.report.figure(f"{millions} million a day, {what}", listed)

    figure("reached", {"events a second": count / seconds, "seconds behind at the end": ended_after}, ",.1f")
    figure("cores", {name: (spent - cpu_before[name]) / seconds for name, spent in cpu.items()}, ".3f")
    figure("peak MB", memory, ".0f")
    grown = {topic: (size - disk_before[topic]) / count for topic, size in disk.items() if topic != "postgres"}
    figure("bytes for an event in each topic", {topic: size for topic, size in grown.items() if size >= 1}, ",.0f")
