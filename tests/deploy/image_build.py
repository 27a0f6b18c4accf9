"""Builds deploy/Dockerfile with buildah. That takes root, but no container engine and no image registry."""

import ast
import json
import os
import re
import shutil
import ssl
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from reenvio.cli.local.find_programs import fill_once, user_cache
from reenvio.cli.local.process import Process
from tests.support.release import REPOSITORY
from tests.support.stack import run

DOCKERFILE = REPOSITORY / "deploy" / "Dockerfile"
BASE_NAME = "python:3.11-slim"
# A comment in each file that the build borrows from this machine, by which a copy can be found.
BORROWED = "# borrowed from the machine that built the image\n"

_SUITE = "bookworm"  # its Python is 3.11
_PACKAGES = "ca-certificates,netbase,python-is-python3,python3-venv,tzdata"
# Installing the packages would take more than twice as long, so they are unpacked, and given the few files that matter.
_UNPACK = """
for package in var/cache/apt/archives/*.deb; do dpkg-deb --extract "$package" .; done
cp usr/share/base-passwd/passwd.master etc/passwd
cp usr/share/base-passwd/group.master etc/group
cat usr/share/ca-certificates/mozilla/*.crt > etc/ssl/certs/ca-certificates.crt
rm -r debootstrap usr/share/doc usr/share/locale usr/share/man var/cache/apt var/lib/apt
"""
_PIP_SETTINGS = ("index-url", "extra-index-url", "trusted-host", "proxy", "cert")


@dataclass(frozen=True)
class Image:
    root: Path  # its files
    config: dict  # its OCI configuration: User, Env, Entrypoint, Cmd, Labels
    base: Path  # the files of its base


@asynccontextmanager
async def built_image(folder):
    """Yield the image, built in a store of its own under `folder`, and then remove the store."""
    for program in ("buildah", "debootstrap"):
        assert shutil.which(program), f"Building the image needs {program}: apt-get install {program}"
    assert os.geteuid() == 0, "Building and running the image needs root"
    assert set(re.findall(r"^FROM (\S+)", DOCKERFILE.read_text(), re.MULTILINE)) == {BASE_NAME}
    base, store = await _base_files(), folder / "store"
    (store / "tmp").mkdir(parents=True)

    async def buildah(*arguments):
        options = ("--storage-driver", "vfs", "--root", store / "root", "--runroot", store / "run")
        env = os.environ | {"TMPDIR": str(store / "tmp"), "BUILDAH_ISOLATION": "chroot"}
        # In a namespace of its own, no mount outlasts the command, so the store is always safe to remove.
        return (await run("unshare", "--mount", "buildah", *options, *arguments, env=env, timeout=1200)).stdout.strip()

    try:
        empty = await buildah("from", "scratch")
        await run("cp", "--archive", f"{base}/.", await buildah("mount", empty))
        await buildah("config", "--env", "PATH=/usr/bin:/bin", "--env", "LANG=C.UTF-8", empty)
        await buildah("commit", "--rm", empty, BASE_NAME)
        files = ("--file", DOCKERFILE, "--ignorefile", f"{DOCKERFILE}.dockerignore")
        await buildah("build", "--pull-never", *await _pip_mounts(store), *files, "--tag", "reenvio", REPOSITORY)
        config = json.loads(await buildah("inspect", "--type", "image", "reenvio"))["OCIv1"]["config"]
        yield Image(Path(await buildah("mount", await buildah("from", "--pull-never", "reenvio"))), config, base)
    finally:
        await run("rm", "--recursive", "--force", "--one-file-system", store)


async def _base_files():
    """Return a Debian that stands in for the base image: Python with no bytecode, and no compiler."""
    folder = user_cache() / "images" / _SUITE  # not beside the other programs, whose fetches would wait for this one
    folder.parent.mkdir(exist_ok=True)
    root = folder / "root"

    async def fetch(log):
        options = ("--download-only", "--variant=minbase", f"--include={_PACKAGES}")
        await Process("debootstrap", ["debootstrap", *options, _SUITE, root, *await _debian_mirror()], log=log).finish()
        await Process("Unpacking Debian", ["sh", "-ec", _UNPACK], log=log, cwd=root).finish()

    await fill_once(folder, f"Debian {_SUITE}", fetch)
    return root


async def _debian_mirror():
    """Return a list of the mirror that apt uses. If it is empty, debootstrap uses its own default."""
    if not shutil.which("apt-get"):
        return []
    mirrors = await run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
    return [each for each in mirrors.stdout.split() if each.startswith("http")][:1]


async def _pip_mounts(folder):
    """Return the options that lend the build this machine's package index and CA bundle."""
    listed = (await run(sys.executable, "-m", "pip", "config", "list")).stdout.splitlines()
    given = dict(line.split("=", 1) for line in listed)
    settings = {
        name: " ".join(ast.literal_eval(given[key]).split())
        for section in ("global", "install", ":env:")
        for name in _PIP_SETTINGS
        if (key := f"{section}.{name}") in given
    }
    lent = {}
    if bundle := settings.get("cert") or ssl.get_default_verify_paths().cafile:
        settings["cert"] = "/etc/pip.pem"
        lent["pip.pem"] = Path(bundle).read_text()
    lent["pip.conf"] = "[global]\n" + "".join(f"{name} = {value}\n" for name, value in settings.items())
    for name, text in lent.items():
        (folder / name).write_text(BORROWED + text)
    return [f"--volume={folder / name}:/etc/{name}:ro" for name in lent]
