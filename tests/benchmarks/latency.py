"""From publishing on Kafka to the receiver, at a tenth of the top rate and at a trickle, beside the last release."""

from reenvio.cli.local.reenvio_process import REENVIO
from tests.benchmarks.receivers import timing_receiver
from tests.benchmarks.throughput import top_rate
from tests.support import load
from tests.support.release import VERSION, install_release
from tests.support.usage import percentile

SECONDS = 30
TRICKLE = 50  # events a second


async def measure(rig):
    release = await install_release()
    for rate in (await top_rate(rig) / 10, TRICKLE):
        p50, p99 = await _milliseconds(rig, rate, REENVIO)
        what, figure = f"publish to receipt at {rate:.0f} a second", f"p50 {p50:.0f} ms, p99 {p99:.0f} ms"
        rig.report(what, figure, target="15 and 50 ms", met=p50 <= 15 and p99 <= 50)
        p50, p99 = await _milliseconds(rig, rate, release.program)
        rig.report(f"  release {VERSION}", f"p50 {p50:.0f} ms, p99 {p99:.0f} ms")


async def _milliseconds(rig, rate, program):
    async with rig.installation(program=program) as installation, timing_receiver() as (url, arrivals):
        accounts, count = await installation.sellers(50, [url]), rig.sized(rate * SECONDS)
        events = iter(list(load.events(installation.kafka, accounts, count)))
        sent_at = await load.produce_at(rate, installation.kafka, events)
        await installation.until_listed(count)
    delays = [(arrivals[event_id] - at) * 1000 for event_id, at in sent_at.items()]
    return percentile(delays, 0.5), percentile(delays, 0.99)
