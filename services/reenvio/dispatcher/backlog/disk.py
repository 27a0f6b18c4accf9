"""The room that one dispatcher's local copies may take, and whose held work fills it.

An index of the held attempts is always kept. Their bodies are kept only while there is room, since Kafka has them too.
"""

import errno
import math
import shutil
import tempfile
from collections import Counter, OrderedDict
from collections.abc import Callable

from reenvio.dispatcher.backlog.sqlite import TemporaryDatabase
from reenvio.dispatcher.destination import Destination

MAX_NAMED = 10  # accounts
MAX_LOADED_BYTES = 32 * 1024 * 1024
_MAX_SHARE = 1024 * 1024


class Disk:
    def __init__(self, budget: float = math.inf) -> None:
        self.limit = budget  # in bytes: the budget, or less if the disk has less
        self.used = 0
        self.held: Counter[str] = Counter()  # the bytes of each account's held attempts, wherever they are
        self.loaded = Loaded()
        self._budget = budget
        # Each maps to a function that empties it, or to None if Kafka cannot supply its contents again.
        self._databases: dict[TemporaryDatabase, Callable[[], None] | None] = {}

    def open(self, schema: str, discard: Callable[[], None] | None = None) -> TemporaryDatabase:
        database = TemporaryDatabase(schema, self._note_flush)
        self._databases[database] = discard
        return database

    def close(self, database: TemporaryDatabase) -> None:
        self.used -= database.bytes
        del self._databases[database]
        database.close()

    def count(self, account: str, size: int) -> None:
        """Note that an account's held attempts have grown by `size`, which may be negative."""
        self.held[account] += size
        if not self.held[account]:
            del self.held[account]

    def has_room_for(self, account: str) -> bool:
        """Tell whether the account holds less than is free, so that one account takes half of the room at most."""
        return self.held[account] <= self.limit - self.used

    def over_budget(self) -> dict[str, int]:
        """Return the bytes held by the largest accounts that are out of room, leaving out much smaller ones."""
        largest = self.held.most_common(MAX_NAMED)
        return {name: size for name, size in largest if not self.has_room_for(name) and 10 * size >= largest[0][1]}

    def tidy(self) -> bool:
        """Measure the free space, and shrink and flush the databases. Return whether any may shrink further."""
        self._measure()
        shrank = False
        for database in list(self._databases):
            if database in self._databases:  # tidying one may discard another
                shrank |= database.tidy()
        return shrank

    def _measure(self) -> None:
        try:
            free = shutil.disk_usage(tempfile.gettempdir()).free
        except OSError:  # there is no directory that can be written to
            free = 0
        self.limit = min(self._budget, self.used + free)

    def _note_flush(self, failure: OSError | None) -> None:
        self.used = sum(each.bytes for each in self._databases)
        if failure:
            if failure.errno in (errno.EDQUOT, errno.EFBIG):  # these limits last, and the free space does not show them
                self._budget = min(self._budget, self.used * 3 // 4)
            self._measure()
            self.limit = min(self.limit, self.used * 3 // 4)
        while self.used > self.limit:
            spare = [(each.bytes, discard) for each, discard in self._databases.items() if discard and each.bytes]
            if not spare:
                return
            max(spare, key=lambda each: each[0])[1]()


class Loaded:
    """The bodies that were last read back from Kafka, in memory until their attempts are taken."""

    def __init__(self) -> None:
        self.readers: set[Destination] = set()  # those that have needed it, and still have held work
        self._values: OrderedDict[bytes, bytes] = OrderedDict()
        self._bytes = 0
        self.get = self._values.get

    @property
    def share(self) -> int:
        """Return how many bytes to read ahead for one destination, so that they do not evict another's."""
        return min(MAX_LOADED_BYTES // (2 * len(self.readers) + 1), _MAX_SHARE)

    def add(self, key: bytes, value: bytes) -> None:
        self.remove(key)
        self._values[key] = value
        self._bytes += len(value)
        while self._bytes > MAX_LOADED_BYTES:
            self.remove(next(iter(self._values)))

    def remove(self, key: bytes) -> None:
        self._bytes -= len(self._values.pop(key, b""))
