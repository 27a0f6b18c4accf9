"""Recognising an event that is published again, within a window of recent records."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from hashlib import blake2b

from reenvio.kafka.offsets import Checkpoint, all_but
from reenvio.model.events import Event

WINDOW = 25_000  # records of one partition; a commit's metadata has room for one bit each
MAX_SPAN = 40 * WINDOW  # offsets; aborted transactions and compaction leave some without a record


class _Digests:
    """A set in an eighth of the memory of a `set`. Digests with the same first byte are concatenated and searched."""

    def __init__(self) -> None:
        self.count = 0
        self._joined: defaultdict[int, bytearray] = defaultdict(bytearray)

    def add(self, digest: bytes) -> None:
        self._joined[digest[0]] += digest
        self.count += 1

    def __contains__(self, digest: bytes) -> bool:
        return digest in self._joined[digest[0]]


class RecentEvents:
    """The events that were recently routed from one partition: at least the last WINDOW.

    The checkpoint marks their offsets, so that the partition's next owner can read them again. A rejected
    record is never marked, or its event would be dropped as a repeat although it was never sent. Offsets
    without a record are marked, because the gaps of transaction markers would keep the bitmap from compressing.
    """

    def __init__(self, offset: int) -> None:
        self.checkpoint = Checkpoint(offset, offset)
        self._window = array("q")
        self._newer, self._older = _Digests(), _Digests()

    def is_new(self, event: Event) -> bool:
        """Remember the event, and say whether this is its first time."""
        key = blake2b(f"{event.id} {event.mode} {event.account}".encode(), digest_size=12).digest()
        known = key in self._newer or key in self._older
        if self._newer.count >= WINDOW:
            self._older, self._newer = self._newer, _Digests()
        self._newer.add(key)
        return not known

    def advance(self, read: Sequence[int], routed: Collection[int], position: int) -> None:
        """Move the checkpoint to `position`, past the offsets `read`. Those not `routed` were rejected."""
        reached, base, bits = self.checkpoint
        self._window.extend(read)
        del self._window[:-WINDOW]
        oldest = max(self._window[0] if self._window else position, position - MAX_SPAN)
        first = max(reached, oldest)
        rejected = (offset for offset in set(read).difference(routed) if offset >= first)
        bits = bits >> (oldest - base) | all_but(rejected, first, position) << (first - oldest)
        self.checkpoint = Checkpoint(position, oldest, bits)
