"""Pauses or suspends one child of a marketplace."""

from contextlib import asynccontextmanager

from tests.support.paths import ACCOUNTS


@asynccontextmanager
async def paused(seller):
    pause = await seller.stack.admin.post("/v1/admin/pauses", {"account": seller.account, "reason": "A test"})
    try:
        yield
    finally:
        await seller.stack.admin.delete(f"/v1/admin/pauses/{pause['id']}")


@asynccontextmanager
async def suspended(seller):
    await seller.stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"suspended": True})
    try:
        yield
    finally:
        await seller.stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"suspended": False})


def hold_of(child):
    """Return what a replay's `held_by` says of the child."""
    return {"reason": "child_pause", "account": child.account, "endpoint_id": None}
