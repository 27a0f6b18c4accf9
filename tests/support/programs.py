"""Finds other people's programs that the tests drive."""

import os
import shutil
import tarfile

from reenvio.cli.local.find_programs import (
    FETCHED_JAVA,
    fill_once,
    from_conda_forge,
    java_home,
    maven_command,
    user_cache,
)
from reenvio.cli.local.process import Process

_PACKAGES = {
    "curl": ("curl", 8),
    "etcd": ("etcd", 3),
    "helm": ("kubernetes-helm", 4),
    "javac": ("openjdk", FETCHED_JAVA),
    "kcat": ("kafkacat", 1),
    "kube-apiserver": ("kubernetes-server", 1),
    "kube-controller-manager": ("kubernetes-server", 1),
    "kubectl": ("kubernetes-client", 1),
    "mvn": ("maven", 3),
    "nginx": ("nginx", 1),
    "node": ("nodejs", 22),
    "npm": ("nodejs", 22),
    "prometheus": ("prometheus", 2),
}


async def program(name):
    """Return the path of the machine's program, or else of one that is fetched once from conda-forge."""
    return shutil.which(name) or await fetched(name)


async def fetched(name):
    """Return the path of conda-forge's program, for a test that needs its major version."""
    prefix = await from_conda_forge(*_PACKAGES[name])
    return str(prefix / "bin" / name)


async def from_maven(artifact):
    """Return the folder into which `group:name:version:tar.gz:classifier` is fetched and unpacked, once."""
    _, name, version, *_ = artifact.split(":")
    folder = user_cache() / f"{name}-{version}"
    command = [*await maven_command(), "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={folder}"]
    env = os.environ | {"JAVA_HOME": str(await java_home())}

    async def fetch(log):
        await Process(f"Fetching {name} with Maven", command, log=log, cwd=folder, env=env).finish()
        [archive] = folder.glob("*.tar.gz")
        with tarfile.open(archive) as packed:
            packed.extractall(folder, filter="data")
        archive.unlink()

    return await fill_once(folder, name, fetch)
