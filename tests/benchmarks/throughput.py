"""The top rate, what a delivery costs at that rate, and how it compares with batches over HTTP and the baselines."""

from functools import partial

from tests.benchmarks import baseline
from tests.benchmarks.comparing import EVENTS, compare
from tests.benchmarks.runs import push
from tests.support import load

LONG_RUN = 100_000  # events


async def top_rate(rig):
    """Return the rate of one long run through Kafka. It is measured once, and other loads are set by it."""
    if rig.top_rate is None:
        async with rig.installation() as installation:
            accounts = await installation.sellers(50, [rig.nginx.url])
            await push(installation, accounts, rig.sized(EVENTS))  # the broker's JVM compiles as it goes
            run = await push(installation, accounts, rig.sized(LONG_RUN))
        rig.top_rate = run.rate
        rig.report.figure(f"the top rate, over {rig.sized(LONG_RUN):,} events", run)
        rig.report.figure("bytes for an event, in Postgres and in each topic", run.sizes)
    return rig.top_rate


async def measure(rig):
    await top_rate(rig)
    async with rig.installation() as installation:
        usual = partial(push, installation, await installation.sellers(50, [rig.nginx.url]))
        loads = {
            "the session loop": partial(baseline.run, rig, baseline.session),
            "through Kafka": usual,
            "over HTTP in batches": partial(usual, send=load.in_batches),
        }
        comparison = await compare(rig, loads)
    comparison.report("through Kafka", of="the session loop")
    comparison.report("over HTTP in batches", of="through Kafka", target=0.8)
