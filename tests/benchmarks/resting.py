"""What Reenvio costs at rest."""

import asyncio

IDLE_SECONDS = 20  # a multiple of the periods of the roles' timers


async def idle(rig):
    async with rig.installation() as installation:
        await asyncio.sleep(5)
        before = installation.cpu()
        await asyncio.sleep(IDLE_SECONDS)
        shares = {name: (spent - before[name]) / IDLE_SECONDS for name, spent in installation.cpu().items()}
    ours = sum(shares[role] for role in installation.roles)
    parts = ", ".join(f"{name} {shares[name]:.1%}" for name in [*installation.roles, "kafka", "postgres"])
    rig.report.figure("idle", f"{ours:.1%} of a core ({parts})", target="3%", met=ours <= 0.03)
