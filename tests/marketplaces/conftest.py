import pytest

from tests.support.marketplace import Marketplace


@pytest.fixture
async def market(stack, receiver):
    return await Marketplace.open(stack, receiver)
