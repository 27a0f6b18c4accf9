"""The job that sends the events which an account's window passed over, after it was moved with `send_missed`.

Each is routed again as the fan-out would have, so it is retried like any other. Its new fact replaces the one that
says it was passed over, which is why it is sent once, and why the job needs no stored position.
"""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter

import structlog
from msgspec.structs import replace

from reenvio.directory.directory import Directory
from reenvio.history.rows import StoredEvent
from reenvio.history.session import History, Session
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model.accounts import Account, Missed
from reenvio.model.deliveries import choose_endpoints, first_attempt, recipients
from reenvio.model.encoding import encode
from reenvio.model.records import Attempt, EventAccepted, destination
from reenvio.model.times import DAY, HOUR, SECOND
from reenvio.model.topics import Outgoing
from reenvio.model.types import MODES, PASSED_OVER, Millis, Scope
from reenvio.query.operations.history.caught_up import require_projected, until_projected
from reenvio.query.operations.recovery.requests import bulk_unless_ordered, record
from reenvio.runtime.clock import now
from reenvio.runtime.jobs import BackgroundJob, Part

log = structlog.get_logger()

PAGE = 50  # events, each of which may go to 100 endpoints
WATCHED_FOR = 8 * DAY  # longer than a role may be down
_MOST_STARTED = 200  # searches in one step


class MissedEvents:
    def __init__(self, kafka: Kafka, directory: Directory, history: History) -> None:
        self.job = BackgroundJob("missed events", 0.5, self._start_searches)
        self._kafka = kafka
        self._directory = directory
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
        in_order = sorted(found, key=attrgetter("accepted_at", "sequence"))
        for start in range(0, len(in_order), PAGE):
            await self._send(account_id, in_order[start : start + PAGE])
        self._reached[missed.id] = found[-1].published_at + 1
        return True

    async def _send(self, account_id: str, found: Sequence[StoredEvent]) -> None:
        async with self._history.transaction() as session:
            for mode in MODES:
                await session.lock(Scope(account_id, mode))
            await require_projected(session, self._kafka, self._projected)
            # Read under the lock, since another projector may just have sent them.
            current = await session.events.with_bodies(keys := [each.key for each in found])
            account = self._directory.accounts.by_id[account_id]
            routed = [
                self._route(account, event.fact)
                for event in map(current.get, keys)
                if event and event.not_sent_reason in PASSED_OVER and not event.stop_reason
            ]
            attempts = await self._untried(session, account, [each for _, of_event in routed for each in of_event])
            await record(self._kafka, session, [fact for fact, _ in routed], first=attempts)
        log.info("missed events routed", account=account_id, events=len(routed))

    def _route(self, account: Account, event: EventAccepted) -> tuple[EventAccepted, list[Attempt]]:
        body, has_postback = partial(bytes, event.body), event.postback is not None
        endpoints, reason = choose_endpoints(account, event.mode, event.type, body, has_postback=has_postback)
        fact = replace(
            event,
            accepted_at=max(now(), event.accepted_at + 1),
            directory_offset=self._directory.offset,
            endpoint_ids=tuple(each.id for each in endpoints),
            not_sent_reason=reason,
        )
        return fact, [first_attempt(account, target, fact) for target in recipients(fact, endpoints)]

    async def _untried(self, session: Session, account: Account, attempts: list[Attempt]) -> list[Outgoing]:
        """Leave out what the operator's replay of too old events has sent, or is sending."""
        untried = await session.unsent.untried([attempt.delivery.code for attempt in attempts])
        return [
            Outgoing(
                bulk_unless_ordered(self._kafka.topics, account, each.delivery),
                destination(each.delivery, each.postback.host if each.postback else ""),
                encode(each),
            )
            for each in attempts
            if untried.get(each.delivery.code) is False
        ]
