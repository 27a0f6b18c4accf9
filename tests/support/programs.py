"""Other people's programs that the tests drive: the machine's, else fetched once from conda-forge."""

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
    """Its path."""
    if found := shutil.which(name):
        return found
    prefix = await from_conda_forge(*_PACKAGES[name])
    return str(prefix / "bin" / name)
