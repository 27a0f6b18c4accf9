"""`python -m reenvio.cli.local.conda PREFIX SPEC…` installs packages from conda-forge.

It is a process of its own, so that it can be interrupted and its output kept in a log.
"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def install_into(prefix: Path, specs: list[str]) -> None:
    downloads = prefix.parent / "downloads"
    records = await solve(
        ["conda-forge"],
        specs,
        gateway=Gateway(cache_dir=downloads / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    os.umask(0o022)  # Root installs a Postgres that another user runs.
    asyncio.run(install_into(Path(sys.argv[1]), sys.argv[2:]))
