"""Changes and watches a seller's endpoint."""

from tests.support.paths import ENDPOINTS
from tests.support.waiting import eventually


async def change(seller, endpoint, **fields):
    return await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", fields)


async def shown(seller, endpoint):
    return await seller.get(f"{ENDPOINTS}/{endpoint['id']}")


async def held(caller, endpoint, count):
    """Wait until the endpoint's backlog holds exactly `count` deliveries."""
    await eventually(lambda: shown(caller, endpoint), lambda seen: seen["backlog"]["count"] == count)
