"""What an endpoint's filter costs. Every event passes it, so that both sides make the same POSTs."""

from functools import partial

from tests.benchmarks.comparing import compare
from tests.benchmarks.runs import push

USUAL = {"data.object.amount": {"gte": 100}, "data.object.payment_method": {"in": ["pix", "boleto"]}}
LARGEST = USUAL | {f"data.object.items.{number % 3}.field_{number}": {"ne": number} for number in range(18)}


async def measure(rig):
    filters = {"no filter": {}} | {f"{len(each)} conditions": {"filter": each} for each in (USUAL, LARGEST)}
    async with rig.installation() as installation:
        loads = {
            name: partial(push, installation, await installation.sellers(50, [rig.nginx.url], **fields))
            for name, fields in filters.items()
        }
        comparison = await compare(rig, loads)
    for name in list(filters)[1:]:
        comparison.report(name, of="no filter", target=0.85)
