"""The retries that wait in the scheduler's memory, and each account's share of it."""

from heapq import heappop, heappush
from typing import NamedTuple

from reenvio.model.times import SECOND
from reenvio.model.types import Millis

MAX_BYTES = 48 * 1024 * 1024
SOON = 10 * SECOND
# An account's first few retries are kept however long they wait, so they are never read again behind another's many.
FEW_BYTES = 32 * 1024
_OVERHEAD = 500  # bytes for a record, besides its key and value


class Waiting(NamedTuple):
    """A record of a delay tier."""

    release_at: Millis
    partition: tuple[str, int]
    offset: int
    written_at: Millis
    due: Millis
    account: str
    key: bytes
    value: bytes

    @property
    def size(self) -> int:
        return _OVERHEAD + len(self.key) + len(self.value)


class Memory:
    def __init__(self) -> None:
        self._free = MAX_BYTES
        self._used: dict[str, int] = {}  # by account
        self._waiting: list[Waiting] = []  # a heap

    def keep(self, record: Waiting, now: Millis) -> bool:
        """Keep a record if it may wait here. No account gets over half of what the others leave free."""
        size = record.size
        used, free = self._used.get(record.account, 0) + size, self._free - size
        has_room = used <= free if record.release_at <= now + SOON else used <= FEW_BYTES and free >= MAX_BYTES // 2
        if has_room:
            self._used[record.account], self._free = used, free
            heappush(self._waiting, record)
        return has_room

    @property
    def next_release(self) -> Millis | None:
        return self._waiting[0].release_at if self._waiting else None

    def release(self, now: Millis) -> list[Waiting]:
        released = []
        while self._waiting and self._waiting[0].release_at <= now:
            released.append(record := heappop(self._waiting))
            self._free += (size := record.size)
            if left := self._used.pop(record.account) - size:
                self._used[record.account] = left
        return released
