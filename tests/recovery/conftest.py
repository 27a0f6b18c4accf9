import asyncio

import pytest

from tests.support.stack import Stack


@pytest.fixture(scope="package")
async def stack(brokers, postgres_url, tmp_path_factory):
    """This folder's own. It waits long for a held POST, and a test may end a process if it starts another."""
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("recovery"), delivery_timeout="120s") as own:
        roles = ["api", "fanout", "scheduler"], ["dispatcher"], ["projector"], ["projector"]
        await asyncio.gather(*(own.serve(*each) for each in roles))
        yield own
