"""Recognising an event that is published again, within a window of recent records."""

from bisect import bisect_right
from collections import defaultdict
from enum import Enum, auto
from hashlib import blake2b

from reenvio.model.events import InputEvent

WINDOW = 25_000  # records of one partition; a commit's metadata has room for one bit each
MAX_SPAN = 40 * WINDOW  # offsets; aborted transactions and compaction leave some without a record
MAX_REMEMBERED = 12 * WINDOW  # events, most of which were routed ahead of deferred records


class Seen(Enum):
    NEVER = auto()
    THE_SAME = auto()
    DIFFERENT = auto()  # with other data, or to be sent elsewhere


_NEVER = Seen.NEVER  # an enum's attributes are slow to look up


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
    """The first checksum that each name came with, in generations that each cover a range of offsets."""

    def __init__(self) -> None:
        self.generations = [_Checksums(), _Checksums()]

    def note(self, name: str, checksum: bytes, generation: int, also: "_FirstChecksums | None" = None) -> Seen:
        """Add a name to a generation, and say how it was seen there, in the one before, or anywhere in `also`."""
        key, own = blake2b(name.encode(), digest_size=12).digest(), self.generations[generation]
        first = own.get(key) or self.generations[generation - 1].get(key)
        if also and not first:
            first = next(filter(None, (each.get(key) for each in also.generations)), b"")
        own.add(key, first or checksum)
        return _NEVER if not first else Seen.THE_SAME if first == checksum else Seen.DIFFERENT


class RecentEvents:
    """The events that were routed from one partition, so that a record is compared with the WINDOW before it.

    An account's events must be noted in order. Different accounts' need not be, so deferred records are compared too.
    """

    def __init__(self, upgraded_at: int = 0) -> None:
        """Take the offset before which release 0.1.0 or 0.2.0 read the records."""
        self.upgraded_at = upgraded_at
        self.has_redriven = False  # records of the platform's topics, if this is a partition of `events`
        self._starts = [0]  # the first offset of each generation but the oldest
        self._read = 0  # records in the newest
        self._events, self._ids = _FirstChecksums(), _FirstChecksums()

    @property
    def is_full(self) -> bool:
        return sum(each.count for each in self._events.generations) > MAX_REMEMBERED

    def note(self, event: InputEvent, offset: int, also: "RecentEvents | None" = None) -> Seen:
        """Remember the event, and say how it was seen before, here or else in `also`."""
        codes = f"{event.charge_code or ''}\0{event.order_code or ''}\0{event.origin or ''}"
        # Python's hash differs between processes, and each works out its own from the records.
        checksum = (hash((event.data, event.postback_url, event.deliver)) & 0xFFFFFFFF).to_bytes(4)
        name = f"{event.id} {event.mode} {event.type} {codes}\0{event.account}"
        return self._events.note(name, checksum, bisect_right(self._starts, offset), also._events if also else None)

    def was_sent_before_upgrade(self, event: InputEvent, offset: int) -> bool:
        """Say whether an older release routed the record. Those routed only the first record with each id."""
        if offset >= self.upgraded_at:
            return False
        name = f"{event.id} {event.mode} {event.account}"
        return self._ids.note(name, b"seen", bisect_right(self._starts, offset)) is _NEVER

    def advance(self, read: int, head: int) -> None:
        """Note that so many more records were read, all before the offset `head`."""
        self._read += read
        if self._read >= WINDOW:
            self._starts.append(head)
            self._read = 0
            for each in (self._events, self._ids):
                each.generations.append(_Checksums())

    def forget_before(self, offset: int) -> None:
        """Forget what no record from `offset` on is compared with."""
        if (older := bisect_right(self._starts, offset) - 1) > 0:
            del self._starts[:older], self._events.generations[:older], self._ids.generations[:older]
