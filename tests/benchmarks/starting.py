"""Starting with a large directory, before and after a long history of changes."""

import asyncio
import json
import time
from contextlib import suppress
from itertools import islice
from statistics import median

from msgspec.structs import replace

from reenvio.cli.local.process import Process
from reenvio.directory.changes import SaveEndpoint
from reenvio.directory.directory import Directory
from reenvio.directory.snapshot_keeper import QUIET_FOR, SHARE_OF_SNAPSHOT, SnapshotKeeper
from reenvio.directory.snapshots import Snapshots
from reenvio.kafka.connection import connect
from reenvio.model.audit import COMMAND_LINE
from tests.support.stack import environment
from tests.support.usage import MOST_MEGABYTES, peak_megabytes

SELLERS, CHANGES = 200_000, 10


async def measure(rig):
    count, file = rig.sized(SELLERS), rig.folder / "sellers.jsonl"
    with file.open("w") as lines:
        for number in range(count):
            keys = {mode: f"sk_{mode}_{number:032}" for mode in ("live", "test")}
            endpoint = {"mode": "live", "url": f"{rig.nginx.url}/{number}", "secret": f"secret-{number:032}"}
            seller = {"id": f"loja_{number}", "name": f"Loja {number}", "api_keys": keys, "endpoints": [endpoint]}
            print(json.dumps(seller), file=lines)
    async with rig.stack() as stack:
        began = time.monotonic()
        megabytes = await _peak_of_command(stack, "import", str(file))
        figure = f"{count:,} sellers in {time.monotonic() - began:.0f} s with {megabytes:.0f} MB"
        rig.report("import", figure, target=f"{MOST_MEGABYTES} MB", met=megabytes < MOST_MEGABYTES)
        seconds, megabytes = await _start(stack, count)
        figure = f"ready in {seconds:.1f} s with {megabytes:.0f} MB, all roles in one process"
        rig.report(
            "start-up", figure, target=f"15 s, {MOST_MEGABYTES} MB", met=seconds < 15 and megabytes < MOST_MEGABYTES
        )

        process = await stack.serve()
        unsaved = await _change_every_seller(stack)
        most = peak_megabytes(process.pid)
        await process.stop()
        figure = f"{most:.0f} MB while following {CHANGES} changes to each seller and writing snapshots"
        rig.report("memory", figure, target=f"{MOST_MEGABYTES} MB", met=most < MOST_MEGABYTES)
        later = await _start(stack, count)
        ratios = later[0] / seconds, later[1] / megabytes
        figure = f"{ratios[0]:.2f} times as long and {ratios[1]:.2f} times the memory, {unsaved:,} after the snapshot"
        rig.report("start-up after those changes", figure, target="1.2", met=max(ratios) <= 1.2)


async def _peak_of_command(stack, *arguments):
    process = Process(
        "reenvio", [*stack.program, *arguments], log=stack.folder / "log", env=environment(**stack.settings)
    )
    finishing, megabytes = asyncio.create_task(process.finish()), 0
    while not finishing.done():
        with suppress(OSError, TypeError):  # it has just ended
            megabytes = peak_megabytes(process.pid)
        await asyncio.wait([finishing], timeout=0.2)
    finishing.result()
    return megabytes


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
