"""The throughput of a parent's endpoint that gets the events of 100,000 children, against that of plain accounts."""

import random
from functools import partial

from tests.benchmarks.comparing import EVENTS, compare
from tests.benchmarks.runs import push
from tests.support.importing_sellers import import_sellers, numbered

CHILDREN = 100_000


async def measure(rig):
    """Each event is of another account than the one before. Every account has had one before the timed turns."""
    count, endpoint = rig.sized(CHILDREN), {"mode": "live", "url": rig.nginx.url}
    parent = {"id": "market", "name": "Mercado", "endpoints": [endpoint | {"include_children": True}]}
    of_children, baselines = f"{count:,} children", (f"{count:,} plain accounts", "50 sellers")
    sellers = {
        of_children: numbered("child", count, parent=parent["id"]),
        baselines[0]: numbered("plain", count, endpoints=[endpoint]),
        baselines[1]: numbered("usual", 50, endpoints=[endpoint]),
    }
    everybody = [parent, *(seller for own in sellers.values() for seller in own)]
    async with rig.installation(prepare=partial(import_sellers, sellers=everybody)) as installation:
        loads = {}
        for name, own in sellers.items():
            accounts = random.Random(0).sample([seller["id"] for seller in own], len(own))
            loads[name] = partial(push, installation, accounts, per_account=1)
            await loads[name](len(accounts))  # an account's first event also stores its streams
        comparison = await compare(rig, loads, seconds=0)
        for name in (of_children, "50 sellers"):
            run = await loads[name](rig.sized(2 * EVENTS))
            rig.report.figure(f"bytes for an event of {name}, in Postgres and in each topic", run.sizes)
    for name in baselines:
        comparison.report(of_children, of=name, target=0.8)
