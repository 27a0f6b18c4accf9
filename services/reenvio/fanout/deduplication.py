"""Recognising an event that is published again, within a window of recent records."""

import zlib
from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import Enum, auto
from hashlib import blake2b

from reenvio.kafka.offsets import Checkpoint, all_but
from reenvio.model.events import Event

WINDOW = 25_000  # records of one partition; a commit's metadata has room for one bit each
MAX_SPAN = 40 * WINDOW  # offsets; aborted transactions and compaction leave some without a record


class Seen(Enum):
    NEVER = auto()
    THE_SAME = auto()
    DIFFERENT = auto()  # its id is known, with another type or other data


class _Checksums:
    """Four bytes by digest, in an eighth of a dict's memory. Those with one first byte are joined and searched."""

    def __init__(self) -> None:
        self.count = 0
        self._joined: defaultdict[int, bytearray] = defaultdict(bytearray)

    def add(self, digest: bytes, checksum: bytes) -> None:
        self._joined[digest[0]] += digest + checksum
        self.count += 1

    def get(self, digest: bytes) -> bytes:
        """Empty for an unknown digest."""
        joined = self._joined[digest[0]]
        at = joined.find(digest)
        return b"" if at < 0 else bytes(joined[at + len(digest) : at + len(digest) + 4])


class RecentEvents:
    """The events that were recently routed from one partition: at least the last WINDOW.

    The checkpoint marks their offsets, so that the partition's next owner can read them again. A rejected
    record is never marked, or its event would be dropped as a repeat although it was never sent. Offsets
    without a record are marked, because the gaps of transaction markers would keep the bitmap from compressing.
    """

    def __init__(self, offset: int) -> None:
        self.checkpoint = Checkpoint(offset, offset)
        self._is_ahead = False  # of the checkpoint
        self._window = array("q")
        self._newer, self._older = _Checksums(), _Checksums()

    def is_at(self, checkpoint: Checkpoint | None) -> bool:
        """False also if an event has been noted since that checkpoint."""
        return checkpoint == self.checkpoint and not self._is_ahead

    def note(self, event: Event) -> Seen:
        """Remember the event, and say how it was seen before."""
        self._is_ahead = True
        key = blake2b(f"{event.id} {event.mode} {event.account}".encode(), digest_size=12).digest()
        checksum = zlib.crc32(event.data, zlib.crc32(event.type.encode())).to_bytes(4)
        first = self._newer.get(key) or self._older.get(key)
        if self._newer.count >= WINDOW:
            self._older, self._newer = self._newer, _Checksums()
        self._newer.add(key, first or checksum)
        return Seen.NEVER if not first else Seen.THE_SAME if first == checksum else Seen.DIFFERENT

    def advance(self, read: Sequence[int], routed: Collection[int], position: int) -> None:
        """Move the checkpoint to `position`, past the offsets `read`. Those not `routed` were rejected."""
        reached, base, bits = self.checkpoint
        self._window.extend(read)
        del self._window[:-WINDOW]
        oldest = max(self._window[0] if self._window else position, position - MAX_SPAN)
        first = max(reached, oldest)
        rejected = (offset for offset in set(read).difference(routed) if offset >= first)
        bits = bits >> (oldest - base) | all_but(rejected, first, position) << (first - oldest)
        self.checkpoint, self._is_ahead = Checkpoint(position, oldest, bits), False
