import pytest

from tests.support.api import unique
from tests.support.inbox import Inbox


@pytest.fixture
async def inbox(enter):
    return await enter(Inbox())


@pytest.fixture
def mailed_seller():
    """`await mailed_seller(stack)`: a seller in live mode, with an `address` of her own."""

    async def make(stack, **fields):
        fields.setdefault("notify_emails", [f"{unique('ana')}@example.com"])
        seller = await stack.seller("live", **fields)
        seller.address = fields["notify_emails"][0]
        return seller

    return make
