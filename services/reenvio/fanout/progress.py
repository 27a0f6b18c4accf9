"""How far the fan-out has come in one input partition, in which some records may be deferred."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from reenvio.fanout.deduplication import MAX_SPAN, WINDOW
from reenvio.kafka.offsets import Checkpoint, bitmap

MAX_AHEAD = 4_000_000  # offsets between the first deferred record and the head; each takes a bit in every commit
_STEP = 500  # records


class InputProgress:
    """The state of each record before `head`: routed, passed over (rejected or skipped), or deferred.

    The checkpoint resumes at the first deferred record. It marks the routed ones from WINDOW records before that, so
    that the partition's next owner can recognise their repeats. A record that was passed over is never marked, or its
    event would be dropped as a repeat although it was never sent. Offsets without a record are marked, because the
    gaps of transaction markers would keep the bitmap from compressing.
    """

    def __init__(self, start: Checkpoint) -> None:
        if start.base > start.offset or start.bits >> (start.offset - start.base) & 1:
            start = Checkpoint(start.offset)  # an operator's tool has moved the offset back, and kept the metadata
        self.offset = start.offset  # of the first deferred record, or else the head
        self.base, self.head = start.base if start.bits else start.offset, start.end
        self.last_deferred: dict[str, int] = {}  # the offset of each account's last record that is still deferred
        behind = self.offset - self.base
        # In both, bit n stands for the offset base + n.
        self._passed = _ones(behind) & ~start.bits | start.passed << behind
        self._deferred = _ones(self.head - self.base) & ~start.bits & ~self._passed
        self._steps: list[int] = []  # the offset of every _STEP-th record
        self._read = 0

    @property
    def has_deferred(self) -> bool:
        return self.offset < self.head

    @property
    def checkpoint(self) -> Checkpoint:
        routed = _ones(self.head - self.base) ^ self._deferred ^ self._passed
        return Checkpoint(self.offset, self.base, routed, self._passed >> (self.offset - self.base))

    def are_deferred(self, offsets: Sequence[int]) -> list[bool]:
        """Tell for each of these rising offsets, none before `base`, whether its record is deferred."""
        return self._test(self._deferred, offsets)

    def are_routed_or_deferred(self, offsets: Sequence[int]) -> list[bool]:
        return self._test(~self._passed, offsets)

    def count(self, read: Sequence[int]) -> None:
        """Note the offsets of the next records, to know where the window begins."""
        self._steps += read[-self._read % _STEP :: _STEP]
        self._read += len(read)

    def advance_head(self, position: int, deferred: Sequence[int], passed: Sequence[int]) -> None:
        """Move the head. The records on the way were routed, apart from these."""
        if not self.has_deferred:
            self._move_to(deferred[0] if deferred else position)
        self.head = position
        self._deferred |= self._bits(deferred)
        self._passed |= self._bits(passed)

    def finish_before(self, position: int, passed: Sequence[int]) -> None:
        """Note that the deferred records before `position` have now been routed, apart from these."""
        self._passed |= self._bits(passed)
        left = self._deferred >> (position - self.base)
        self._deferred = left << (position - self.base)
        self._move_to(position + (left & -left).bit_length() - 1 if left else self.head)
        self.last_deferred = {account: last for account, last in self.last_deferred.items() if last >= self.offset}

    def _move_to(self, offset: int) -> None:
        if (older := bisect_right(self._steps, offset) - 1 - WINDOW // _STEP) > 0:
            del self._steps[:older]
        base = max(self.base, min(self._steps[0], offset) if self._steps else offset, offset - MAX_SPAN)
        self._deferred >>= base - self.base
        self._passed >>= base - self.base
        self.offset, self.base = offset, base

    def _bits(self, offsets: Iterable[int]) -> int:
        if not (kept := [offset for offset in offsets if offset >= self.base]):
            return 0
        return bitmap(kept, first := min(kept), max(kept) + 1) << (first - self.base)

    def _test(self, bits: int, offsets: Sequence[int]) -> list[bool]:
        if not offsets:
            return []
        first, span = offsets[0], offsets[-1] + 1 - offsets[0]
        near = (bits >> (first - self.base) & _ones(span)).to_bytes(span // 8 + 1, "little")
        return [near[(offset - first) >> 3] >> ((offset - first) & 7) & 1 == 1 for offset in offsets]


def _ones(count: int) -> int:
    return (1 << count) - 1
