"""Which records have left one partition of a delay tier."""

from reenvio.kafka.offsets import Checkpoint


class DoneOffsets:
    """A bit for each offset. An `OffsetTracker` has an entry for each unfinished one, and millions may be waiting."""

    def __init__(self, start: Checkpoint) -> None:
        shift = start.offset - start.base
        self._start_at(start.offset, start.bits >> shift if shift >= 0 else start.bits << -shift)

    def _start_at(self, offset: int, bits: int) -> None:
        """Keep only the marks past the first offset that is not done."""
        skipped = _trailing_ones(bits)
        self._base, bits = offset + skipped, bits >> skipped
        self._bits = bytearray(bits.to_bytes((bits.bit_length() + 7) // 8, "little"))
        self._checkpoint, self._has_changed = Checkpoint(self._base, self._base, bits), False

    def __contains__(self, offset: int) -> bool:
        index, bit = divmod(offset - self._base, 8)
        return index < 0 or (index < len(self._bits) and bool(self._bits[index] >> bit & 1))

    def add(self, offset: int) -> None:
        index, bit = divmod(offset - self._base, 8)
        if index >= len(self._bits):
            self._bits += bytes(index + 1 - len(self._bits))
        if index >= 0:
            self._bits[index] |= 1 << bit
            self._has_changed = True

    def first_missing(self, start: int) -> int:
        """Return the first offset from `start` on that is not done."""
        start = max(start, self._base)
        return start + _trailing_ones(int.from_bytes(self._bits, "little") >> (start - self._base))

    def checkpoint(self) -> Checkpoint:
        if self._has_changed:
            self._start_at(self._base, int.from_bytes(self._bits, "little"))
        return self._checkpoint


def _trailing_ones(bits: int) -> int:
    return (bits ^ (bits + 1)).bit_length() - 1
