"""Telling an event that was published again from a new one."""

from collections.abc import Sequence

from reenvio.rules.events import Event
from reenvio.rules.offsets import Checkpoint, bitmap

WINDOW = 25_000  # records of one partition


class RecentEvents:
    """The events that one partition has lately had routed: the last WINDOW at least.

    Its checkpoint marks the records that they came in, so the next owner of the partition can read
    them again. A rejected record is never marked: that would drop an event which was never sent.
    """

    def __init__(self, start: Checkpoint) -> None:
        self.checkpoint = start
        self._newer: set[int] = set()
        self._older: set[int] = set()

    def is_new(self, event: Event) -> bool:
        """Remember the event, and say whether this is its first time."""
        key = hash((event.account, event.mode, event.id))
        known = key in self._newer or key in self._older
        if len(self._newer) >= WINDOW:
            self._older, self._newer = self._newer, set()
        self._newer.add(key)
        return not known

    def advance(self, routed: Sequence[int], position: int) -> None:
        """Move the checkpoint to `position`, marking the offsets that were routed on the way."""
        _, base, bits = self.checkpoint
        if routed:
            # A gap too long to be transaction markers means that the window has passed.
            if not bits or routed[0] - base > 40 * WINDOW:
                base, bits = routed[0], 0
            bits |= bitmap(routed, routed[0], routed[-1] + 1) << (routed[0] - base)
            # Dropping as many offsets as there are spare marks cannot drop too many marks.
            spare = max(0, bits.bit_count() - WINDOW, bits.bit_length() - 20 * WINDOW)
            base, bits = base + spare, bits >> spare
        self.checkpoint = Checkpoint(position, base, bits)
