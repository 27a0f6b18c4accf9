"""Half a million retries waiting at once: the memory that they take, and how late they go out."""

import math

from tests.benchmarks.throughput import top_rate
from tests.support import load

WAITING = 500_000

_LATENESS = """
select min(late), percentile_disc(0.5) within group (order by late), percentile_disc(0.99) within group (order by late)
from (select max(created_at) - max(next_attempt_at) as late from attempt_view group by code) as deliveries
"""


async def measure(rig, waiting=WAITING):
    count, rate = rig.sized(waiting), await top_rate(rig) * 0.6
    # The last must have failed before the first is due, even if the machine slows down by half meanwhile.
    wait = math.ceil(1.5 * count / rate / 10) * 10 + 20
    async with rig.installation() as installation:
        kafka = installation.kafka
        accounts = await installation.sellers(50, [f"{rig.nginx.url}/fails-once"], retry_schedule=[f"{wait}s"])
        memory = []
        for first, end in ((0, count // 10), (count // 10, count)):
            await load.produce_at(rate, kafka, load.events(kafka, accounts, end - first, first=first), every=0.1)
            await installation.until_listed(end)
            memory.append(installation.memory())
        await installation.until_listed(2 * count, patience=wait)
        earliest, p50, p99 = await installation.database.fetchrow(_LATENESS)

    figure = f"least {earliest} ms, p50 {p50} ms, p99 {p99} ms ({count:,} waiting {wait} s, {rate:,.0f} due a second)"
    rig.report.figure("lateness", figure, target="p99 under 2 s, never early", met=earliest >= 0 and p99 < 2000)
    if waiting == WAITING:  # a tenth of fewer would not even fill the roles' buffers
        growth = {role: memory[1][role] / tenth for role, tenth in memory[0].items()}
        figure = ", ".join(f"{role} {times:.2f}" for role, times in growth.items())
        rig.report.figure("memory with all waiting, of a tenth", figure, target=1.2, met=max(growth.values()) <= 1.2)
