"""The operator's queries: what a cancellation or an erasure covers, the ids that were used again, and the audit."""

from collections.abc import Sequence
from operator import itemgetter

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import ChargeOfOrder
from reenvio.history.reading import values
from reenvio.history.rows import Listed
from reenvio.history.sql import covered_events
from reenvio.history.sql.child_indexes import HAS_COPIES
from reenvio.history.sql.columns import scope_of
from reenvio.history.sql.database import Queries
from reenvio.history.sql.listings import Listing, Table
from reenvio.history.sql.lookups import attempts_of, event_with
from reenvio.model.audit import AuditEntry
from reenvio.model.records import ConflictingRepeat, Position
from reenvio.model.times import Window
from reenvio.model.types import PING

_MATCHED = f"""
select array_agg(distinct charge_code), array_agg(distinct order_code), array_agg(distinct id) from (
    select charge_code, order_code, id from ({covered_events.ERASED}) as events
    union all select code, order_code, id from ({covered_events.ERASED_OLD_CHARGES}) as old
) as covered
"""

# An event and its copies count as one.
_COUNT_WITH_DELIVERED = f"""
select count(*) as events, count(*) filter (where is_delivered) as delivered from (
    select bool_or(exists (select from {attempts_of("covered")} as attempts where status = 'success')) as is_delivered
    from ({{}}) as covered where type <> '{PING}'
    group by coalesce({covered_events.SCOPE_OF_CHILD}, scope), id, coalesce(child_digest, digest)
) as events
"""
_COUNT = f"""
select count(*) from (select from ({{}}) as covered where in_scope and type <> '{PING}' limit {{}}) as counted
"""
_KEPT_BY_CHILDREN = f"""
select child, count(*) over () from (
    select child, {covered_events.SCOPE_OF_CHILD} as of_child, id, child_digest
    from ({covered_events.ERASED}) as covered where in_scope and child is not null offset 0
) as copy
where exists (select from {event_with("copy.of_child", "copy.id", "copy.child_digest")} as own where not erased)
group by child order by child limit $8
"""
_IDS = "select distinct id from ({}) as covered"
_ERASED_COUNT = "select events from erasures where id = $1"
_CONFLICTS = """
select scope, event_id, event_type, charge_code, order_code, kind, noticed_at from conflicts
order by noticed_at desc limit $1
"""
_AUDIT = Table("audit", "id", newest_first=True)
_of_entry = itemgetter("id", "created_at", "actor", "credential", "action", "account", "mode", "target", "detail")


class Incidents(Queries):
    async def count_cancelled(self, cancellation: Cancellation) -> tuple[int, int]:
        """Count the events that the cancellation covers, and those of them that reached any target."""
        sql, given = covered_events.cancelled_by(cancellation)
        [(total, delivered)] = await self._connection.fetch(_COUNT_WITH_DELIVERED.format(sql), *given)
        return total, delivered

    async def count_erased(self, erasure: Erasure, most: int | None = None) -> int:
        sql, given = covered_events.erased_by([erasure])
        return int(await self._connection.fetchval(_COUNT.format(sql, most or "all"), *given))

    async def has_copies(self) -> bool:
        """Say whether any parent has a copy of a child's event."""
        return bool(await self._connection.fetchval(HAS_COPIES))

    async def kept_by_children(self, erasure: Erasure, limit: int) -> tuple[list[str], int]:
        """Find the children whose own events keep what an erasure clears from their parent's copies.

        Return the first of their ids, and how many they are.
        """
        rows = await self._connection.fetch(_KEPT_BY_CHILDREN, *covered_events.codes_of([erasure]), limit)
        return [row["child"] for row in rows], rows[0]["count"] if rows else 0

    async def unmatched(self, rule: Erasure | Cancellation) -> list[str]:
        """Return the rule's codes and ids that cover nothing. Spellings that differ in outer spaces count as one."""
        if isinstance(rule, Cancellation):
            sql, arguments = covered_events.cancelled_by(rule)
            covered = {id_ for (id_,) in await self._connection.fetch(_IDS.format(sql), *arguments)}
            return [each for each in rule.event_ids if each not in covered]
        [matched] = await self._connection.fetch(_MATCHED, *covered_events.codes_of([rule]))
        missing: list[str] = []
        for given, found in zip((rule.charge_codes, rule.order_codes, rule.event_ids), matched, strict=True):
            known = {code.strip() for code in set(given).intersection(found or ())}
            missing += (code.strip() for code in given if code.strip() not in known)
        return list(dict.fromkeys(missing))

    async def charges_of_orders(self, erasures: Sequence[Erasure]) -> list[ChargeOfOrder]:
        if not (by_order := [erasure for erasure in erasures if erasure.order_codes]):
            return []
        return [
            ChargeOfOrder(
                *scope_of(row["scope"]), row["charge_code"], row["order_code"], row["published_at"], row["child"]
            )
            for row in await self._connection.fetch(
                covered_events.CHARGES_OF_ORDERS, *covered_events.codes_of(by_order)
            )
        ]

    async def erased_count(self, erasure_id: str) -> int | None:
        """Return how many events an erasure has cleared, or None until it is done."""
        count: int | None = await self._connection.fetchval(_ERASED_COUNT, erasure_id)
        return count

    async def latest_conflicts(self, limit: int) -> list[ConflictingRepeat]:
        rows = await self._connection.fetch(_CONFLICTS, limit)
        return [ConflictingRepeat(*scope_of(scope), *rest) for scope, *rest in rows]

    async def audit(
        self, account: str | None, actor: str | None, *, window: Window, after: Position | None, limit: int
    ) -> Listed[AuditEntry]:
        listing = Listing(_AUDIT)
        listing.rows("account = {}", account)
        listing.rows("actor = {}" if account is None else "actor || '' = {}", actor)  # the account's index is narrower
        listing.within(window)
        listing.after(after)
        rows = await self._connection.fetch(listing.first(limit + 1), *listing.values)
        return values.listed(rows, limit, lambda row: AuditEntry(*_of_entry(row)), itemgetter("created_at", "id"))
