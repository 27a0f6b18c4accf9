"""Choosing which input records to defer, so that a burst delays other sellers only by the time it takes to skip it.

Once a record is deferred, so are its account's later ones in that partition, until the fan-out has returned for them.
"""

from collections.abc import Callable, Iterable, Iterator

from reenvio.fanout.progress import InputProgress
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.shares import Shares
from reenvio.model.types import Millis

ROUND = 2000  # slots of output between two polls, beyond what is within the shares: about a tenth of a second's work
_LONGEST_WITHOUT_TURN = 250  # ms for which deferred records may get no turn


class Triage:
    def __init__(self, account_of: Callable[[KafkaRecord], str], shares: Shares) -> None:
        self.spare = ROUND  # slots that this round may still spend on records beyond their share
        self._account_of = account_of
        self._shares = shares
        self._now = self._earliest = self._caught_up_at = self._last_turn = 0

    def begin_round(self, fetched: int, unread: int, now: Millis, *, dispatchers_lag: bool = False) -> None:
        """Take the number of input records that were just fetched, and of those that have yet to be."""
        self.spare, self._now = 0 if dispatchers_lag else ROUND - fetched - unread, now
        self._earliest = self._caught_up_at  # catching up in this round says nothing about this round's records
        if not unread:
            self._caught_up_at = now

    def moment_of(self, record: KafkaRecord) -> Millis:
        """Return when a record counts against its share.

        That is its own time, so that events which built up while the fan-out was behind are not taken for a burst.
        But it cannot have been published before the fan-out last caught up, whatever its producer says.
        """
        return min(max(record.timestamp, self._earliest), self._now)

    def to_route(
        self, records: Iterable[KafkaRecord], progress: InputProgress, deferred: list[int]
    ) -> Iterator[KafkaRecord]:
        """Yield the records to route now, and add the others' offsets to `deferred`. Each pays for one attempt."""
        last_deferred = progress.last_deferred
        for record in records:
            account = self._account_of(record)
            if account in last_deferred or not (
                self._shares.spend(account, record.size, self.moment_of(record)) or self.spare > 0
            ):
                last_deferred[account] = record.offset
                deferred.append(record.offset)
            else:
                yield record

    def begin_deferred_turn(self, *, is_idle: bool) -> bool:
        """Return whether to route deferred records now. They get what is left of a round, and now and then more."""
        if self.spare <= 0 and not is_idle and 0 <= self._now - self._last_turn < _LONGEST_WITHOUT_TURN:
            return False
        self.spare, self._last_turn = ROUND if is_idle else max(self.spare, ROUND // 4), self._now
        return True
