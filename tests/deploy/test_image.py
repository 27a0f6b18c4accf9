"""deploy/Dockerfile is built, and the image is run against the real servers."""

import asyncio
import json
import os
import re
import signal
import tomllib
from itertools import count
from pathlib import Path

import pytest

from reenvio.cli.local.ports import LOOPBACK
from reenvio.cli.local.reenvio_process import wait_until_ready
from tests.deploy.container import Container
from tests.deploy.image_build import BORROWED, built_image
from tests.support.groups import Groups
from tests.support.pages import Visitor
from tests.support.receiver import Gate, hang, signed_by
from tests.support.release import REPOSITORY
from tests.support.stack import run
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow

ON_LOOPBACK = ("--host", LOOPBACK, "--port", "0")
KILLED = 128 + signal.SIGTERM
PROJECT = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]


@pytest.fixture(scope="module")
async def image(tmp_path_factory):
    async with built_image(tmp_path_factory.mktemp("image")) as built:
        yield built


@pytest.fixture
async def start(image, tmp_path):
    """`start("migrate", env=...)`: a `Container` that is killed when the test ends."""
    started, numbers = [], count(1)

    def start(*arguments, **options):
        started.append(Container(image, *arguments, log=tmp_path / f"serve-{next(numbers)}.log", **options))
        return started[-1]

    yield start
    await asyncio.gather(*(container.kill() for container in started))


@pytest.fixture
def python(start):
    """`await python("-c", code)`: what the image's Python prints."""

    async def python(*arguments):
        container = start(*arguments, entrypoint=["python"])
        assert await status_of(container) == 0, container.output()
        return container.output()

    return python


def variables(stack, **settings):
    return {f"REENVIO_{name.upper()}": value for name, value in (stack.settings | settings).items()}


async def status_of(container):
    await eventually(lambda: not container.running, timeout=PATIENCE, what=f"the end of {container.log}")
    return await container.wait()


async def serve(start, image, stack, **options):
    """Start the image's own command, and make it the stack's API."""
    container = start(*image.config["Cmd"], *ON_LOOPBACK, **options)
    await container.wait_until_logged('"serving"')
    [serving] = [json.loads(line) for line in container.output().splitlines() if '"serving"' in line]
    container.roles, container.url = serving["roles"], f"http://{serving['host']}:{serving['port']}"
    await wait_until_ready(container, container.url)
    stack.processes.append(container)
    return container


async def begin_to_stop(container, stack):
    """Send SIGTERM, and wait until the dispatcher has only its POSTs left."""
    container.send(signal.SIGTERM)
    async with Groups(stack) as groups:
        await groups.until_empty("dispatcher")
    assert container.running, container.output()


def files(root):
    """Return the status of each file and folder, by its path in the image."""
    paths = [Path(folder, name) for folder, folders, names in os.walk(root) for name in folders + names]
    return {f"/{path.relative_to(root)}": path.lstat() for path in paths}


def change_times(root):
    """A folder's time also shows a file that was made in it and removed again."""
    return {(path, status.st_ctime_ns) for path, status in files(root).items()}


@pytest.mark.parametrize(
    ("options", "uid", "written"),
    [
        pytest.param({"read_only": False}, 10001, {"/tmp"}, id="its own user, a writable root"),
        # As on OpenShift. Neither user has a HOME or a line in /etc/passwd.
        pytest.param({"user": "1000650000:0"}, 1000650000, set(), id="any user, a read-only root"),
    ],
)
async def test_it_migrates_delivers_and_drains(image, start, new_stack, new_receiver, options, uid, written):
    stack = await new_stack(migrate=False, delivery_timeout=f"{PATIENCE}s", timezone="America/Sao_Paulo")
    options = options | {"env": variables(stack) | {"OTEL_EXPORTER_OTLP_ENDPOINT": ""}}
    before = change_times(image.root)

    migrate = start("migrate", **options)
    assert await status_of(migrate) == 0, migrate.output()
    container = await serve(start, image, stack, **options)
    process = container.first_process
    assert set(process.uids()) == {uid}
    assert re.search(r"NSpid:.*\s1\n", Path(f"/proc/{process.pid}/status").read_text())

    gate = Gate(201)
    receiver, seller = await new_receiver(gate), await stack.seller()
    endpoint = await seller.add_endpoint(receiver.url)
    visitor = await Visitor.by_key(seller)
    page = await visitor.request("GET", "/dashboard")
    assert page.status == 200
    linked = re.findall(r'<(?:link|script|img)\b[^>]* (?:href|src)="([^"]+)', page.body.decode())
    answers = [await visitor.request("GET", path) for path in linked]
    assert {answer.status for answer in answers} == {200}
    assert {"text/css", "text/javascript"} < {answer.headers["Content-Type"].partition(";")[0] for answer in answers}

    event = await seller.publish()
    await gate.holding(1)
    await begin_to_stop(container, stack)
    gate.open()
    assert await status_of(container) == 0, container.output()
    assert {path for path, _ in before ^ change_times(image.root)} == written

    # With no dispatcher left, only the stopped container can have recorded the attempt.
    await stack.serve("api", "projector")
    [attempt], [request] = await seller.attempts(), receiver.requests
    assert (attempt["event_id"], attempt["status_code"]) == (event["id"], 201)
    assert signed_by(request, endpoint["secret"])


