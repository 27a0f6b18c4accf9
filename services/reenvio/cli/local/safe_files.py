"""Atomic writes of private files, and locks that keep two processes out of one folder."""

import asyncio
import fcntl
import os
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from reenvio.runtime.errors import Fatal


def write_private(path: Path, text: str) -> None:
    """Write a file atomically. Only its owner can read it."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft)
    Path(draft.name).replace(path)


def remembered(path: Path, make: Callable[[], str]) -> str:
    """Return the file's text. If the file does not exist yet, `make` supplies it."""
    if not path.exists():
        write_private(path, make())
    return path.read_text(encoding="utf-8")


@asynccontextmanager
async def locked(folder: Path, *, timeout: float) -> AsyncIterator[int]:
    """Lock a folder, waiting up to `timeout` seconds, and yield its descriptor.

    A child that inherits the descriptor keeps the lock until it ends, however it ends.
    """
    deadline = time.monotonic() + timeout
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        while not _try_lock(descriptor):
            if time.monotonic() >= deadline:
                raise Fatal(f"{folder} is in use by another Reenvio process")
            await asyncio.sleep(0.1)
        yield descriptor
    finally:
        os.close(descriptor)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
