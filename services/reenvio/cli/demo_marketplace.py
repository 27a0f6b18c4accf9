"""The demo's marketplace: a parent whose endpoints get the events of its three children."""

import aiohttp

from reenvio.cli.demo_api import DemoAccount
from reenvio.cli.demo_catalogue import CHARGES
from reenvio.cli.demo_receivers import RECEIVERS

MARKETPLACE = "feira_demo"
CHILDREN = {"banca_da_ana": "Banca da Ana", "atelie_do_beto": "Ateliê do Beto", "doces_da_carla": "Doces da Carla"}


async def set_up_marketplace(http: aiohttp.ClientSession, receivers: str) -> DemoAccount:
    parent = DemoAccount(http, MARKETPLACE)
    if not await parent.exists():
        await parent.create("Feira Demo")
    for name in ("healthy", "flaky"):
        # With two attempts the flaky one's deliveries die, and a resend succeeds.
        fields = {"include_children": True, "retry_schedule": ["2s"], "max_attempts": 2}
        await parent.register(f"{receivers}/{name}", RECEIVERS[name].description, **fields)
    for (child_id, name), (charge, statuses) in zip(CHILDREN.items(), CHARGES, strict=True):
        child = DemoAccount(http, child_id)
        if not await child.exists():
            await child.create(name, parent=MARKETPLACE)
        await child.publish_charge(charge, statuses)
    return parent
