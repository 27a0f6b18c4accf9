"""Telling an event that was published again from a new one."""

from collections import deque
from collections.abc import Collection, Sequence

from reenvio.rules.events import Event
from reenvio.rules.offsets import Checkpoint, all_but

WINDOW = 25_000  # records of one partition; a commit has room for one bit each
MAX_SPAN = 40 * WINDOW  # offsets, which aborted transactions and compaction leave without records


class RecentEvents:
    """The events that one partition has lately had routed: the last WINDOW at least.

    Its checkpoint marks the records that they came in, so the next owner of the partition can read
    them again. A rejected record is never marked: that would drop an event which was never sent.
    Offsets without a record are marked, or transaction markers would make a map too ragged to fit.
    """

    def __init__(self, offset: int) -> None:
        self.checkpoint = Checkpoint(offset, offset)
        self._window: deque[int] = deque(maxlen=WINDOW)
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

    def advance(self, read: Sequence[int], routed: Collection[int], position: int) -> None:
        """Move the checkpoint to `position`, past the offsets `read`. Those not `routed` were rejected."""
        reached, base, bits = self.checkpoint
        self._window.extend(read)
        oldest = max(self._window[0] if self._window else position, position - MAX_SPAN)
        first = max(reached, oldest)
        rejected = (offset for offset in set(read).difference(routed) if offset >= first)
        bits = bits >> (oldest - base) | all_but(rejected, first, position) << (first - oldest)
        self.checkpoint = Checkpoint(position, oldest, bits)
