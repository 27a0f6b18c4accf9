"""The job that probes destinations whose deliveries have died, and starts a replay when one answers.

It runs in every projector. A probe and a replay are facts, so neither a restart nor a rebuild repeats them. It follows
the replayer's two rules: wait for the projection, and act under the scope's lock.
"""

from collections import defaultdict
from functools import partial
from itertools import chain

import structlog
from msgspec.structs import replace

from reenvio.controls.rules import Rules
from reenvio.directory.changes import Change, SaveEndpoint
from reenvio.directory.directory import Directory
from reenvio.history.rows import DeadDelivery, DestinationKey, StoredDestination
from reenvio.history.session import History, Session
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model.accounts import MAX_ENDPOINTS, Account
from reenvio.model.times import SECOND
from reenvio.model.types import Millis, Scope
from reenvio.query.operations.history.caught_up import require_projected, until_projected
from reenvio.query.operations.history.outlook import child_pauses, outlook_of
from reenvio.query.operations.recovery.outage_rules import LATE_DEATH, is_on
from reenvio.query.operations.recovery.outages import MOST_PROBED, OpenOutage, find_outage
from reenvio.query.operations.recovery.replay_pages import ReplayPages
from reenvio.query.operations.recovery.requests import bulk_unless_ordered, record, request_attempts
from reenvio.runtime.clock import now
from reenvio.runtime.jobs import BackgroundJob, Part
from reenvio.runtime.settings import Settings

log = structlog.get_logger()

SCOPES_PER_STEP = 100
# Destinations of one scope in a step. It may have any number of postback hosts, and the rest wait for an interval.
PER_SCOPE = 2 * MAX_ENDPOINTS
MAX_RUNNING = MAX_ENDPOINTS  # automatic replays of one scope
_MOST_READ = 5 * PER_SCOPE
_WAIT_FOR_ROOM = 5 * SECOND


class AutoRecovery:
    def __init__(self, settings: Settings, kafka: Kafka, directory: Directory, rules: Rules, history: History) -> None:
        self.job = BackgroundJob("automatic recovery", 1, self._start_checks, busy_interval=0.5)
        self._by_default, self._interval = settings.auto_recover, settings.probe_interval
        self._kafka = kafka
        self._directory = directory
        self._rules = rules
        self._history = history
        self._projected: Offsets = {}
        self._changed: set[DestinationKey] = set()

    def note(self, change: Change) -> None:
        """Look soon at an endpoint that has changed, since it may have been turned on, enabled or resumed."""
        for endpoint in (edit.endpoint for edit in change.edits if isinstance(edit, SaveEndpoint)):
            self._changed.add(DestinationKey(Scope(change.account, endpoint.mode), endpoint.target))

    async def _start_checks(self) -> list[Part]:
        by_scope = defaultdict[Scope, list[DestinationKey]](list)
        changed, self._changed = self._changed, set()
        async with self._history.session() as session:
            await session.checks.move(changed, now())
            for key in await session.destinations.due(now(), _MOST_READ):
                by_scope[key.scope].append(key)
            if not by_scope:
                return []
            too_many = chain.from_iterable(keys[PER_SCOPE:] for keys in by_scope.values())
            await session.checks.move(list(too_many), now() + self._interval)
            await self._directory.catch_up()
            self._projected = await until_projected(session, self._kafka)
        first = list(by_scope.items())[:SCOPES_PER_STEP]
        return [Part(" ".join(scope), partial(self._check_next, keys[:PER_SCOPE])) for scope, keys in first]

    async def _check_next(self, keys: list[DestinationKey]) -> bool:
        key = keys.pop(0)
        async with self._history.transaction() as session:
            await session.lock(key.scope)
            await require_projected(session, self._kafka, self._projected)
            if destination := await session.destinations.get(key):
                await session.checks.again_at(destination, await self._check(session, destination))
        return bool(keys)

    async def _check(self, session: Session, destination: StoredDestination) -> Millis | None:
        """Do what is due. Return when to look again, or None if nothing is awaited."""
        scope, target, _ = destination.key
        account = self._directory.accounts.by_id.get(scope.account)
        if account is None or account.closed_at or account.endpoint_error(scope.mode, target) == "endpoint_deleted":
            return None
        if not is_on(account, scope.mode, target, self._by_default):  # but it may be turned on
            return now() + self._interval if destination.died_at > destination.dismissed_at else None
        if (outage := await find_outage(session, destination, self._interval)) is None:
            return None
        if outage.due_at > now():
            return outage.due_at
        if outage.is_over:
            return await self._start_replay(session, outage)
        is_held = outlook_of(self._rules, account, scope.mode, target).held_by
        oldest = [] if is_held else await self._oldest_not_held(session, outage)
        if oldest and not any(each.is_pending for each in oldest):
            endpoint = account.endpoint_of(scope.mode, target)
            candidates = _first_of_each_charge(oldest) if endpoint and endpoint.ordered else oldest
            await self._probe(session, account, outage, candidates[destination.probes % len(candidates)])
        return now() + self._interval

    async def _oldest_not_held(self, session: Session, outage: OpenOutage) -> list[DeadDelivery]:
        is_held = child_pauses(self._rules, self._directory.accounts.by_id)
        if any(is_held(each.unsent.child) for each in outage.oldest):
            return await session.dead.oldest(outage.replay, MOST_PROBED, is_held)
        return outage.oldest

    async def _start_replay(self, session: Session, outage: OpenOutage) -> Millis | None:
        replay = outage.replay
        if await session.replays.count_running(replay.scope, automatic=True) >= MAX_RUNNING:
            return now() + _WAIT_FOR_ROOM
        total, first_death = await session.dead.count(replay)
        since = max(replay.since, (first_death or 0) - LATE_DEATH)
        await record(self._kafka, session, [replace(replay, total=total, since=since)])
        log.info("automatic replay started", account=replay.account, replay_id=replay.id, deliveries=total)
        return None

    async def _probe(self, session: Session, account: Account, outage: OpenOutage, chosen: DeadDelivery) -> None:
        pages = ReplayPages(outage.replay, session, {account.id: account})
        earlier = [each.code for each in await pages.earlier([chosen.unsent])]
        page = [chosen.unsent, *await session.dead.undelivered_among(outage.replay, earlier)]
        for wanted in (await pages.attempts(page, self._directory.offset))[:1]:
            probe = replace(wanted.attempt, trigger="probe", replay_id=None)
            topic = bulk_unless_ordered(self._kafka.topics, account, probe.delivery)
            await request_attempts(self._kafka, session, topic, [wanted._replace(attempt=probe)])


def _first_of_each_charge(deliveries: list[DeadDelivery]) -> list[DeadDelivery]:
    firsts: dict[tuple[str | None, str], DeadDelivery] = {}
    for each in deliveries:
        firsts.setdefault((each.unsent.child, each.charge_code or each.unsent.code), each)
    return list(firsts.values())
