import asyncio

import pytest

from tests.support.outages import Shop
from tests.support.stack import Stack


@pytest.fixture(scope="package")
async def stack(brokers, postgres_url, tmp_path_factory):
    """This folder's own. It recovers by default and probes often, in two projectors."""
    settings = {"auto_recover": "true", "probe_interval": "1s", "delivery_timeout": "60s"}
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("outages"), **settings) as own:
        await asyncio.gather(own.serve(), own.serve("projector"))
        yield own


@pytest.fixture
def shop():
    return Shop()


@pytest.fixture
async def receiver(new_receiver, shop):
    return await new_receiver(shop)


@pytest.fixture
async def endpoint(seller, receiver):
    return await seller.add_endpoint(receiver.url, max_attempts=1, events=["charge.*"])
