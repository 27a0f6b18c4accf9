"""One run of a load at full speed, from the first event published until the last attempt can be listed."""

import asyncio
import statistics
import time
from dataclasses import dataclass, field
from itertools import pairwise

from reenvio.runtime.tasks import background
from tests.benchmarks.installation import POLL
from tests.support import load

# If attempts failed, the later successes are their retries.
_LAST_FIRST_ATTEMPT = """
select coalesce(max(last_failure_at) filter (where last_failure_at >= $1), max(last_success_at)) from activity
"""


@dataclass
class Run:
    rate: float
    cpu: dict  # µs for a POST
    span: tuple = ()  # when it began, and when it had sent all
    disk: dict = field(default_factory=dict)  # bytes for a POST
    memory: dict = field(default_factory=dict)

    @property
    def all_cpu(self):
        return sum(self.cpu.values())

    @property
    def sizes(self):
        return ", ".join(f"{place} {size:,.0f}" for place, size in self.disk.items() if size >= 1)

    def __str__(self):
        parts = ", ".join(f"{name} {spent:.0f}" for name, spent in self.cpu.items())
        return f"{self.rate:,.0f} POSTs/s, {self.all_cpu:.0f} µs of CPU each ({parts})"


def median_run(runs):
    cpu = {name: statistics.median(each.cpu[name] for each in runs) for name in runs[0].cpu}
    return Run(statistics.median(each.rate for each in runs), cpu)


async def push(installation, accounts, events, posts=None, *, make=load.events, send=load.to_kafka, **options):
    """Publish `events` as fast as they are taken, and time the `posts` that follow. `options` are for `make`."""
    made = make(installation.kafka, accounts, events, **{"first": installation.published} | options)
    records, posts = [record for _, record in made], posts or events
    installation.published += events
    listed, disk_before, samples = await installation.listed(), await installation.disk(), []

    async def keep_sampling():
        while True:
            await asyncio.sleep(POLL)
            samples.append((time.time(), installation.cpu()))

    with installation.rig.only(installation):
        samples.append((time.time(), installation.cpu()))
        async with background(keep_sampling()):
            await send(installation, records)
            await installation.until_listed(listed + posts)
        samples.append((time.time(), installation.cpu()))

    (began, cpu_before), (_, cpu_after) = samples[0], samples[-1]
    all_sent_at = await installation.database.fetchval(_LAST_FIRST_ATTEMPT, int(began * 1000)) / 1000
    cpu = {name: (spent - cpu_before[name]) / posts * 1e6 for name, spent in cpu_after.items()}
    disk = {name: (size - disk_before[name]) / posts for name, size in (await installation.disk()).items()}
    seconds = all_sent_at - began + _working_time(samples, all_sent_at)
    return Run(posts / seconds, cpu, (began, all_sent_at), disk, installation.memory())


def _working_time(samples, since):
    """Return the seconds after `since` in which some part was working.

    At the end of a run, everything waits while the projector hopes for a fuller batch, or for a retry to be due. A
    steady load has no such pause, and in a short run it would bring every ratio closer to 1.
    """
    seconds = 0
    for (start, before), (end, after) in pairwise(samples):
        if end > since:
            busy = min((sum(after.values()) - sum(before.values())) / (end - start), 1)
            seconds += busy * (end - max(start, since))
    return seconds
