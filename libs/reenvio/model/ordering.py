"""The order of one charge's events: by offset within an input partition, and by publishing time between partitions.

A charge is in two partitions when its key has moved because partitions were added, or when two producers publish it.
"""

import heapq
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from reenvio.model.types import BY_ID_ALONE, Millis

_OFFSETS = 2**44  # of one partition
_INPUTS = 2**18 - 1  # so that a sequence fits `records.Int64`


class Turn(NamedTuple):
    """An event's place among those of its charge."""

    sequence: int  # see `sequence_of`
    published_at: Millis

    @property
    def input(self) -> int:
        return self.sequence // _OFFSETS

    @property
    def last_of_input(self) -> int:
        """Return the highest sequence that the event's input partition can have."""
        return self.sequence | (_OFFSETS - 1)


@lru_cache(maxsize=4096)
def input_of(topic: str, partition: int, is_redriven: bool = False, is_own: bool = False) -> int:
    """Number a run of records whose offsets can be compared.

    A redriven record follows records that were published after it, and Reenvio's own are not keyed as the producer's.
    """
    return zlib.crc32(f"{topic} {partition} {is_redriven}{' own' * is_own}".encode())


def sequence_of(variant: int, input: int, offset: int) -> int:
    """Join an event's partition and offset in one number. Releases up to 0.2.0 used the offset alone."""
    return offset if variant == BY_ID_ALONE else (1 + input % _INPUTS) * _OFFSETS + offset


def first_of(turns: Iterable[Turn]) -> Turn:
    """Return what `in_order` begins with. Only the first event of each partition matters."""
    return min({turn.input: turn for turn in sorted(turns, reverse=True)}.values(), key=_between_inputs)


def in_order(turns: Iterable[Turn]) -> Iterator[Turn]:
    runs = [list(run) for _, run in groupby(sorted(turns), lambda turn: turn.input)]
    return heapq.merge(*runs, key=_between_inputs)


def _between_inputs(turn: Turn) -> tuple[bool, Millis, int]:
    """Return the sort key between partitions. Events that releases up to 0.2.0 accepted come first."""
    return turn.input > 0, turn.published_at, turn.sequence
