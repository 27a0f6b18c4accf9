"""Large data that several measures use, made once through `Rig.shared`."""

import asyncio
import json
import time
from contextlib import suppress

from reenvio.cli.local.process import Process
from reenvio.runtime.clock import now
from tests.benchmarks import history
from tests.support.importing_sellers import import_sellers
from tests.support.stack import environment
from tests.support.usage import MOST_MEGABYTES, peak_megabytes

SELLERS, ATTEMPTS = 200_000, 5_000_000
KEYS_OF_BIG = {mode: f"sk_{mode}_{'b' * 32}" for mode in ("live", "test")}


async def long_history(rig, stack, attempts=ATTEMPTS):
    """Fill the database. Other stacks use it through their setting `database_url`."""
    await history.fill(stack.database_url, rig.sized(attempts), end=now(), sellers=rig.sized(SELLERS))


async def many_sellers(rig, stack):
    """Import the sellers, and report what that took."""
    count, file = rig.sized(SELLERS), rig.folder / "sellers.jsonl"
    with file.open("w") as lines:
        for number in range(count):
            keys = {mode: f"sk_{mode}_{number:032}" for mode in ("live", "test")}
            endpoint = {"mode": "live", "url": f"{rig.nginx.url}/{number}", "secret": f"secret-{number:032}"}
            seller = {"id": f"loja_{number}", "name": f"Loja {number}", "api_keys": keys, "endpoints": [endpoint]}
            print(json.dumps(seller), file=lines)
    began = time.monotonic()
    megabytes = await _peak_of_command(stack, "import", str(file))
    figure = f"{count:,} sellers in {time.monotonic() - began:.0f} s with {megabytes:.0f} MB"
    rig.report.figure("import", figure, target=f"{MOST_MEGABYTES} MB", met=megabytes < MOST_MEGABYTES)


async def import_big(rig, stack, endpoints=history.ENDPOINTS, **fields):
    """Add the seller who has half of a filled history, with the endpoints that it names."""
    own = [{"id": f"we_{number}", "mode": "live", "url": rig.nginx.url, **fields} for number in range(endpoints)]
    seller = {"id": "big", "name": "Grande Magazine", "api_keys": KEYS_OF_BIG, "endpoints": own}
    await import_sellers(stack, [seller])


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
