"""Packages the working tree, with its uncommitted changes, and installs it as a user does."""

import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from reenvio.cli.local.find_programs import fill_once
from reenvio.cli.local.process import Process
from tests.support.release import REPOSITORY
from tests.support.stack import run

WAYS = "wheel", "git"
# What using a checkout leaves in it. Git ignores only the first three.
LEFTOVERS = (
    ".reenvio/secret-key",
    "deploy/.env",
    "libs/reenvio/__pycache__/old.pyc",
    "my-data/secret-key",
    "secrets.env",
    "deploy/secrets.env",
)


class Installed(NamedTuple):
    folder: Path

    @property
    def venv(self):
        return self.folder / "venv"

    def program_with(self, *variables):
        """Return the `reenvio` command, for `Stack.program`. It runs outside the checkout and cannot import from it."""
        return "env", "-C", self.folder, "-u", "PYTHONPATH", *variables, self.venv / "bin" / "reenvio"

    program = property(program_with)


class Packages:
    """Makes each package and each installation once in `folder`, which all workers of a run share."""

    def __init__(self, folder):
        self._folder = folder
        self._source = folder / "source"

    async def built(self):
        """Return the sdist, and the wheel that was built from it."""
        await fill_once(self._source, "the working tree", self._copy_and_build)
        [sdist], [wheel] = (list(self._source.glob(f"dist/*{suffix}")) for suffix in (".tar.gz", ".whl"))
        return sdist, wheel

    async def installed(self, way):
        """Return a new virtualenv with Reenvio from one of WAYS, and no extra."""
        _, wheel = await self.built()
        requirement = {"wheel": wheel, "git": f"git+{self._source.as_uri()}"}[way]
        it = Installed(self._folder / way)

        async def install(log):
            # Installing a second pip, and compiling modules that nothing imports, would take most of the time.
            pip = [sys.executable, "-m", "pip", "--python", it.venv, "install", "--no-compile"]
            for command in (
                [sys.executable, "-m", "venv", "--without-pip", it.venv],
                [*pip, "--constraint", self._source / "constraints.txt", requirement],
            ):
                await Process(f"Installing from {requirement}", command, log=log, cwd=it.folder).finish()

        await fill_once(it.folder, f"Reenvio from {requirement}", install)
        return it

    async def _copy_and_build(self, log):
        for name in await project_files():
            shutil.copy(REPOSITORY / name, self._place_for(name))
        # Without the developer's configuration and variables, which may sign commits, run hooks or name a repository.
        git = "env", "-i", "GIT_CONFIG_NOSYSTEM=1", shutil.which("git"), "-C", self._source
        await run(*git, "init")
        await run(*git, "add", "--force", ".")
        await run(*git, "-c", "user.name=Tests", "-c", "user.email=tests@reenvio.test", "commit", "-m", "Copy")
        for name in LEFTOVERS:
            self._place_for(name).write_text("private")
        await Process("Building", [sys.executable, "-m", "build"], log=log, cwd=self._source).finish()

    def _place_for(self, name):
        path = self._source / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path


async def project_files():
    """Return the paths that `git add --all` would leave in the repository."""
    listed = await run("git", "-C", REPOSITORY, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return {name for name in listed.stdout.split("\0") if (REPOSITORY / name).is_file()}
