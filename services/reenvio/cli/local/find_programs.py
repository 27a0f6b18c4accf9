"""Finding Java, Kafka's jars and Postgres: on the machine, else fetched once into a cache."""

import asyncio
import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from pwd import struct_passwd

import platformdirs

from reenvio.cli.local.process import Command, Process, as_user
from reenvio.cli.local.safe_files import locked

OLDEST_JAVA = 17
OLDEST_POSTGRES = 15
FETCHED_JAVA = 21
FETCHED_POSTGRES = 17

_POM = Path(__file__).with_name("pom.xml")


async def java_home() -> Path:
    named = [f"{home}/bin/java"] if (home := os.environ.get("JAVA_HOME")) else []
    for java in [*named, "java"]:
        report = await _ask([java, "-XshowSettings:properties", "-version"])
        facts = dict(re.findall(r"(java\.home|java\.specification\.version) = (.+)", report))
        if float(facts.get("java.specification.version", 0)) >= OLDEST_JAVA:
            return Path(facts["java.home"])
    return await from_conda_forge("openjdk", FETCHED_JAVA) / "lib" / "jvm"


async def kafka_jars(java: Path) -> Path:
    """Return the folder of Kafka's jars, fetching them if needed. `java` is the Java home that Maven runs on."""
    pom = _POM.read_bytes()
    folder = user_cache() / f"kafka-{hashlib.sha256(pom).hexdigest()[:12]}"
    if _is_complete(folder):
        return folder
    maven = await maven_command()

    async def fetch(log: Path) -> None:
        (folder / "pom.xml").write_bytes(pom)
        env = os.environ | {"JAVA_HOME": str(java)}
        command = [*maven, "dependency:copy-dependencies"]
        await Process("Fetching Kafka with Maven", command, log=log, cwd=folder, env=env).finish()

    return await fill_once(folder, "Apache Kafka", fetch)


async def maven_command() -> Command:
    """Return how to run Maven. Call this before `fill_once`, whose lock it needs if Maven must be fetched."""
    maven = shutil.which("mvn") or await from_conda_forge("maven", 3) / "bin" / "mvn"
    # Without --update-snapshots, Maven remembers a failed download for a day.
    return [maven, "--batch-mode", "--update-snapshots"]


async def postgres_bin(*, major: int | None, user: struct_passwd | None) -> Path:
    """Return the `bin` folder of a Postgres that `user` can run, of this major version if one is named."""
    on_path = [Path(found).resolve()] if (found := shutil.which("postgres")) else []
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"), reverse=True)
    for postgres in on_path + debian:
        version = re.search(r"\(PostgreSQL\) (\d+)", await _ask([postgres, "--version"], user))
        if version and int(version[1]) >= OLDEST_POSTGRES and major in (None, int(version[1])):
            return postgres.parent
    # Root runs Postgres as another user, who cannot read root's cache. So root uses a system-wide one.
    return await from_conda_forge("postgresql", major or FETCHED_POSTGRES, for_all_users=user is not None) / "bin"


async def _ask(command: Command, user: struct_passwd | None = None) -> str:
    """Return what a quick command prints, or nothing if it cannot be run."""
    try:
        answer = await asyncio.to_thread(lambda: subprocess.run(command, capture_output=True, cwd="/", **as_user(user)))
    except OSError:
        return ""
    return os.fsdecode(answer.stdout + answer.stderr)


def user_cache() -> Path:
    return platformdirs.user_cache_path("reenvio", ensure_exists=True)


def _machine_cache() -> Path:
    cache = platformdirs.site_cache_path("reenvio", ensure_exists=True)
    cache.chmod(0o755)
    return cache


async def from_conda_forge(package: str, major: int, *, for_all_users: bool = False) -> Path:
    prefix = (_machine_cache() if for_all_users else user_cache()) / f"{package}-{major}"

    async def fetch(log: Path) -> None:
        command = [sys.executable, "-P", "-m", "reenvio.cli.local.conda", str(prefix), f"{package}={major}"]
        await Process(f"Fetching {package} from conda-forge", command, log=log).finish()

    return await fill_once(prefix, f"{package} {major}", fetch)


def _is_complete(folder: Path) -> bool:
    return (folder / ".complete").exists()


async def fill_once(folder: Path, what: str, fetch: Callable[[Path], Awaitable[None]]) -> Path:
    """Fetch into the folder unless it is marked complete. A second process waits for the first."""
    if not _is_complete(folder):
        async with locked(folder.parent, timeout=1800):
            if not _is_complete(folder):
                print(f"Fetching {what} into {folder} (once only)…", file=sys.stderr)
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                folder.chmod(0o755)
                await fetch(folder.with_suffix(".log"))
                (folder / ".complete").touch()
    return folder
