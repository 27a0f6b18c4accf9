"""A child process that writes to a log file and does not outlive its parent."""

import asyncio
import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from pwd import struct_passwd
from typing import Any, NoReturn

from reenvio.runtime.errors import Fatal

Command = Sequence[str | Path]

_POLL_SECONDS = 0.05
_TAIL_LINES = 15
_PR_SET_PDEATHSIG = 1


class Process:
    """A child process, started at once in a session of its own, so that a Ctrl-C reaches only the parent.

    On Linux it gets `orphan_signal` when the thread that started it dies, even by `kill -9`.
    """

    def __init__(
        self,
        name: str,
        command: Command,
        *,
        log: Path,
        cwd: Path | None = None,
        env: Mapping[str, str] | None = None,
        user: struct_passwd | None = None,
        pass_fds: Sequence[int] = (),
        orphan_signal: signal.Signals = signal.SIGKILL,
        popen: Callable[..., "subprocess.Popen[bytes]"] = subprocess.Popen,
    ) -> None:
        self.name = name
        self.log = log
        with log.open("ab") as output:
            self._log_start = output.tell()
            try:
                self._child = popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    cwd=cwd,
                    env=env,
                    pass_fds=pass_fds,
                    start_new_session=True,
                    preexec_fn=_signal_when_orphaned(orphan_signal),
                    **as_user(user),
                )
            except OSError as error:
                raise Fatal(f"{name} could not be started: {error}") from error

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    def output(self) -> str:
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            return log.read().decode(errors="replace")

    def send(self, number: signal.Signals) -> None:
        self._child.send_signal(number)

    async def wait(self) -> int:
        while self.running:
            await asyncio.sleep(_POLL_SECONDS)
        return self._child.returncode

    async def finish(self) -> None:
        try:
            if await self.wait() != 0:
                self._fail_as_ended()
        finally:
            await self.kill()

    async def watch(self) -> NoReturn:
        """Raise an error if the process ends. For processes that should keep running."""
        await self.wait()
        self._fail_as_ended()

    async def wait_until(self, ready: Callable[[], Awaitable[bool]], *, timeout: float = 120) -> None:
        """Wait for a server to be ready. It is killed if it is not ready in time."""
        deadline = time.monotonic() + timeout
        try:
            while not await ready():
                if not self.running:
                    self._fail_as_ended()
                if time.monotonic() > deadline:
                    self._fail(f"was not ready within {timeout:g} s")
                await asyncio.sleep(_POLL_SECONDS)
        except BaseException:
            await self.kill()
            raise

    async def wait_until_logged(self, text: str) -> None:
        async def logged() -> bool:
            return text in self.output()

        await self.wait_until(logged)

    async def stop(self, *, grace: float, by: signal.Signals = signal.SIGTERM) -> int:
        """Ask it to end, kill it after `grace` seconds, and return its exit status."""
        self.send(by)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.wait(), grace)
        finally:
            await self.kill()
        return self._child.returncode

    async def kill(self) -> None:
        if self.running:
            os.killpg(self.pid, signal.SIGKILL)
            await self.wait()

    def _fail_as_ended(self) -> NoReturn:
        status = self._child.returncode
        self._fail(f"was ended by signal {-status}" if status < 0 else f"exited with status {status}")

    def _fail(self, how: str) -> NoReturn:
        tail = "".join(f"\n  {line}" for line in self.output().splitlines()[-_TAIL_LINES:])
        raise Fatal(f"{self.name} {how}. The end of {self.log}:{tail}")


def as_user(user: struct_passwd | None) -> dict[str, Any]:
    """Return the `subprocess` options that run a command as this user, or as the current one."""
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if user else {}


def _signal_when_orphaned(number: signal.Signals) -> Callable[[], None] | None:
    if sys.platform != "linux":
        return None
    prctl, parent = ctypes.CDLL(None).prctl, os.getpid()

    def in_child() -> None:
        prctl(_PR_SET_PDEATHSIG, int(number))
        if os.getppid() != parent:  # The parent died before the signal was set up.
            os._exit(1)

    return in_child
