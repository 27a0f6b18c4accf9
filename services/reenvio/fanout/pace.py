"""Under load the fan-out pauses between batches. Each batch costs it and the broker a write for every partition."""

BUSY_RATE = 1000  # records a second
PAUSE = 0.08  # seconds
_MEASURED_OVER = 0.5  # seconds
_LARGE = 500  # records in a batch, which a pause would make no cheaper


class Pace:
    def __init__(self) -> None:
        self._since, self._count = float("-inf"), 0
        self._is_busy = False

    def pause_after(self, records: int, moment: float) -> float:
        """Return the seconds to pause after a batch of that many records. `moment` is on a monotonic clock."""
        self._count += records
        if (elapsed := moment - self._since) >= _MEASURED_OVER:
            self._is_busy = self._count / elapsed > BUSY_RATE
            self._since, self._count = moment, 0
        return PAUSE if self._is_busy and 0 < records < _LARGE else 0
