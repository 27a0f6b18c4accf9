"""Finds other people's programs that the tests drive."""

import shutil

from reenvio.cli.local.find_programs import from_conda_forge

_PACKAGES = {
    "curl": ("curl", 8),
    "kcat": ("kafkacat", 1),
    "nginx": ("nginx", 1),
    "node": ("nodejs", 22),
    "prometheus": ("prometheus", 2),
}


async def program(name):
    """Return the path of the machine's program, or else of one that is fetched once from conda-forge."""
    if found := shutil.which(name):
        return found
    prefix = await from_conda_forge(*_PACKAGES[name])
    return str(prefix / "bin" / name)
