"""What an endpoint's filter costs. Every event passes it, so that both sides make the same POSTs."""

from functools import partial

from tests.benchmarks.throughput import push, take_turns

USUAL = {"data.object.amount": {"gte": 100}, "data.object.payment_method": {"in": ["pix", "boleto"]}}
LARGEST = USUAL | {f"data.object.items.{number % 3}.field_{number}": {"ne": number} for number in range(18)}


async def measure(rig):
    for conditions in (USUAL, LARGEST):
        async with rig.installation() as both:
            plain = partial(push, both, await both.sellers(50, [rig.nginx.url]))
            filtered = partial(push, both, await both.sellers(50, [rig.nginx.url], filter=conditions))
            await take_turns(rig, f"{len(conditions)} conditions, of none", plain, filtered, target=0.85)
