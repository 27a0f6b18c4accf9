"""The size and age of the directory's changes that no snapshot holds yet."""

from collections import deque
from dataclasses import dataclass

from reenvio.model.types import Millis

_RUN_BYTES = 16 * 1024


@dataclass(slots=True)
class _Run:
    since: Millis
    end: int = 0  # the offset after it
    size: int = 0


class UnsavedChanges:
    """A count of unsaved changes, kept in runs so that it takes little memory. It may be one run too high."""

    def __init__(self) -> None:
        self.size = 0
        self._runs: deque[_Run] = deque()

    @property
    def since(self) -> Millis:
        """Return when the oldest unsaved change was written. There must be one."""
        return self._runs[0].since

    def add(self, offset: int, size: int, written_at: Millis) -> None:
        if not self._runs or self._runs[-1].size >= _RUN_BYTES:
            self._runs.append(_Run(written_at))
        self._runs[-1].end = offset + 1
        self._runs[-1].size += size
        self.size += size

    def saved_up_to(self, offset: int) -> None:
        while self._runs and self._runs[0].end <= offset:
            self.size -= self._runs.popleft().size
