"""The queue in memory of a parent's endpoint, at which the children take turns."""

from collections import OrderedDict, deque
from collections.abc import Iterable
from typing import Literal

from reenvio.dispatcher.job import Job

QueuedJob = tuple[float, Job]  # with the time at which it was queued


class ChildTurns:
    """It has the methods of a `deque` that a destination uses. Each child's jobs keep their order."""

    __slots__ = ("_by_child", "_length")

    def __init__(self) -> None:
        # The child whose turn is next is first. No child's queue is empty.
        self._by_child: OrderedDict[str | None, deque[QueuedJob]] = OrderedDict()
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, first: Literal[0]) -> QueuedJob:
        return next(iter(self._by_child.values()))[first]

    def append(self, entry: QueuedJob) -> None:
        self._jobs_of(entry[1].attempt.delivery.child).append(entry)
        self._length += 1

    def extendleft(self, entries: Iterable[QueuedJob]) -> None:
        """Put each in front of its own child's jobs. The child keeps its place among the others."""
        for entry in entries:
            self._jobs_of(entry[1].attempt.delivery.child).appendleft(entry)
            self._length += 1

    def popleft(self) -> QueuedJob:
        child, jobs = self._by_child.popitem(last=False)
        entry = jobs.popleft()
        if jobs:
            self._by_child[child] = jobs
        self._length -= 1
        return entry

    def _jobs_of(self, child: str | None) -> deque[QueuedJob]:
        return self._by_child.get(child) or self._by_child.setdefault(child, deque())
