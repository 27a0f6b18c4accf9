"""A SQLite database in TMPDIR, which a full disk cannot damage and which is gone when the process ends.

Nothing has to survive a crash, so there is no journal. A write that failed half-way could then not be undone. So
SQLite keeps its changes in memory until `flush`, which first makes the file as long as they need.
"""

import errno
import sqlite3
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from io import SEEK_END
from pathlib import Path
from typing import IO, Any

_PAGE = 8192
_SETTINGS = f"""
pragma page_size = {_PAGE};
pragma locking_mode = exclusive;
pragma journal_mode = off;
pragma synchronous = off;
pragma temp_store = memory;
pragma cache_size = -2048;
pragma cache_spill = off;
pragma soft_heap_limit = 33554432;
pragma auto_vacuum = incremental;
"""
_SMALL = 512 * 1024  # a database stays in memory until it has this size
_FLUSH_AFTER = 1024 * 1024  # bytes of changes, of which each counts for `_SMALLEST_CHANGE` at least
_SMALLEST_CHANGE = 2048
_SHRINK_AT_ONCE = 2048  # pages


class TemporaryDatabase:
    def __init__(self, schema: str, on_flush: Callable[[OSError | None], None]) -> None:
        """Call `on_flush` after each flush, with the error if the disk had no room. It may close the database."""
        self.bytes = 0  # on disk, or as it would be if the last flush had found room
        self._on_flush = on_flush
        self._unflushed = 0
        self._file: IO[bytes] | None = None
        self._connection = _connect(":memory:")
        self._connection.executescript(f"begin; {schema}")
        self._cursor = self._connection.cursor()  # which is cheaper than a new one for each statement

    def one(self, sql: str, *values: object) -> Any:
        """Return the row of a query that has one at most, or None."""
        return self._cursor.execute(sql, values).fetchone()

    def all(self, sql: str, *values: object) -> list[Any]:
        return self._cursor.execute(sql, values).fetchall()

    def change(self, sql: str, values: Sequence[object], size: int = 0) -> int | None:
        """Return the last inserted row's id, or None if no row changed. `size` is that of any large value."""
        cursor = self._cursor.execute(sql, values)
        rowid = cursor.lastrowid if cursor.rowcount else None
        self._unflushed += max(size, _SMALLEST_CHANGE)
        if self._unflushed >= _FLUSH_AFTER:
            self.flush()
        return rowid

    def tidy(self) -> bool:
        """Give back some of the room that deleted rows have left, and flush. Return whether there was any."""
        if self.bytes and self._pragma("freelist_count") > self._pragma("page_count") // 4:
            for _ in range(min(self._pragma("freelist_count"), _SHRINK_AT_ONCE)):
                self._connection.execute("pragma incremental_vacuum(1)").fetchall()
            self.flush()
            return True
        if self._unflushed:
            self.flush()
        return False

    def flush(self) -> None:
        self._unflushed, size = 0, self._pragma("page_count") * _PAGE
        if size < _SMALL and not self.bytes:
            return
        self.bytes, failure = size, None
        try:
            self._file = self._file or self._move_to_a_file(size)
            _lengthen(self._file, size)
        except OSError as error:
            failure = error
        else:
            self._connection.execute("commit")
            self._connection.execute("begin")
        self._on_flush(failure)

    def close(self) -> None:
        self._connection.close()
        if self._file is not None:
            self._file.close()
        self._file, self.bytes = None, 0

    def _move_to_a_file(self, size: int) -> IO[bytes]:
        """Move the database to a file, which is unlinked at once. On an OSError it stays in memory."""
        with tempfile.NamedTemporaryFile(prefix="reenvio-backlog-") as named, ExitStack() as on_failure:
            file = on_failure.enter_context(Path(named.name).open("ab", buffering=0))
            try:
                connection = on_failure.enter_context(closing(_connect(named.name)))
            except sqlite3.OperationalError as error:
                raise OSError(errno.ENOSPC, str(error)) from None
            _lengthen(file, size)
            self._connection.execute("commit")
            self._connection.backup(connection)
            on_failure.pop_all()
        self._connection.close()
        self._connection, self._cursor = connection, connection.cursor()
        connection.execute("begin")
        return file

    def _pragma(self, name: str) -> int:
        return int(self.one(f"pragma {name}")[0])


def _connect(path: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None)
    try:
        connection.executescript(_SETTINGS)
    except sqlite3.OperationalError:
        connection.close()
        raise
    return connection


def _lengthen(file: IO[bytes], size: int) -> None:
    """Write zeros up to `size`, since a hole would reserve nothing. On an OSError the file keeps its length."""
    length = before = file.seek(0, SEEK_END)
    try:
        while length < size:
            length += file.write(bytes(min(size - length, _FLUSH_AFTER)))
    except OSError:
        file.truncate(before)
        raise
