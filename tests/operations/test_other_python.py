"""Certificates get the same verdicts on a Python whose TLS defaults are stricter than those of 3.11."""

import pytest

from reenvio.cli.local.find_programs import from_conda_forge
from reenvio.cli.local.process import Process
from tests.support.release import REPOSITORY

pytestmark = pytest.mark.slow  # it fetches a Python and installs Reenvio's dependencies

VERSION = "3.14"  # the newest for which every dependency has a wheel


async def test_certificates_get_the_same_verdicts(tmp_path):
    python, log = tmp_path / "venv" / "bin" / "python", tmp_path / "log"
    install = [python, "-m", "pip", "install", "--no-compile", "--only-binary=:all:", "--constraint=constraints.txt"]
    tests = ["--noconftest", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'tests'}"]
    for command in (
        [await from_conda_forge("python", VERSION) / "bin" / "python", "-m", "venv", tmp_path / "venv"],
        [*install, ".[otel]", "pytest-asyncio", "pytest-xdist"],
        [python, "-m", "pytest", *tests, "tests/operations/test_certificate_verdicts.py"],
    ):
        await Process(f"Python {VERSION}", command, log=log, cwd=REPOSITORY).finish()

    assert f"Python {VERSION}." in log.read_text()
    assert " passed in " in log.read_text()
