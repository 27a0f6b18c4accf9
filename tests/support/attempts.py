"""Causes attempts, and waits for them to end."""

from tests.support.paths import ATTEMPTS, ENDPOINTS
from tests.support.waiting import eventually


async def finished(seller, accepted):
    """Wait until the attempt that a 202 named has ended, and return it."""
    path = f"{ATTEMPTS}/{accepted['delivery_id']}"
    return await eventually(lambda: seller.get(path), lambda attempt: attempt["status"] != "pending")


async def failed_once(seller, receiver, **fields):
    """Return a new endpoint and its first attempt, which got a 500 and is `dead` unless `fields` allow more."""
    receiver.answer(500)
    endpoint = await seller.add_endpoint(receiver.url, **{"max_attempts": 1} | fields)
    await seller.publish()
    return endpoint, (await seller.attempts(endpoint_id=endpoint["id"]))[0]


async def ping(seller, endpoint, **body):
    """Ping the endpoint, and return the attempt once it has ended."""
    return await finished(seller, await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping", body))
