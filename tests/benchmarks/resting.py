"""What Reenvio costs before it does anything: at rest, and starting with a large directory."""

import asyncio
import json
import time

from tests.support.usage import peak_megabytes

SELLERS = 200_000
IDLE_SECONDS = 30


async def idle(rig):
    async with rig.installation() as installation:
        await asyncio.sleep(5)
        before = installation.cpu()
        await asyncio.sleep(IDLE_SECONDS)
        shares = {name: (spent - before[name]) / IDLE_SECONDS for name, spent in installation.cpu().items()}
    ours = sum(shares[role] for role in installation.roles)
    parts = ", ".join(f"{name} {shares[name]:.1%}" for name in [*installation.roles, "kafka", "postgres"])
    rig.report("idle", f"{ours:.1%} of a core ({parts})", target="5%", met=ours < 0.05)


async def startup(rig):
    count, file = rig.sized(SELLERS), rig.folder / "sellers.jsonl"
    with file.open("w") as lines:
        for number in range(count):
            keys = {mode: f"sk_{mode}_{number:032}" for mode in ("live", "test")}
            endpoint = {"mode": "live", "url": f"{rig.nginx.url}/{number}", "secret": f"secret-{number:032}"}
            seller = {"id": f"loja_{number}", "name": f"Loja {number}", "api_keys": keys, "endpoints": [endpoint]}
            print(json.dumps(seller), file=lines)
    async with rig.stack() as stack:
        began = time.monotonic()
        await stack.cli("import", str(file), timeout=1200)
        rig.report("import", f"{count:,} sellers in {time.monotonic() - began:.0f} s")
        began = time.monotonic()
        process = await stack.serve()
        elapsed = time.monotonic() - began
        await stack.admin.get(f"/v1/admin/accounts/loja_{count - 1}")
        figure = f"ready in {elapsed:.1f} s with {peak_megabytes(process.pid):.0f} MB, all roles in one process"
        rig.report("start-up", figure, target="15 s", met=elapsed < 15)