@pytest.mark.parametrize("silent", ["kafka_brokers", "database_url"])
@pytest.mark.parametrize(
    ("command", "status"), [(("migrate",), KILLED), (("serve", *ON_LOOPBACK), 0)], ids=["migrate", "serve"]
)
async def test_sigterm_ends_it_while_a_server_does_not_answer(start, new_stack, enter, command, status, silent):
    callers = []
    server = await enter(await asyncio.start_server(lambda _, writer: callers.append(writer), LOOPBACK, 0))
    address = f"{LOOPBACK}:{server.sockets[0].getsockname()[1]}"
    value = address if silent == "kafka_brokers" else f"postgresql://reenvio@{address}/reenvio?connect_timeout=600"
    container = start(*command, env=variables(await new_stack(), **{silent: value}))
    try:
        await eventually(lambda: callers, timeout=PATIENCE)
        container.send(signal.SIGTERM)
        assert await status_of(container) == status, container.output()
    finally:
        for caller in callers:
            caller.close()


async def test_a_second_sigterm_does_not_wait_for_a_post(image, start, new_stack, new_receiver):
    stack, receiver = await new_stack(delivery_timeout=f"{PATIENCE}s"), await new_receiver(hang)
    container = await serve(start, image, stack, env=variables(stack))
    seller = await stack.seller()
    await seller.add_endpoint(receiver.url)
    await seller.publish()
    await receiver.received()
    await begin_to_stop(container, stack)

    container.send(signal.SIGTERM)

    assert await status_of(container) == KILLED


async def test_a_database_url_without_a_user_is_refused_by_name(start, new_stack):
    stack = await new_stack()
    container = start("migrate", env=variables(stack, database_url=re.sub("//.*@", "//", stack.database_url)))
    assert await status_of(container) == 1
    assert container.output().startswith("reenvio: REENVIO_DATABASE_URL must name a user")


async def test_it_has_time_zones_authorities_and_opentelemetry(python):
    code = """
import datetime, ssl, zoneinfo
import opentelemetry.sdk.trace, opentelemetry.exporter.otlp.proto.http.trace_exporter
print(datetime.datetime(2025, 7, 1, tzinfo=zoneinfo.ZoneInfo("America/Sao_Paulo")).strftime("%z"))
print(ssl.create_default_context().cert_store_stats()["x509_ca"])
"""
    offset, authorities = (await python("-c", code)).split()
    assert offset == "-0300"
    assert int(authorities) > 100


async def test_a_start_compiles_nothing(python):
    imports = await python("-v", "-c", "import reenvio.cli.main, reenvio.cli.serve, opentelemetry.sdk.trace")
    loaded = re.findall(r"# code object from '?([^'\n]+)", imports)
    assert len(loaded) > 500
    assert [path for path in loaded if not path.endswith(".pyc")] == []


async def test_it_holds_the_package_and_nothing_of_the_build(image):
    added = files(image.root).keys() - files(image.base).keys()
    beside = {path for path in added if not re.match("/opt$|/opt/reenvio|.*/__pycache__", path)}
    assert {path for path in beside if (image.root / path[1:]).stat().st_size} == set()  # but for empty mount points
    assert [path for path in added if re.search(r"/(\.git|site-packages/(reenvio/)?tests)$", path)] == []
    copies = await run("grep", "-rlF", BORROWED.strip(), image.root, check=False)
    assert (copies.returncode, copies.stdout) == (1, "")
    assert {each.partition("=")[0] for each in image.config["Env"]} == {"PATH", "LANG", "TMPDIR"}


def test_its_labels_are_the_projects(image):
    labels = {name.removeprefix("org.opencontainers.image."): text for name, text in image.config["Labels"].items()}
    expected = {"title": PROJECT["name"], "description": PROJECT["description"], "version": PROJECT["version"]}
    assert {name: labels[name] for name in expected} == expected
