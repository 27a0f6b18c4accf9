"""The job that sends the events which an account's window passed over, after it was moved with `send_missed`.

Each is routed again as the fan-out would have, so it is retried like any other. Its new fact replaces the one that
says it was passed over, which is why it is sent once, and why the job needs no stored position.

A child's event that was outside its own window has no copy, so it is also routed to the parent.
"""

from collections.abc import Sequence
from functools import partial

import structlog
from msgspec.structs import replace

from reenvio.controls.rules import Rules
from reenvio.controls.stopping import subject_of_event
from reenvio.directory.directory import Directory
from reenvio.history.rows import EventKey, StoredEvent, WholeEvent
from reenvio.history.session import History, Session
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model.accounts import Account, Endpoint, Missed
from reenvio.model.deliveries import choose_endpoints, first_attempt, recipients
from reenvio.model.encoding import encode
from reenvio.model.marketplaces import copy_for
from reenvio.model.ordering import Turn, in_order, sequence_of
from reenvio.model.records import EventAccepted, destination
from reenvio.model.times import DAY, HOUR, SECOND
from reenvio.model.topics import Outgoing
from reenvio.model.types import MODES, PASSED_OVER, Millis, Scope
from reenvio.query.operations.history.caught_up import require_projected, until_projected
from reenvio.query.operations.recovery.requests import bulk_unless_ordered, record
from reenvio.runtime.clock import now
from reenvio.runtime.jobs import BackgroundJob, Part
from reenvio.runtime.settings import Settings

log = structlog.get_logger()

PAGE = 50  # events, each of which may go to 100 endpoints
WATCHED_FOR = 8 * DAY  # longer than a role may be down
_MOST_STARTED = 200  # searches in one step

_Routed = tuple[EventAccepted, list[Endpoint]]


class MissedEvents:
    def __init__(self, settings: Settings, kafka: Kafka, directory: Directory, rules: Rules, history: History) -> None:
        self.job = BackgroundJob("missed events", 0.5, self._start_searches)
        self._deliver_from = settings.delivers_from()
        self._kafka = kafka
        self._directory = directory
        self._rules = rules
        self._history = history
        self._projected: Offsets = {}  # Postgres must have reached these, or it may show an event that was sent since
        # These two by a Missed's id.
        self._next_search_at: dict[str, Millis] = {}
        self._reached: dict[str, Millis] = {}  # the publishing time that a search goes on from

    async def _start_searches(self) -> list[Part]:
        moment = now()
        due = [
            Part(missed.id, partial(self._send_page, account_id, missed), group=account_id)
            for account_id, of_account in self._directory.accounts.by_id.missed.items()
            for missed in of_account
            if moment - missed.created_at < WATCHED_FOR and self._next_search_at.get(missed.id, 0) <= moment
        ]
        if due:
            async with self._history.session() as session:
                self._projected = await until_projected(session, self._kafka)
        return due[-_MOST_STARTED:]

    async def _send_page(self, account_id: str, missed: Missed) -> bool:
        """Send one page, and return whether there may be another."""
        async with self._history.session() as session:
            since = self._reached.get(missed.id, missed.since)
            found = await session.events.passed_over(account_id, missed, since=since, limit=PAGE)
        if not found:
            # A slow fan-out may still write an event that it routed before the change, so search again, ever later.
            self._next_search_at[missed.id] = now() + min(max(now() - missed.created_at, SECOND), HOUR)
            self._reached.pop(missed.id, None)
            return False
        rank = {turn: number for number, turn in enumerate(in_order(map(_turn, found)))}
        ordered = sorted(found, key=lambda each: rank[_turn(each)])
        for start in range(0, len(ordered), PAGE):
            await self._send(account_id, ordered[start : start + PAGE])
        self._reached[missed.id] = found[-1].published_at + 1
        return True

    async def _send(self, account_id: str, found: Sequence[StoredEvent]) -> None:
        async with self._history.transaction() as session:
            of_children = {Scope(each.child, each.scope.mode) for each in found if each.child}
            for scope in sorted({Scope(account_id, mode) for mode in MODES} | of_children):
                await session.lock(scope)
            await require_projected(session, self._kafka, self._projected)
            # Read under the lock, since another projector may just have sent them.
            current = await session.events.with_bodies(keys := [each.key for each in found])
            account = self._directory.accounts.by_id[account_id]
            missed = [
                event
                for event in map(current.get, keys)
                if event and event.not_sent_reason in PASSED_OVER and not event.stop_reason
            ]
            routed = [each for event in missed for each in self._route(account, event)]
            facts = [fact for fact, _ in routed]
            facts = await _originals(session, [fact for fact in facts if fact.account == account_id]) + facts
            await record(self._kafka, session, facts, first=await self._untried(session, routed))
        log.info("missed events routed", account=account_id, events=len(missed))

    def _route(self, account: Account, event: WholeEvent) -> list[_Routed]:
        mode, has_postback = event.scope.mode, event.postback is not None
        endpoints, reason = choose_endpoints(
            account, mode, event.type, lambda: event.body, has_postback=has_postback, of_child=bool(event.child)
        )
        fact = replace(
            event.fact,
            accepted_at=max(now(), event.accepted_at + 1),
            directory_offset=self._directory.offset,
            endpoint_ids=tuple(each.id for each in endpoints),
            not_sent_reason=reason,
        )
        is_uncopied = event.not_sent_reason == "outside_window" and not event.child
        copy = self._copy(account, fact) if is_uncopied else None
        return [(fact, endpoints), copy] if copy else [(fact, endpoints)]

    def _copy(self, child: Account, event: EventAccepted) -> _Routed | None:
        parent = child.parent_at(event.published_at)
        copy = copy_for(self._directory.accounts.by_id[parent], event, self._deliver_from) if parent else None
        return copy if copy and not self._rules.stop_reason(subject_of_event(copy[0])) else None

    async def _untried(self, session: Session, routed: list[_Routed]) -> list[Outgoing]:
        """Return the first attempts, but for those that the operator's replay of too old events has made or queued."""
        accounts = self._directory.accounts.by_id
        attempts = [
            first_attempt(accounts[fact.account], target, fact)
            for fact, endpoints in routed
            for target in recipients(fact, endpoints)
        ]
        untried = await session.unsent.untried([attempt.delivery.code for attempt in attempts])
        return [
            Outgoing(
                bulk_unless_ordered(self._kafka.topics, accounts[each.delivery.account], each.delivery),
                destination(each.delivery, each.postback.host if each.postback else ""),
                encode(each),
            )
            for each in attempts
            if untried.get(each.delivery.code) is False
        ]


async def _originals(session: Session, routed: list[EventAccepted]) -> list[EventAccepted]:
    """Accept the children's events of these copies again, unchanged, since a body must not expire before its copy."""
    times = {
        EventKey(Scope(copy.child, copy.mode), copy.id, copy.child_digest): copy.accepted_at
        for copy in routed
        if copy.child and copy.child_digest is not None
    }
    found = await session.events.with_bodies(list(times)) if times else {}
    return [
        replace(event.fact, accepted_at=times[key])
        for key, event in found.items()
        if event.accepted_at < times[key] and not event.stop_reason
    ]


def _turn(event: StoredEvent) -> Turn:
    return Turn(sequence_of(event.variant, event.input, event.sequence), event.published_at)
