"""Noticing that a destination has only failed for a while, and that it has recovered.

A run of failures is counted in memory, so it starts again in a new owner of the partition. That the seller has been
told is kept in `called-off`, so any owner reports the recovery.
"""

from collections import OrderedDict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from reenvio.dispatcher import seller_notices
from reenvio.dispatcher.destination import Destination
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.outages import NoticeStep, Outages
from reenvio.dispatcher.outcome import Outcome
from reenvio.model.accounts import Account
from reenvio.model.mail import Outage
from reenvio.model.records import AttemptFinished, CalledOff, Delivery, destination
from reenvio.model.times import DAY
from reenvio.model.types import ENDPOINT_FAILING, NOTICES, Millis

FEWEST_FAILURES = 3
MAX_RUNS = 1000  # for one account, since it can have any number of hosts. Its oldest run is forgotten
MAX_BROKEN_RUNS = 10_000
ENDPOINT_REMEMBERED, HOST_REMEMBERED = 30 * DAY, 7 * DAY  # as failing; if it still is then, the seller is told again

Steps = Sequence[NoticeStep | None]  # of one write; None waits for a round


@dataclass(slots=True)
class _Run:
    to: Destination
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
        self._outages = Outages(known, accounts)
        self._runs: dict[str, dict[str, _Run]] = {}  # by account and destination, oldest first; none has been reported
        self._broken_at = OrderedDict[str, Millis]()  # by destination: when a success last ended a run

    def note(self, to: Destination, delivery: Delivery, url: str, outcome: Outcome, now: Millis) -> Sequence[Steps]:
        """Count a POST. Return what to write if it ends a run of failures that the seller was told of."""
        subject = _subject(to)
        if outcome.error is None:
            if to.account in self._runs and self._forget(to):
                self._note_broken_run(to.name, now)
            ended = self._outages.end(to.name, delivery, url, now)
            if (until := self._known.lift(subject)) is None:
                return [ended] if ended else ()
            recovered = seller_notices.endpoint_recovered(delivery, url, until, now)
            return [ended or (), _then_told([recovered], CalledOff(subject, 0))]
        if delivery.event_type not in NOTICES and not self._known.is_called_off(subject, now):
            runs = self._runs.setdefault(to.account, {})
            before = runs.get(to.name)
            since, failures = (before.since, before.failures) if before else (now, 0)
            cause = Outcome(outcome.error, status_code=outcome.status_code)
            runs[to.name] = _Run(to, since, failures + 1, delivery, url, cause)
            if len(runs) > MAX_RUNS:
                del runs[next((each for each, run in runs.items() if not run.delivery.endpoint_id), next(iter(runs)))]
        return ()

    def note_death(self, last: AttemptFinished, now: Millis) -> Sequence[CalledOff | Outage]:
        """Return what to write before a dead delivery's notice. It is no outage if others succeeded meanwhile."""
        delivery = last.delivery
        name = destination(delivery, last.host).decode()
        is_alone = last.user_agent is None or self._broken_at.get(name, 0) > delivery.accepted_at
        if is_alone and not self._outages.is_marked(name, now):
            return ()
        run = self._runs.get(delivery.account, {}).get(name)
        since, cause = run.since if run else delivery.accepted_at, Outcome(last.error, status_code=last.status_code)
        return self._outages.mark(name, delivery, last.url, cause, since=since, at=now)

    def due(self, partitions: Collection[int], now: Millis) -> Iterator[Steps]:
        """Yield what to write for each run that has lasted long enough, and forget the runs of other partitions."""
        for run in [each for runs in self._runs.values() for each in runs.values()]:
            if run.to.partition not in partitions or now - run.since > ENDPOINT_REMEMBERED + self._failing_after:
                self._forget(run.to)
            elif self._is_due(run, now):
                self._forget(run.to)
                if self._is_worth_telling(run.delivery, now):
                    yield self._failing(run, now)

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

    def _failing(self, run: _Run, now: Millis) -> Steps:
        delivery, url = run.delivery, run.url
        told = CalledOff(_subject(run.to), now + (ENDPOINT_REMEMBERED if delivery.endpoint_id else HOST_REMEMBERED))
        self._known.call_off(told)
        outage = self._outages.mark(run.to.name, delivery, url, run.outcome, since=run.since, at=now)
        notice = seller_notices.endpoint_failing(delivery, url, run.since, run.failures, run.outcome, now)
        return _then_told([None, *outage, notice], told)  # an outage's mark is always the second step

    def _note_broken_run(self, name: str, now: Millis) -> None:
        self._broken_at[name] = now
        self._broken_at.move_to_end(name)
        if len(self._broken_at) > MAX_BROKEN_RUNS:
            self._broken_at.popitem(last=False)

    def _forget(self, to: Destination) -> _Run | None:
        runs = self._runs.get(to.account, {})
        if (run := runs.pop(to.name, None)) and not runs:
            del self._runs[to.account]
        return run


def _then_told(steps: Steps, told: CalledOff) -> Steps:
    """End a write with `told`, always as its fifth step, so that a later write's cannot overtake an earlier one's."""
    return [*steps, *[None] * (4 - len(steps)), told]


def _subject(destination: Destination) -> str:
    return f"failing {destination.name}"
