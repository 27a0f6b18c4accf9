import pytest

from reenvio.client import Client
from tests.support.stack import Stack


@pytest.fixture(scope="package")
async def stack(brokers, postgres_url, tmp_path_factory):
    """This folder's own, since its tests pause, cancel and replay for every seller."""
    settings = {"retry_schedule": "1h", "delivery_timeout": "60s", "failing_after": "1s", "deliver_from": "2021-01-01"}
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("incidents"), **settings) as own:
        await own.serve()
        yield own


@pytest.fixture
async def operator(stack, enter):
    return await enter(Client(stack.url, stack.admin.token))
