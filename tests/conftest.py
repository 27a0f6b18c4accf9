"""Fixtures for every test. Servers start when a test first asks for them."""

from contextlib import AsyncExitStack

import hypothesis
import pytest

from tests.support.api import unique
from tests.support.receiver import Receiver
from tests.support.servers import some_kafka, some_postgres
from tests.support.stack import Stack

hypothesis.settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=100,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session")
async def brokers(tmp_path_factory):
    async with some_kafka(tmp_path_factory.mktemp("kafka")) as addresses:
        yield addresses


@pytest.fixture(scope="session")
async def postgres_url(tmp_path_factory):
    async with some_postgres(tmp_path_factory.mktemp("postgres")) as url:
        yield url


@pytest.fixture(scope="session")
async def stack(brokers, postgres_url, tmp_path_factory):
    """An installation with every role running, shared by all tests: leave its process alone."""
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("stack")) as shared:
        await shared.serve()
        yield shared


@pytest.fixture
async def seller(stack):
    """A fresh account on the shared stack, in test mode."""
    return await stack.seller()


@pytest.fixture
async def enter():
    """`await enter(Kafka(tmp_path))` opens any async context until the test ends."""
    async with AsyncExitStack() as opened:
        yield opened.enter_async_context


@pytest.fixture
def new_stack(brokers, postgres_url, tmp_path, enter):
    """`await new_stack(**settings)`: an installation for this test alone, migrated, with nothing running."""
    return lambda **settings: enter(Stack(brokers, postgres_url, tmp_path / unique("stack"), **settings))


@pytest.fixture
def new_receiver(enter):
    """`await new_receiver(500, 200)`: a `Receiver` that lasts until the test ends."""
    return lambda *answers, **options: enter(Receiver(*answers, **options))


@pytest.fixture
async def receiver(new_receiver):
    """A receiver that answers 200 until told otherwise."""
    return await new_receiver()
