"""Causing an attempt, and waiting for it to end."""

from tests.support.paths import ATTEMPTS, ENDPOINTS
from tests.support.waiting import eventually


async def finished(seller, accepted):
    """The attempt that a 202 named, once it has ended."""
    path = f"{ATTEMPTS}/{accepted['delivery_id']}"
    return await eventually(lambda: seller.get(path), lambda attempt: attempt["status"] != "pending")


async def failed_once(seller, receiver, **fields):
    """A new endpoint and its first attempt, which got a 500. It is `dead`, unless `fields` allow more."""
    receiver.answer(500)
    endpoint = await seller.add_endpoint(receiver.url, **{"max_attempts": 1} | fields)
    await seller.publish()
    return endpoint, (await seller.attempts(endpoint_id=endpoint["id"]))[0]


async def ping(seller, endpoint, **body):
    """Return the ping's attempt, once it has ended."""
    return await finished(seller, await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping", body))
