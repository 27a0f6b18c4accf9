"""A million held deliveries: the dispatcher's memory, and what a restart then takes."""

import json
import time
from datetime import datetime

from tests.benchmarks.receivers import timing_receiver
from tests.support import load
from tests.support.groups import Groups
from tests.support.usage import MOST_MEGABYTES, peak_megabytes
from tests.support.waiting import eventually

HELD = 1_000_000
SELLERS, ENDPOINTS = 5, 20


def _logged(process, event):
    lines = (json.loads(line) for line in process.output().splitlines() if f'"event":"{event}"' in line)
    return next(lines, None)


async def measure(rig):
    events = rig.sized(HELD) // ENDPOINTS
    async with rig.installation() as installation, timing_receiver() as (url, arrivals):
        kafka, stack, dispatcher = installation.kafka, installation.stack, installation.roles["dispatcher"]
        paused = await installation.sellers(SELLERS, [rig.nginx.url] * ENDPOINTS, paused=True)
        healthy, memory = await installation.sellers(1, [url]), []
        for first, end in ((0, events // 10), (events // 10, events)):
            await load.produce_at(1000, kafka, load.events(kafka, paused, end - first, first=first), every=0.1)
            count = float(end * ENDPOINTS).__eq__
            await eventually(lambda: dispatcher.metric("reenvio_backlog_deliveries"), count, timeout=600)
            memory.append(peak_megabytes(dispatcher.pid))

        await dispatcher.stop()
        await kafka.writer.write(record for _, record in load.events(kafka, healthy, 1))
        async with Groups(stack) as groups:
            await groups.until_committed("fanout")
        dispatcher = installation.roles["dispatcher"] = await stack.serve("dispatcher")
        [arrived] = await eventually(lambda: list(arrivals.values()))
        restore = await eventually(lambda: _logged(dispatcher, "restored the backlog"), timeout=600)
        joined = datetime.fromisoformat(_logged(dispatcher, "joined")["time"]).timestamp()
        delay, restored = arrived + time.time() - time.monotonic() - joined, peak_megabytes(dispatcher.pid)

    tenth, full = memory
    figure = f"{tenth:.0f} MB with a tenth held, {full:.0f} with all ({full / tenth:.2f}), {restored:.0f} restored"
    met = full <= 1.2 * tenth and max(full, restored) < MOST_MEGABYTES
    rig.report.figure("dispatcher", figure, target="1.2 times, 300 MB", met=met)
    rig.report.figure("from the assignment to another seller's POST", f"{delay:.1f} s", target="2 s", met=delay < 2)
    rig.report.figure("restore", f"{restore['offsets']:,} records in {restore['seconds']:.0f} s")
