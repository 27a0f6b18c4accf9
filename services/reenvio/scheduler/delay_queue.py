"""The fetched records of one partition of a delay tier, ordered by when they leave the tier."""

from heapq import heappop, heappush
from typing import NamedTuple

from reenvio.kafka.offsets import Checkpoint, OffsetTracker
from reenvio.model.tiers import release_at
from reenvio.model.types import Millis


class Waiting(NamedTuple):
    release_at: Millis
    offset: int
    due: Millis
    key: bytes
    value: bytes


class DelayQueue:
    """One partition's waiting records. One that is due before the tier's wait is over leaves early, out of order."""

    def __init__(self, wait: Millis, start: Checkpoint) -> None:
        self.bytes = 0
        self._wait = wait
        self._waiting: list[Waiting] = []  # a heap
        self._offsets = OffsetTracker(start)

    def add(self, offset: int, key: bytes, value: bytes, *, written_at: Millis, due: Millis) -> None:
        """Add a record, unless an earlier owner of the partition has released it."""
        if self._offsets.begin(offset):
            heappush(self._waiting, Waiting(release_at(written_at, self._wait, due), offset, due, key, value))
            self.bytes += len(value)

    @property
    def next_release(self) -> Millis | None:
        return self._waiting[0].release_at if self._waiting else None

    def release(self, now: Millis) -> list[Waiting]:
        released = []
        while self._waiting and self._waiting[0].release_at <= now:
            released.append(record := heappop(self._waiting))
            self.bytes -= len(record.value)
            self._offsets.finish(record.offset)
        return released

    def checkpoint(self) -> Checkpoint:
        """Return the checkpoint. Commit it only after Kafka has every record that was released."""
        return self._offsets.checkpoint()
