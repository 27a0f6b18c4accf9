"""Noticing that a destination has only failed for a while, and that it has recovered.

A run of failures is counted in memory, so it starts again in a new owner of the partition. That the seller has been
told is kept in `called-off`, so any owner reports the recovery.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from reenvio.dispatcher import seller_notices
from reenvio.dispatcher.destination import Destination
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.outcome import Outcome
from reenvio.model.accounts import Account
from reenvio.model.events import Publication
from reenvio.model.records import CalledOff, Delivery
from reenvio.model.times import DAY
from reenvio.model.types import ENDPOINT_FAILING, NOTICES, Millis

FEWEST_FAILURES = 3
MAX_RUNS = 1000  # for one account, since it can have any number of hosts. Its oldest run is forgotten
ENDPOINT_REMEMBERED, HOST_REMEMBERED = 30 * DAY, 7 * DAY  # as failing; if it still is then, the seller is told again

_Notice = tuple[Publication, CalledOff]


@dataclass(slots=True)
class _Run:
    since: Millis
    failures: int
    delivery: Delivery  # these three are of the latest failure
    url: str
    outcome: Outcome


class FailingDestinations:
    def __init__(self, known: KnownDeliveries, accounts: Mapping[str, Account], failing_after: Millis) -> None:
        self._known = known
        self._accounts = accounts
        self._failing_after = failing_after
        self._runs: dict[str, dict[Destination, _Run]] = {}  # by account, oldest first; none has been reported

    def note(self, to: Destination, delivery: Delivery, url: str, outcome: Outcome, now: Millis) -> _Notice | None:
        """Count a POST. Return a recovery notice if it ends a run of failures that the seller was told of."""
        subject = _subject(to)
        if outcome.error is None:
            if to.account in self._runs:
                self._forget(to)
            if (until := self._known.lift(subject)) is None:
                return None
            return seller_notices.endpoint_recovered(delivery, url, until), CalledOff(subject, 0)
        if delivery.event_type not in NOTICES and not self._known.is_called_off(subject, now):
            runs = self._runs.setdefault(to.account, {})
            before = runs.get(to)
            since, failures = (before.since, before.failures) if before else (now, 0)
            runs[to] = _Run(since, failures + 1, delivery, url, Outcome(outcome.error, status_code=outcome.status_code))
            if len(runs) > MAX_RUNS:
                del runs[next((each for each, run in runs.items() if not run.delivery.endpoint_id), next(iter(runs)))]
        return None

    def due(self, partitions: Collection[int], now: Millis) -> Iterator[_Notice]:
        """Yield a notice for each run that has lasted long enough, and forget the runs of other partitions."""
        for to, run in [each for runs in self._runs.values() for each in runs.items()]:
            if to.partition not in partitions or now - run.since > ENDPOINT_REMEMBERED + self._failing_after:
                self._forget(to)
            elif self._is_due(run, now):
                self._forget(to)
                if self._is_worth_telling(run.delivery, now):
                    yield self._failing(to, run, now)

    def has_due(self, moment: Millis) -> bool:
        """Tell whether a run will have lasted long enough by `moment`, even with no further failure."""
        return any(self._is_due(run, moment) for runs in self._runs.values() for run in runs.values())

    def _is_due(self, run: _Run, moment: Millis) -> bool:
        return run.failures >= FEWEST_FAILURES and moment - run.since >= self._failing_after

    def _is_worth_telling(self, to: Delivery, now: Millis) -> bool:
        if (account := self._accounts.get(to.account)) is None or account.closed_at:
            return False
        if to.endpoint_id is None:
            return self._known.count_postback_notice(to.account, ENDPOINT_FAILING, now)
        endpoint = account.endpoint(to.mode, to.endpoint_id)
        return endpoint is not None and endpoint.enabled

    def _failing(self, to: Destination, run: _Run, now: Millis) -> _Notice:
        told = CalledOff(_subject(to), now + (ENDPOINT_REMEMBERED if run.delivery.endpoint_id else HOST_REMEMBERED))
        self._known.call_off(told)
        return seller_notices.endpoint_failing(run.delivery, run.url, run.since, run.failures, run.outcome), told

    def _forget(self, to: Destination) -> None:
        if (runs := self._runs.get(to.account)) and runs.pop(to, None) and not runs:
            del self._runs[to.account]


def _subject(destination: Destination) -> str:
    return f"failing {destination.name}"
