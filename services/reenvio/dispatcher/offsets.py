"""Which of the dispatcher's records are done, across rebalances.

A POST may outlive the assignment in which it began. If its partition comes back to this process, the record is
fetched again, and must not be started a second time.
"""

from collections.abc import Iterable

from reenvio.dispatcher.job import Place
from reenvio.kafka.offsets import Checkpoint, OffsetTracker

_Partition = tuple[str, int]


class Progress:
    def __init__(self) -> None:
        self._trackers: dict[_Partition, OffsetTracker] = {}
        self._claimed: set[Place] = set()

    def resume(self, commits: Iterable[tuple[_Partition, Checkpoint]]) -> None:
        """Start an assignment. What this process finished after a partition's last commit stays done."""
        for partition, start in commits:
            self._trackers[partition] = OffsetTracker(start, self._trackers.get(partition))

    def checkpoint(self, partition: _Partition) -> Checkpoint:
        return self._trackers[partition].checkpoint()

    def begin(self, place: Place) -> bool:
        """Note a fetched record. Return False if it is done, or still in progress from an earlier assignment."""
        partition, offset = place
        return self._trackers[partition].begin(offset) and place not in self._claimed

    def claim(self, place: Place) -> None:
        """Note that the record will be finished or released, whatever happens to the assignment."""
        self._claimed.add(place)

    def release(self, place: Place) -> None:
        """Leave the record undone, for the partition's next owner."""
        self._claimed.discard(place)

    def finish(self, place: Place) -> None:
        partition, offset = place
        self._claimed.discard(place)
        self._trackers[partition].finish(offset)

    def is_unfinished(self, place: Place) -> bool:
        """Tell whether a record is not yet done, by this process or by another owner of its partition."""
        partition, offset = place
        return self._trackers[partition].is_unfinished(offset)
