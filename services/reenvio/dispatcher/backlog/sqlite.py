"""Opening a SQLite database for a local copy."""

import sqlite3

# The empty name gives a file in TMPDIR that is made only when the cache is full, and is gone when the process ends.
# Nothing has to survive a crash, so there is no journal and one transaction that is never committed.
_SETTINGS = """
pragma page_size = 8192;
pragma journal_mode = off;
pragma synchronous = off;
pragma cache_size = -2048;
pragma soft_heap_limit = 33554432;
"""


def open_temporary(schema: str) -> sqlite3.Connection:
    database = sqlite3.connect("", isolation_level=None)
    database.executescript(f"{_SETTINGS} {schema}")
    database.execute("begin")
    return database
