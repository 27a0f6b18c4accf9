"""`reenvio dev`, as a newcomer runs it."""

import json
import os
import re
import signal
import socket
from importlib.metadata import version
from pathlib import Path

import aiohttp
import pytest

from reenvio.cli.local.ports import LOOPBACK
from reenvio.cli.local.process import Process
from reenvio.cli.local.reenvio_process import REENVIO
from reenvio.client import Client
from tests.support.dev_command import dev
from tests.support.programs import program
from tests.support.stack import environment, run
from tests.support.waiting import eventually


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "pasta com espaço"


async def paste(printed, containing, suffix=""):
    """Run a command just as it was printed."""
    [command] = [line for line in printed.splitlines() if containing in line]
    folders = [str(Path(await program(name)).parent) for name in ("curl", "kcat")]
    env = environment() | {"no_proxy": "*", "PATH": os.pathsep.join([os.environ["PATH"], *folders])}
    return (await run("sh", "-c", command + suffix, env=env)).stdout


async def test_the_demo_works_as_printed_and_a_second_start_finds_its_data(folder):
    async def successes(printed, **filters):
        query = "".join(f" -d {name}={value}" for name, value in filters.items())
        return json.loads(await paste(printed, "/v1/webhook-deliveries", f" -G -d status=success{query}"))["data"]

    async with dev(folder, "--port", "0", until="/v1/webhook-deliveries") as (first, settings):
        console, token = re.search(r"Console +(\S+) \(sign in with (\S+)\)", first).groups()
        async with aiohttp.request(
            "POST", f"{console}/sign-in", data={"token": token}, allow_redirects=False
        ) as answer:
            assert (console, answer.status) == (f"{settings['REENVIO_URL']}/console", 303)
        assert (folder / "env").stat().st_mode & 0o077 == 0
        seller = Client(settings["REENVIO_URL"], re.search(r"sk_test_\w+", first)[0])
        async with seller:
            methods = {each.example["object"]["method"] async for each in seller.event_types()}
        assert methods == {"pix", "credit_card", "boleto"}
        await paste(first, "/v1/admin/events")
        await paste(first, "kcat")
        # Each of the two events reaches the healthy receiver at once, and the flaky one at the third attempt.
        before = await eventually(lambda: successes(first, charge_code="ch_1"), lambda rows: len(rows) == 4, timeout=60)
        assert sorted(row["attempt"] for row in before) == [1, 1, 3, 3]
        assert "a charge is in several partitions" not in (folder / "reenvio.log").read_text()

        async def subjects():
            inbox = re.search(r"Inbox +(\S+)", first)[1]
            async with aiohttp.request("GET", f"{inbox}/api/v1/messages") as answer:
                return [each["Subject"] for each in (await answer.json())["messages"]]

        [subject] = await eventually(subjects, timeout=60)
        assert subject.endswith("are failing")

        busy = await run(*REENVIO, "dev", "--dir", folder, "--port", "0", env=environment(), check=False)
        assert busy.stderr == f"reenvio: {folder} is in use by another Reenvio process\n"
        assert (folder / "env").exists()

    async with dev(folder, "--port", "0", until="/v1/webhook-deliveries", by=signal.SIGTERM) as (second, again):
        assert re.findall(r"sk_test_\w+", second) == re.findall(r"sk_test_\w+", first)
        assert again["REENVIO_SECRET_KEY"] == settings["REENVIO_SECRET_KEY"]
        assert await successes(second, charge_code="ch_1") == before


@pytest.mark.slow
async def test_infra_only_leaves_the_roles_to_whoever_reads_its_env_file(folder):
    """Its cluster is new, so it has no groups' coordinator until `status` asks."""
    async with dev(folder, "--infra-only") as (_, settings):
        assert "REENVIO_URL" not in settings
        env = environment() | settings
        status = await run(*REENVIO, "status", "--json", env=env, check=False)
        assert status.returncode == 3, status
        assert [group["state"] for group in json.loads(status.stdout)["groups"]] == ["stopped"] * 4

        serve = Process("serve", [*REENVIO, "serve", "--port", "0"], log=folder.with_name("serve.log"), env=env)
        await serve.wait_until_logged('"joined"')
        assert await serve.stop(grace=30) == 0


async def test_the_version_is_printed_with_no_setting():
    assert (await run(*REENVIO, "--version", env=environment())).stdout == f"reenvio {version('reenvio')}\n"


async def test_a_taken_port_is_named_before_anything_starts(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        result = await run(*REENVIO, "dev", "--dir", tmp_path, "--port", str(port), env=environment(), check=False)

    assert (result.returncode, result.stderr) == (1, f"reenvio: Port {port} is not free: choose another with --port\n")
    assert list(tmp_path.iterdir()) == []
