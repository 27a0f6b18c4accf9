"""Tracking which records of a partition are done, and storing that set in a commit's metadata.

Forgetting that a record is done causes a repeat and never a loss, so a set that does not fit is truncated.
"""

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

    def marked(self) -> Iterator[int]:
        return (self.base + n for n, bit in enumerate(reversed(f"{self.bits:b}")) if bit == "1")

    def metadata(self) -> str:
        """Encode the marks as text that fits a commit, keeping those nearest to `offset`."""
        base, bits = self.base, self.bits
        while bits:
            packed = zlib.compress(bits.to_bytes((bits.bit_length() + 7) // 8, "little"))
            text = f"1:{base}:{b85encode(packed).decode()}"
            if len(text) <= MAX_METADATA:
                return text
            cut = bits.bit_length() // 4
            if base < self.offset:
                base, bits = base + cut, bits >> cut
            else:
                bits &= (1 << (bits.bit_length() - cut)) - 1
        return ""

    @classmethod
    def read(cls, offset: int, metadata: str | None) -> "Checkpoint":
        """Decode a commit. Metadata in any other format, as after a reset by hand, marks nothing."""
        try:
            version, base, packed = (metadata or "").split(":")
            bits = int.from_bytes(zlib.decompress(b85decode(packed)), "little")
            return cls(offset, int(base), bits) if version == "1" else cls(offset)
        except (ValueError, zlib.error):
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
