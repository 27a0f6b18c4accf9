"""These tests have a Kafka and a Postgres of their own."""

import pytest

from tests.faults.lab import open_lab


@pytest.fixture(scope="session")
async def servers(tmp_path_factory):
    async with open_lab(tmp_path_factory.mktemp("faults")) as opened:
        yield opened


@pytest.fixture
async def lab(servers):
    async with servers.bench("test") as bench:
        yield bench
