"""Postgres, run from its own programs."""

import os
import pwd
import secrets
import shutil
import signal
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from reenvio.cli.local import find_programs
from reenvio.cli.local.ports import LOOPBACK, kept_port
from reenvio.cli.local.process import Process
from reenvio.cli.local.safe_files import locked, remembered, write_private

_ROLE = "reenvio"
_FAST_SHUTDOWN = signal.SIGINT
_SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    "max_connections": "200",
    "shared_buffers": "256MB",
    "max_wal_size": "2GB",
    "timezone": "UTC",
    # Containers have a small /dev/shm.
    "dynamic_shared_memory_type": "mmap",
}


class LocalPostgres:
    """A server on loopback with its data in `folder`. It keeps its port when stopped.

    `settings` add to, or replace, the server's. `files` (name to text) are put in the data folder, where
    the server can read them: `files={"server.key": …, "server.crt": …}` goes with `{"ssl": "on"}`.
    """

    bin: Path
    """Where `psql` and `pg_dump` are, once started."""
    process: Process

    def __init__(
        self, folder: Path, *, settings: Mapping[str, str] | None = None, files: Mapping[str, str] | None = None
    ) -> None:
        self.folder = folder.absolute()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = kept_port(self.folder / "port")
        password = remembered(self.folder / "password", lambda: secrets.token_hex(16))
        self.url = f"postgresql://{_ROLE}:{password}@{LOOPBACK}:{self.port}/postgres"
        self._data = self.folder / "data"
        self._settings = {**_SETTINGS, "port": str(self.port), **(settings or {})}
        self._files = files or {}
        # Postgres refuses to run as root.
        self._user = pwd.getpwnam("nobody") if os.geteuid() == 0 else None

    async def start(self) -> None:
        major = int((self._data / "PG_VERSION").read_text()) if self._data.exists() else None
        self.bin = await find_programs.postgres_bin(major=major, user=self._user)
        # Every process of the server inherits the lock, so having it proves that the last one is gone.
        async with locked(self.folder, timeout=30) as lock:
            if self._user:
                self.folder.chmod(0o711)
            if not self._data.exists():
                await self._initialise(lock)
            (self._data / "postmaster.pid").unlink(missing_ok=True)
            for name, text in self._files.items():
                write_private(self._data / name, text)
                self._hand_over(self._data / name)
            options = (f"--{name}={value}" for name, value in self._settings.items())
            self.process = self._run(lock, "postgres", "-D", self._path(lock, "data"), *options)
        await self.process.wait_until_logged("database system is ready to accept connections")

    async def stop(self) -> None:
        if hasattr(self, "process"):
            await self.process.stop(grace=30, by=_FAST_SHUTDOWN)

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    async def _initialise(self, lock: int) -> None:
        draft = self.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        self._hand_over(draft)
        self._hand_over(self.folder / "password")
        await self._run(
            lock,
            "initdb",
            f"--pgdata={self._path(lock, 'draft')}",
            f"--pwfile={self._path(lock, 'password')}",
            f"--username={_ROLE}",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
        ).finish()
        draft.rename(self._data)

    def _run(self, lock: int, program: str, *arguments: str) -> Process:
        return Process(
            "Postgres",
            [self.bin / program, *arguments],
            log=self.folder / "postgres.log",
            cwd=Path("/"),
            env={name: value for name, value in os.environ.items() if not name.startswith("PG")} | {"LC_ALL": "C"},
            user=self._user,
            pass_fds=[lock],
            orphan_signal=_FAST_SHUTDOWN,
        )

    def _path(self, lock: int, name: str) -> str:
        """Return a path for the server. Another user may not enter the parent folders, so it uses the descriptor."""
        return f"/proc/self/fd/{lock}/{name}" if self._user else str(self.folder / name)

    def _hand_over(self, path: Path) -> None:
        if self._user:
            os.chown(path, self._user.pw_uid, self._user.pw_gid)
