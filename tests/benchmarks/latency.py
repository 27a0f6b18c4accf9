"""From publishing on Kafka to the receiver, at a tenth of the top rate."""

from tests.benchmarks import load
from tests.benchmarks.receivers import timing_receiver
from tests.benchmarks.throughput import top_rate
from tests.support.usage import percentile

SECONDS = 30


async def measure(rig):
    rate = await top_rate(rig) / 10
    async with rig.installation() as installation, timing_receiver() as (url, arrivals):
        accounts, count = await installation.sellers(50, [url]), rig.sized(rate * SECONDS)
        events = iter(list(load.events(installation.kafka, accounts, count)))
        sent_at = await load.produce_at(rate, installation.kafka, events)
        await installation.until_listed(count)
    delays = [(arrivals[event_id] - at) * 1000 for event_id, at in sent_at.items()]
    p50, p99 = percentile(delays, 0.5), percentile(delays, 0.99)
    figure = f"p50 {p50:.0f} ms, p99 {p99:.0f} ms at {rate:.0f} a second"
    rig.report("publish to receipt", figure, target="15 and 50 ms", met=p50 <= 15 and p99 <= 50)
