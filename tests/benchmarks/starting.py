"""Starting with a large directory, before and after a long history of changes."""

import asyncio
import time
from itertools import islice
from statistics import median

from msgspec.structs import replace

from reenvio.directory.changes import SaveEndpoint
from reenvio.directory.directory import Directory
from reenvio.directory.snapshot_keeper import QUIET_FOR, SHARE_OF_SNAPSHOT, SnapshotKeeper
from reenvio.directory.snapshots import Snapshots
from reenvio.kafka.connection import connect
from reenvio.model.audit import COMMAND_LINE
from tests.benchmarks import shared
from tests.support.usage import MOST_MEGABYTES, peak_megabytes

CHANGES = 10


async def measure(rig):
    stack, count = await rig.shared(shared.many_sellers), rig.sized(shared.SELLERS)
    seconds, megabytes = await _start(stack, count)
    figure = f"ready in {seconds:.1f} s with {megabytes:.0f} MB, all roles in one process"
    met = seconds < 15 and megabytes < MOST_MEGABYTES
    rig.report.figure("start-up", figure, target=f"15 s, {MOST_MEGABYTES} MB", met=met)

    process = await stack.serve()
    unsaved = await _change_every_seller(stack)
    most = peak_megabytes(process.pid)
    await process.stop()
    figure = f"{most:.0f} MB while following {CHANGES} changes to each seller and writing snapshots"
    rig.report.figure("memory", figure, target=f"{MOST_MEGABYTES} MB", met=most < MOST_MEGABYTES)
    later = await _start(stack, count)
    ratios = later[0] / seconds, later[1] / megabytes
    figure = f"{ratios[0]:.2f} times as long and {ratios[1]:.2f} times the memory, {unsaved:,} after the snapshot"
    rig.report.figure("start-up after those changes", figure, target="1.2", met=max(ratios) <= 1.2)


async def _start(stack, count):
    """The median seconds and megabytes of three starts."""
    figures = []
    for _ in range(3):
        began = time.monotonic()
        process = await stack.serve()
        seconds = time.monotonic() - began
        await stack.admin.get(f"/v1/admin/accounts/loja_{count - 1}")
        figures.append((seconds, peak_megabytes(process.pid)))
        await process.stop()
    return tuple(map(median, zip(*figures, strict=True)))


async def _change_every_seller(stack):
    """It ends with nearly as many changes after the last snapshot as there can be, and returns their number."""
    async with connect(stack.parsed_settings) as kafka, Directory(kafka).following() as directory:
        accounts, snapshots = directory.accounts.by_id, Snapshots(kafka)

        async def change(ids, description):
            for start in range(0, len(ids), 1000):
                endpoints = {each: accounts[each].endpoints[0] for each in ids[start : start + 1000]}
                edits = [
                    (each, [SaveEndpoint(replace(old, description=description))]) for each, old in endpoints.items()
                ]
                assert all(await directory.propose(COMMAND_LINE, edits))

        for number in range(CHANGES):
            await change(list(accounts), f"Change {number}")
        await asyncio.sleep(2 * QUIET_FOR / 1000)
        await SnapshotKeeper(kafka, directory).write(if_due=False)
        unsaved = 0
        while directory.unsaved.size < 0.95 * SHARE_OF_SNAPSHOT * (await snapshots.latest()).size:
            await change(list(islice(accounts, unsaved, unsaved + 100)), "The last")
            unsaved += 100
        return unsaved
