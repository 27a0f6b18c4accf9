"""Installs each earlier release of Reenvio once, from this repository's history, into a virtualenv of its own."""

import sys
from pathlib import Path
from typing import NamedTuple

from reenvio.cli.local.find_programs import fill_once, user_cache
from reenvio.cli.local.process import Process
from tests.support.stack import run

COMMITS = {"0.1.0": "93dc09b", "0.2.0": "ded657d"}
*_, VERSION = COMMITS  # the last release

REPOSITORY = Path(__file__).parents[2]


class Release(NamedTuple):
    version: str
    python: str

    @property
    def program(self):
        """Return the release's `reenvio` command, for `Stack.program`."""
        return self.python, "-I", "-m", "reenvio.cli"


async def install_release(version=VERSION):
    """Install a release, or any commit."""
    commit = COMMITS.get(version, version)
    found = await run("git", "-C", REPOSITORY, "rev-parse", "--verify", f"{commit}^{{commit}}", check=False)
    assert found.returncode == 0, (
        f"This clone lacks commit {commit}, which is release {version}. In a shallow clone, run `git fetch --unshallow`"
    )
    folder = user_cache() / f"release-{commit}-{sys.implementation.cache_tag}"
    python, source = folder / "venv" / "bin" / "python", folder / "source"

    async def install(log):
        source.mkdir()
        for command in (
            ["git", "-C", REPOSITORY, "archive", f"--output={folder / 'source.tar'}", commit],
            ["tar", "-xf", folder / "source.tar"],
            [sys.executable, "-m", "venv", folder / "venv"],
            [python, "-m", "pip", "install", "--constraint", "constraints.txt", "."],
        ):
            await Process(f"Installing release {version}", command, log=log, cwd=source).finish()

    await fill_once(folder, f"Reenvio {version}", install)
    return Release(version, str(python))
