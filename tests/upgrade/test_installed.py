"""The packages hold what they should, and Reenvio does its main job when it is installed outside the checkout."""

import json
import re
import sysconfig
import tarfile
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.pages import Visitor, text_of
from tests.support.paths import DELIVERIES
from tests.support.receiver import event_ids, signed_by
from tests.support.release import REPOSITORY
from tests.support.stack import run
from tests.upgrade.installing import LEFTOVERS, WAYS, project_files

pytestmark = pytest.mark.slow

VERSION = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]["version"]
_ROOTS = "libs/", "services/"
_STDLIB = sysconfig.get_path("stdlib")


async def source_files():
    """Return the contents of the files that an installation needs, by their paths in it."""
    names = [name for name in await project_files() if name.startswith(_ROOTS)]
    return {name.partition("/")[2]: (REPOSITORY / name).read_bytes() for name in names}


async def test_the_wheel_has_every_file_of_the_source_and_no_other(packages):
    _, wheel = await packages.built()
    with ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if not name.startswith(f"reenvio-{VERSION}.dist-info/")}

    assert names == (await source_files()).keys()
    assert {Path(name).suffix for name in names} >= {".py", ".html", ".toml", ".css", ".js", ".sql", ".typed", ".xml"}


async def test_the_sdist_has_only_the_project_s_files(packages):
    sdist, _ = await packages.built()
    with tarfile.open(sdist) as archive:
        names = {name.removeprefix(f"reenvio-{VERSION}/") for name in archive.getnames()}

    assert not names & set(LEFTOVERS)
    assert names - await project_files() == {"PKG-INFO"}
    assert names >= {"README.md", "CHANGELOG.md", "constraints.txt", "docs/deploying.md", "deploy/alerts.yml"}


@pytest.mark.parametrize("way", WAYS)
async def test_an_installation_has_the_working_tree_s_files_and_no_extra(way, packages):
    it = await packages.installed(way)
    [site] = it.venv.glob("lib/python*/site-packages")

    assert (await run(*it.program, "--version")).stdout == f"reenvio {VERSION}\n"
    assert [name for name, content in (await source_files()).items() if (site / name).read_bytes() != content] == []
    assert not [*site.glob("opentelemetry*"), *site.glob("pytest*")]


@pytest.mark.parametrize("way", WAYS)
async def test_an_installation_delivers_retries_lists_and_resends(way, packages, new_stack, new_receiver):
    it, receiver = await packages.installed(way), await new_receiver(500, 200)
    stack = await new_stack(program=it.program)
    stack.program = it.program_with("PYTHONVERBOSE=1")  # which logs the file of each module that is imported
    serve = await stack.serve()
    stack.program = it.program
    seller = await stack.seller()
    endpoint, event = await seller.add_endpoint(receiver.url), seller.event()

    await stack.cli("publish", "-", stdin=json.dumps(event).encode())
    failed, retried = await seller.attempts(2)
    assert (failed["status"], retried["status"]) == ("failed", "success")

    visitor = await Visitor.by_key(seller)
    page = await visitor.request("GET", f"/dashboard/attempts/{failed['id']}")
    assert event["id"] in text_of(page)
    linked = re.findall(r'(?:href|src)="([^"]+\.(?:css|js)\b[^"]*)"', page.body.decode())
    assert [(await visitor.request("GET", path)).status for path in linked] == [200, 200]

    await seller.post(f"{DELIVERIES}/{failed['code']}/resend")
    assert [each["status"] for each in await seller.attempts(3)] == ["failed", "success", "success"]
    assert event_ids(receiver) == [event["id"]] * 3
    assert all(signed_by(each, endpoint["secret"]) and each.json["data"] == event["data"] for each in receiver.requests)

    assert await serve.stop() == 0
    imported = [Path(path) for path in re.findall(r"^# code object from '?(/.*?)'?$", serve.output(), re.MULTILINE)]
    ours = [path for path in imported if not path.is_relative_to(_STDLIB)]
    assert {"fanout", "dispatcher", "scheduler", "query"} <= {part for path in ours for part in path.parts}
    assert [path for path in ours if not path.is_relative_to(it.venv)] == []
