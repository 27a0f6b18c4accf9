"""These tests always use launched servers, because they need short sessions and Postgres's own programs."""

import asyncio

import pytest

from tests.faults.lab import Lab, allow_many_sockets
from tests.support.servers import launched_kafka, launched_postgres


@pytest.fixture(scope="session")
async def servers(shared_server, tmp_path_factory):
    allow_many_sockets()
    addresses = await asyncio.gather(shared_server(launched_kafka), shared_server(launched_postgres))
    return Lab(tmp_path_factory.mktemp("faults"), *addresses)


@pytest.fixture
async def lab(servers):
    async with servers.for_scenario("test") as own:
        yield own
