"""Writes batches of facts to the tables. The rows are the same if facts are reordered or repeated.

An erased event's data is never written, even in a rebuild.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import astuple, replace

from reenvio.controls.stopping import erased_attempt, erased_event, erased_request, subject_of_event
from reenvio.history.reading.events import Events
from reenvio.history.rows import EventKey
from reenvio.history.sql import bodies, charges
from reenvio.history.sql.columns import RowKey, key_of_delivery, key_of_fact, packed, packed_code, scope_key, stored_key
from reenvio.history.sql.database import Queries, execute_by_column, fetch_by_column
from reenvio.history.sql.lookups import delivery_with
from reenvio.history.writing import conflicts, destinations, history_rows, periods, stopped_events, totals
from reenvio.history.writing.history_rows import event_row
from reenvio.model.audit import AuditEntry
from reenvio.model.encoding import encode
from reenvio.model.records import (
    AttemptFinished,
    AttemptRequested,
    AttemptWithdrawn,
    ConflictingRepeat,
    Delivery,
    EventAccepted,
    Fact,
    Replay,
)
from reenvio.model.times import LAST_TIME, MINUTE
from reenvio.model.types import PING, STOP_REASONS, Millis, derived_id

_SUCCEEDED = f"""
select code from unnest($1::bytea[]) as wanted (packed), lateral {delivery_with("wanted.packed")} as delivery
where succeeded
"""
_FAILED_BEFORE = """
select id from unnest($1::text[], $2::bytea[]) as wanted (request, packed), lateral (
    select id from requests where id = request and done offset 0
) as ended
where exists (select from attempt_rows where packed_id = packed and error is not null offset 0)
"""
_REQUESTS = """
insert into requests as old (id, scope, code, endpoint_id, accepted_at, child, done, replay_id, number, fact)
select * from unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::bigint[], $6::text[], $7::boolean[],
                     $8::text[], $9::integer[], $10::text[])
on conflict (id) do update set done = true, replay_id = null, number = null, fact = null
where excluded.done and not old.done
"""
_REPLAY = """
insert into replays as old (id, scope, created_at, revision, status, fact, final_before)
values ($1, $2, $3, $4, $5, $6, $7)
on conflict (id) do update
set (revision, status, fact, final_before) = (excluded.revision, excluded.status, excluded.fact, excluded.final_before)
where (excluded.status <> 'running', excluded.revision, excluded.status)
    > (old.status <> 'running', old.revision, old.status)
