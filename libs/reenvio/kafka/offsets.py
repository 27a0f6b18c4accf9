"""Tracking which records of a partition are done, and encoding that set for a commit."""

import zlib
from base64 import b85decode, b85encode
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MAX_METADATA = 4096  # the broker's offset.metadata.max.bytes


class Checkpoint(NamedTuple):
    """What a group commits for a partition: where to resume, and a set of offsets near it."""

    offset: int
    base: int = 0
    bits: int = 0  # bit n stands for offset base + n
    passed: int = 0  # bit n stands for `offset` + n: a record that is done, and yet not marked

    @property
    def end(self) -> int:
        """Return the offset after the last record that is known to be done."""
        return max(self.base + self.bits.bit_length() if self.bits else 0, self.offset + self.passed.bit_length())

    def marked(self) -> Iterator[int]:
        return (self.base + n for n, bit in enumerate(reversed(f"{self.bits:b}")) if bit == "1")

    def packed(self) -> bytes:
        """Encode all but `offset`."""
        if not (self.bits or self.passed):
            return b""
        bitmaps = (self.bits, self.passed) if self.passed else (self.bits,)
        streams = (zlib.compress(each.to_bytes((each.bit_length() + 7) // 8, "little"), 1) for each in bitmaps)
        return b"1:%d:%b" % (self.base, b"".join(streams))

    def metadata(self) -> str | None:
        """Encode the same as text for a commit, or return None if that would be too long."""
        *head, streams = self.packed().split(b":", 2)
        fits = len(streams) * 5 // 4 + 30 <= MAX_METADATA
        return b":".join((*head, b85encode(streams))).decode() if fits else None

    @classmethod
    def unpack(cls, offset: int, packed: bytes) -> "Checkpoint":
        """Decode what `packed` returned. Anything else marks nothing."""
        try:
            version, base, streams = packed.split(b":", 2)
            first = zlib.decompressobj()
            bits = int.from_bytes(first.decompress(streams), "little")
            passed = int.from_bytes(zlib.decompress(first.unused_data), "little") if first.unused_data else 0
            return cls(offset, int(base), bits, passed) if version == b"1" and first.eof else cls(offset)
        except (ValueError, zlib.error):
            return cls(offset)

    @classmethod
    def read(cls, offset: int, metadata: str | None) -> "Checkpoint":
        """Decode a commit. Metadata in any other format, as after a reset by hand, marks nothing."""
        try:
            version, base, streams = (metadata or "").encode().split(b":")
            return cls.unpack(offset, b":".join((version, base, b85decode(streams))))
        except ValueError:
            return cls(offset)


def bitmap(offsets: Iterable[int], base: int, end: int) -> int:
    """Return a checkpoint's bits for these offsets, which must all lie from `base` up to `end`."""
    packed = bytearray((end - base + 7) // 8)
    for offset in offsets:
        packed[(offset - base) >> 3] |= 1 << ((offset - base) & 7)
    return int.from_bytes(packed, "little")


def all_but(offsets: Iterable[int], base: int, end: int) -> int:
    """Return a checkpoint's bits for every offset from `base` up to `end` except these."""
    return ((1 << (end - base)) - 1) ^ bitmap(offsets, base, end)


class OffsetTracker:
    """One partition's records, which are begun in order and finished in any order.

    Its checkpoint resumes at the lowest unfinished offset and marks the later ones that are done.
    """

    def __init__(self, start: Checkpoint, earlier: "OffsetTracker | None" = None) -> None:
        """Resume at `start`. `earlier` is this process's tracker from when it last owned the partition."""
        self._next = start.offset
        self._open: dict[int, None] = {}  # in rising order
        self._done_ahead = set(start.marked())
        if earlier is not None:  # it knows of records that finished after its last commit
            known = earlier.checkpoint()
            self._done_ahead.update(range(start.offset, known.offset), known.marked())

    def begin(self, offset: int) -> bool:
        """Note the next record. Return False if it is done already."""
        self._next = offset + 1
        if offset in self._done_ahead:
            self._done_ahead.remove(offset)
            return False
        self._open[offset] = None
        return True

    def finish(self, offset: int) -> None:
        if offset >= self._next:  # begun under an earlier tracker
            self._done_ahead.add(offset)
        self._open.pop(offset, None)

    def is_unfinished(self, offset: int) -> bool:
        return offset in self._open or (offset >= self._next and offset not in self._done_ahead)

    def checkpoint(self) -> Checkpoint:
        low = next(iter(self._open), self._next)
        bits = all_but(self._open, low, self._next)
        # A marked offset may hold no record. `begin` never removes such a mark, so it is dropped here.
        self._done_ahead = {offset for offset in self._done_ahead if offset >= self._next}
        if self._done_ahead:
            bits |= bitmap(self._done_ahead, low, max(self._done_ahead) + 1)
        return Checkpoint(low, low, bits)
