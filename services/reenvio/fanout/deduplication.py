"""Recognising an event that is published again, within a window of recent records."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import Enum, auto
from hashlib import blake2b

from reenvio.kafka.offsets import Checkpoint, all_but
from reenvio.model.events import InputEvent

WINDOW = 25_000  # records of one partition; a commit's metadata has room for one bit each
MAX_SPAN = 40 * WINDOW  # offsets; aborted transactions and compaction leave some without a record


class Seen(Enum):
    NEVER = auto()
    THE_SAME = auto()
    DIFFERENT = auto()  # with other data, or to be sent elsewhere


class _Checksums:
    """A map from digests to 4-byte checksums in an eighth of a dict's memory: one bytearray for each first byte."""

    def __init__(self) -> None:
        self.count = 0
        self._joined: defaultdict[int, bytearray] = defaultdict(bytearray)

    def add(self, digest: bytes, checksum: bytes) -> None:
        self._joined[digest[0]] += digest + checksum
        self.count += 1

    def get(self, digest: bytes) -> bytes:
        """Return a digest's checksum, or empty bytes if it is unknown."""
        joined = self._joined[digest[0]]
        at = joined.find(digest)
        return b"" if at < 0 else bytes(joined[at + len(digest) : at + len(digest) + 4])


class _FirstChecksums:
    """The first checksum that each name came with, for the last WINDOW names at least."""

    def __init__(self) -> None:
        self._newer, self._older = _Checksums(), _Checksums()

    def note(self, name: str, checksum: bytes, also: "_FirstChecksums | None" = None) -> Seen:
        key = blake2b(name.encode(), digest_size=12).digest()
        first = self._newer.get(key) or self._older.get(key)
        if also and not first:
            first = also._newer.get(key) or also._older.get(key)
        if self._newer.count >= WINDOW:
            self._older, self._newer = self._newer, _Checksums()
        self._newer.add(key, first or checksum)
        return Seen.NEVER if not first else Seen.THE_SAME if first == checksum else Seen.DIFFERENT


class RecentEvents:
    """The events that were recently routed from one partition: at least the last WINDOW.

    The checkpoint marks their offsets, so that the partition's next owner can read them again. A rejected or
    skipped record is never marked, or its event would be dropped as a repeat although it was never sent. Offsets
    without a record are marked, because the gaps of transaction markers would keep the bitmap from compressing.
    """

    def __init__(self, offset: int, upgraded_at: int = 0) -> None:
        """Start at `offset`. The records before the offset `upgraded_at` were read by release 0.1.0 or 0.2.0."""
        self.checkpoint = Checkpoint(offset, offset)
        self.upgraded_at = upgraded_at
        self.has_redriven = False  # records of the platform's topics, if this is a partition of `events`
        self._is_ahead = False  # of the checkpoint
        self._window = array("q")
        self._events, self._ids = _FirstChecksums(), _FirstChecksums()

    def is_at(self, checkpoint: Checkpoint | None) -> bool:
        """Tell whether the window is at this checkpoint, and no event has been noted since."""
        return checkpoint == self.checkpoint and not self._is_ahead

    def note(self, event: InputEvent, also: "RecentEvents | None" = None) -> Seen:
        """Remember the event, and say how it was seen before, here or else in `also`."""
        self._is_ahead = True
        codes = f"{event.charge_code or ''}\0{event.order_code or ''}\0{event.origin or ''}"
        # Python's hash differs between processes, and each works out its own from the records.
        checksum = (hash((event.data, event.postback_url, event.deliver)) & 0xFFFFFFFF).to_bytes(4)
        name = f"{event.id} {event.mode} {event.type} {codes}\0{event.account}"
        return self._events.note(name, checksum, also._events if also else None)

    def was_sent_before_upgrade(self, event: InputEvent, offset: int) -> bool:
        """Say whether an older release routed the record. Those routed only the first record with each id."""
        if offset >= self.upgraded_at:
            return False
        return self._ids.note(f"{event.id} {event.mode} {event.account}", b"seen") is Seen.NEVER

    def advance(self, read: Sequence[int], routed: Collection[int], position: int) -> None:
        """Move the checkpoint to `position`, past the offsets `read`. Those not `routed` were rejected or skipped."""
        reached, base, bits = self.checkpoint
        self._window.extend(read)
        del self._window[:-WINDOW]
        oldest = max(self._window[0] if self._window else position, position - MAX_SPAN)
        first = max(reached, oldest)
        rejected = (offset for offset in set(read).difference(routed) if offset >= first)
        bits = bits >> (oldest - base) | all_but(rejected, first, position) << (first - oldest)
        self.checkpoint, self._is_ahead = Checkpoint(position, oldest, bits), False