"""
_ARRIVALS = """
insert into arrivals (scope, partition, record_offset, event_id, digest, accepted_at, sequence)
select * from unnest($1::text[], $2::integer[], $3::bigint[], $4::text[], $5::bigint[], $6::bigint[], $7::bigint[])
on conflict (scope, partition, record_offset) do nothing
"""
_AUDIT = """
insert into audit (id, created_at, actor, credential, action, account, mode, target, detail)
select * from unnest($1::text[], $2::bigint[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[],
                     $9::text[])
on conflict (created_at, id) do nothing
"""


class Projection(Queries):
    async def add(self, facts: Sequence[Fact], *, horizon: Millis = 0) -> None:
        """Write facts, in the caller's transaction. Of events accepted before `horizon`, only the charges are kept."""
        connection, rules = self._connection, self._rules
        cancelled: set[RowKey] = set()
        erased: set[RowKey] = set()
        if rules.revision:
            subjects = {key_of_fact(fact): subject_of_event(fact) for fact in facts if type(fact) is EventAccepted}
            cancelled = {key for key, subject in subjects.items() if rules.is_cancelled(subject)}
            erased = {key for key, subject in subjects.items() if rules.is_erased(subject)}
            if to_clear := erased | await self._erased_earlier(facts, subjects):
                facts = [_cleared(fact, to_clear) for fact in facts]

        of_kind = defaultdict[type, list[Any]](list)
        for fact in facts:
            of_kind[type(fact)].append(fact)
        events = history_rows.latest_routings(of_kind[EventAccepted])
        attempts = await self._but_needless(await self._with_successful_repeats(of_kind[AttemptFinished]))
        layout = await periods.layout(connection) if events or attempts else None
        by_hand = [each for each in of_kind[AttemptRequested] + of_kind[AttemptFinished] if each.trigger != "automatic"]
        await self._add_requests(by_hand + of_kind[AttemptWithdrawn])
        new = await history_rows.write(connection, layout, events, attempts, horizon) if layout else []
        await totals.add(connection, new)
        await destinations.add(connection, new, of_kind[AttemptRequested], of_kind[Replay])
        if layout:
            await self._keep_late_charges(events, cancelled, erased, horizon)
        await conflicts.add(connection, of_kind[ConflictingRepeat])
        for replay in of_kind[Replay]:
            state = replay.created_at, replay.revision, replay.status, encode(replay).decode(), _final_before(replay)
            await connection.execute(_REPLAY, replay.id, scope_key(*replay.scope), *state)
        await stopped_events.cancel(connection, list(cancelled))
        if erased:
            await stopped_events.erase(connection, list(erased))
        if copies := [fact for fact in events if fact.child and rules.may_be_erased(fact.child)]:
            await stopped_events.erase_copies_without_body(connection, copies)

    async def add_arrivals(self, placed: Iterable[tuple[Fact, int, int]], horizon: Millis) -> None:
        """Note where the test-mode events are in `history`. Each fact comes with its partition and offset."""
        rows = [
            (scope_key(fact.account, fact.mode), partition, at, fact.id, fact.digest, fact.accepted_at, fact.sequence)
            for fact, partition, at in placed
            if isinstance(fact, EventAccepted) and fact.mode == "test" and fact.accepted_at >= horizon
            if fact.type != PING and fact.not_sent_reason != "deliver_false"
        ]
        await execute_by_column(self._connection, _ARRIVALS, rows)

    async def add_audit(self, entries: Iterable[AuditEntry]) -> None:
        await execute_by_column(self._connection, _AUDIT, list(map(astuple, entries)))

    async def inputs_of_charges(self, events: Sequence[EventAccepted]) -> list[list[int]]:
        return await conflicts.inputs_of_charges(self._connection, events)

    async def _erased_earlier(self, facts: Sequence[Fact], in_batch: Mapping[RowKey, object]) -> set[RowKey]:
        """Find the erased events of those attempts that may hold a buyer's data. An attempt's fact lacks the codes."""
        keys = [
            EventKey.of(fact.delivery)
            for fact in facts
            if type(fact) is AttemptFinished or type(fact) is AttemptRequested  # `isinstance` is slow to say no
            if self._may_be_erased(fact.delivery)
            if not fact.delivery.endpoint_id or (isinstance(fact, AttemptFinished) and (fact.excerpt or fact.error))
            if key_of_delivery(fact.delivery) not in in_batch
        ]
        found = await Events(self._connection, self._rules).without_bodies(keys)
        return {stored_key(key) for key, event in found.items() if event.erased}

    def _may_be_erased(self, delivery: Delivery) -> bool:
        may_be, at = self._rules.may_be_erased, delivery.published_at
        return may_be(delivery.account, at) or (delivery.child is not None and may_be(delivery.child, at))

    async def _with_successful_repeats(self, facts: list[AttemptFinished]) -> list[AttemptFinished]:
        """Keep the first outcome of each requested attempt. If a repeat of a failure succeeded, give that a new id.

        A requested attempt keeps its id when a crash repeats it, so its success would pass for a copy of its failure.
        """
        if not (requested := [fact for fact in facts if fact.trigger != "automatic"]):
            return facts
        successes = [(fact.id, packed("att_", fact.id)) for fact in requested if not fact.error]
        has_failed = {id_: True for (id_,) in await fetch_by_column(self._connection, _FAILED_BEFORE, successes)}
        kept = []
        for fact in facts:
            if fact.trigger == "automatic" or fact.id not in has_failed:
                has_failed[fact.id] = fact.error is not None
                kept.append(fact)
            elif has_failed[fact.id] and not fact.error:
                kept.append(replace(fact, id=derived_id("att", fact.id, "repeated")))
        return kept

    async def _but_needless(self, facts: list[AttemptFinished]) -> list[AttemptFinished]:
        """Leave out the closing facts of deliveries that have succeeded, which a stopped event gets if read again.

        This step and the one above depend on the order of facts, and one event's are always in one order.
        """
        if not (closing := {packed_code(fact.delivery.code) for fact in facts if fact.error and _is_closing(fact)}):
            return facts
        succeeded, needed = {code for (code,) in await self._connection.fetch(_SUCCEEDED, list(closing))}, []
        for fact in facts:
            if fact.status == "success":
                succeeded.add(fact.delivery.code)
            if not (_is_closing(fact) and fact.delivery.code in succeeded):
                needed.append(fact)
        return needed

    async def _add_requests(self, facts: Iterable[AttemptRequested | AttemptWithdrawn | AttemptFinished]) -> None:
        rows: dict[str, tuple[Any, ...]] = {}
        for fact in facts:
            to = fact.delivery
            known = fact.id, scope_key(to.account, to.mode), to.code, to.endpoint_id or "", to.accepted_at, to.child
            if isinstance(fact, AttemptRequested):
                rows.setdefault(fact.id, (*known, False, fact.replay_id, fact.number, encode(fact).decode()))
            else:
                rows[fact.id] = (*known, True, None, None, None)
        await execute_by_column(self._connection, _REQUESTS, [rows[id_] for id_ in sorted(rows)])

    async def _keep_late_charges(
        self, events: Sequence[EventAccepted], cancelled: set[RowKey], erased: set[RowKey], horizon: Millis
    ) -> None:
        """Keep the charges of those events that the purge will not see: they have expired, or it has passed them."""
        connection = self._connection
        before = max(horizon, await connection.fetchval(f"select {charges.KEPT_BEFORE}")) if events else horizon
        late = [fact for fact in events if fact.accepted_at < before and fact.is_charge]
        if late := [fact for fact in late if key_of_fact(fact) not in cancelled]:
            compress = await bodies.compressor(connection, late)
            rows = [event_row(fact, compress(fact.body), erased=key_of_fact(fact) in erased) for fact in late]
            await connection.execute(f"select pg_advisory_xact_lock({charges.LOCK})")
            await connection.execute(charges.KEEP_LATE, rows, [scope_key(fact.account, fact.mode) for fact in late])


def _cleared(fact: Fact, erased: set[RowKey]) -> Fact:
    match fact:
        case EventAccepted() if key_of_fact(fact) in erased:
            return erased_event(fact)
        case AttemptFinished() if key_of_delivery(fact.delivery) in erased:
            return erased_attempt(fact)
        case AttemptRequested() if key_of_delivery(fact.delivery) in erased:
            return erased_request(fact)
    return fact


def _final_before(replay: Replay) -> Millis | None:
    """Return the time before which an automatic replay's failures are final. POSTs under way share in an outage."""
    if not replay.recovery:
        return None
    return replay.recovery.interrupted_at - MINUTE if replay.recovery.interrupted_at else LAST_TIME


def _is_closing(fact: AttemptFinished) -> bool:
    return fact.error in STOP_REASONS and fact.trigger == "automatic"
