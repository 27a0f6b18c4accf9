"""Steps that the tests of certificates share."""

from copy import copy

from tests.support.waiting import eventually

ENDPOINTS = "/v1/me/webhook-endpoints"


def as_admin(seller):
    """The same seller's routes, called with the admin's token."""
    admin = copy(seller)
    admin.headers = seller.stack.admin.headers | {"account": seller.account, "mode": seller.mode}
    return admin


async def ping(seller, endpoint, **body):
    """Return the ping's attempt, once it has ended."""
    requested = await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping", body)
    path = f"/v1/webhook-deliveries/{requested['delivery_id']}"
    return await eventually(lambda: seller.get(path), lambda attempt: attempt["status"] != "pending")
