"""Fixtures for every test, and the order of a parallel run. Servers start when a test first asks for them."""

import gc
from contextlib import AsyncExitStack
from functools import partial

import hypothesis
import pytest
from xdist.scheduler import LoadFileScheduling

from tests.support import forking
from tests.support.api import unique
from tests.support.receiver import Receiver
from tests.support.server_host import ServerHost, shared_address
from tests.support.servers import choose_kafka, choose_postgres
from tests.support.stack import Serve, Stack

hypothesis.settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=100,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("quick")

_HOST_SOCKET = pytest.StashKey[str]()
# A worker takes a whole file at a time, or all of one of these folders, whose fixtures are costly.
_WHOLE_FOLDERS = ("tests/recovery/", "tests/outages/", "tests/incidents/", "tests/browser/", "tests/migrating/")
# Long files start first, so that none is left running alone.
_FIRST = (
    "test_image.py",
    "test_scenarios.py",
    "test_restarts.py",
    "test_upgrade.py",
    "test_damage.py",
    "test_dev.py",
    "test_schema.py",
)


class _Scheduler(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return next(filter(nodeid.startswith, _WHOLE_FOLDERS), None) or super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return _Scheduler(config, log)


def pytest_configure(config):
    Serve.popen = staticmethod(forking.popen)
    if hasattr(config, "workerinput"):
        config.stash[_HOST_SOCKET] = config.workerinput["host_socket"]
    else:
        host = ServerHost()
        config.add_cleanup(host.stop)
        config.stash[_HOST_SOCKET] = host.socket


def pytest_configure_node(node):
    node.workerinput["host_socket"] = node.config.stash[_HOST_SOCKET]


def pytest_collection_modifyitems(items):
    on_stack = {item.path for item in items if "stack" in item.fixturenames}

    def position(item):
        if item.path.name in _FIRST:
            return 0, _FIRST.index(item.path.name)
        if item.nodeid.startswith(_WHOLE_FOLDERS):
            return 1, 0
        if item.path not in on_stack:
            return 2, 0
        # Last, because a shared stack polls Kafka from its start until the run ends. The commands' tests mostly wait.
        return 3, not item.nodeid.startswith("tests/operations/")

    items.sort(key=position)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A process that has crashed shows in a test only as a long wait, so a failure comes with its traceback."""
    report = yield
    for log in sorted(item.config._tmp_path_factory.getbasetemp().rglob("serve*.log")) if report.failed else ():
        if "Traceback (most recent call last):\n" in (text := log.read_text(errors="replace")):
            report.sections.append((f"The end of {log}", text[-1500:]))
    return report


def pytest_collection_finish():
    gc.freeze()  # receivers run in this process, and scanning all that pytest has imported would stall them


@pytest.fixture(scope="session")
def shared_server(pytestconfig):
    """`await shared_server(launched_kafka)`: the address of the one such server that all workers use."""
    return partial(shared_address, pytestconfig.stash[_HOST_SOCKET])


@pytest.fixture(scope="session")
async def brokers(shared_server):
    return await shared_server(choose_kafka())


@pytest.fixture(scope="session")
async def postgres_url(shared_server):
    return await shared_server(choose_postgres())


@pytest.fixture(scope="session")
async def stack(brokers, postgres_url, tmp_path_factory):
    """An installation with every role running, shared by this worker's tests. Do not stop its process."""
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("stack")) as shared:
        await shared.serve()
        yield shared


@pytest.fixture
async def seller(stack):
    """A fresh account on the shared stack, in test mode."""
    return await stack.seller()


@pytest.fixture
async def catalogue(stack):
    """The examples of three event types, which the shared stack has until the test ends."""
    examples = {
        "charge.paid": {"object": {"id": "ch_pix", "method": "pix", "amount": 14990, "city": "São Paulo"}},
        "charge.refunded": {"object": {"id": "ch_card", "method": "card", "amount": 24900}},
        "payout.paid": {"object": {"id": "po_1"}},
    }
    for name, example in examples.items():
        await stack.admin.put(f"/v1/admin/event-types/{name}", {"description": f"About {name}", "example": example})
    yield examples
    for each in await stack.admin.every("/v1/event-types"):
        await stack.admin.delete(f"/v1/admin/event-types/{each['type']}")


@pytest.fixture
async def enter():
    """`await enter(LocalKafka(tmp_path))` opens any async context until the test ends."""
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
