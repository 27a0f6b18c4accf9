"""Finding the rows that a cancellation or an erasure covers. `controls/rules.py` says the same of a single event."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import ChargeOfOrder
from reenvio.model.times import MINUTE
from reenvio.model.types import MODES, PING
from reenvio.postgres.charges import OLD_EVENT_ID
from reenvio.postgres.database import Connection, Row, scope_key, scope_of
from reenvio.postgres.events import HEAD
from reenvio.postgres.listings import like
from reenvio.postgres.rows import attempts_of, events_with, same

PAGE = 500
_KNOWN_AFTER = 5 * MINUTE  # an event that is accepted this long after a rule was marked as it was projected

_EVENT = f"{HEAD}, period, created_at, input"

_CANCELLED = f"""
select $1::text as rule, {_EVENT} from ({{}}) as events
where scope like any($2::text[]) and type like coalesce($3, '%')
and published_at >= coalesce($4, published_at) and published_at <= coalesce($5, published_at)
"""
_NAMED = f"""
select event.* from unnest($6::text[]) as wanted (id), unnest($7::text[]) as named (scope),
lateral {events_with("named.scope", "wanted.id")} as event
"""
# An event is never accepted before it is published, but may be any time later.
_IN_WINDOW = """
select * from event_view where accepted_at >= $4::bigint and accepted_at <= $6::bigint
union all select * from event_view where cancelled and accepted_at > $6::bigint
"""

# Each row has one of the three codes.
_GIVEN = """
unnest($1::text[], $2::text[], $3::bigint[], $4::text[], $5::text[], $6::text[])
as given (rule, of_scope, until, charge, "order", event)
"""
_CHARGES_OF_ORDERS = f"""
select rule, scope, until, charge_code, order_code, min(published_at) as published_at from {_GIVEN}, lateral (
    select scope, charge_code, order_code, published_at from event_view where {same("order_code", "given.order")}
    union all
    select scope, code, order_code, published_at from old_charges where scope = of_scope and order_code = given.order
    offset 0
) as of_order
where scope = of_scope and published_at <= until and charge_code is not null
group by rule, scope, until, charge_code, order_code
"""
# An order stands for its charges too.
_WANTED = f"""(
    select * from {_GIVEN}
    union all select rule, scope, until, charge_code, null, null from ({_CHARGES_OF_ORDERS}) as charges
) as wanted"""
_ERASED = f"""
select distinct rule, {_EVENT} from {_WANTED}, lateral (
    select * from event_view where {same("charge_code", "wanted.charge")}
    union all select * from event_view where {same("order_code", "wanted.order")}
    union all select * from {events_with("of_scope", "wanted.event")} as named
    offset 0
) as events
where scope = of_scope and published_at <= until
"""
_OF_ACCOUNT = f"""
select $1::text as rule, {_EVENT} from (
    select id as of_stream, scope, event_type as type from streams where scope = any($2::text[]) and endpoint_id is null
) as each, lateral (select * from event_rows where stream = of_stream offset 0) as events
"""

_OLD_CHARGE = f"scope, code, published_at, order_code, {OLD_EVENT_ID} as id"
_ERASED_OLD_CHARGES = f"""
select {_OLD_CHARGE} from {_WANTED}, lateral (
    select * from old_charges where code = wanted.charge and scope = of_scope
    union all select * from old_charges where scope = of_scope and order_code = wanted."order"
    union all select * from old_charges where {same(f"scope || {OLD_EVENT_ID}", "of_scope || wanted.event")}
    offset 0
) as old
where scope = of_scope and published_at <= until
"""
_OLD_CHARGES_OF_ACCOUNT = f"select {_OLD_CHARGE} from old_charges where scope = any($1::text[]) and not erased"

_MATCHED = f"""
select array_agg(distinct charge_code), array_agg(distinct order_code), array_agg(distinct id) from (
    select charge_code, order_code, id from ({_ERASED}) as events
    union all select code, order_code, id from ({_ERASED_OLD_CHARGES}) as old
) as covered
"""

_COUNT = f"""
select count(*) as events, count(*) filter (where exists (
    select from {attempts_of("covered")} as attempts where status = 'success'
)) as delivered
from ({{}}) as covered where type <> '{PING}'
"""


class Query(NamedTuple):
    sql: str
    values: Sequence[Any]


def cancelled_by(cancellation: Cancellation) -> Query:
    """Events, each with the `rule` that covers it. So are the results of `erased_by`."""
    modes, account = [cancellation.mode] if cancellation.mode else MODES, cancellation.account
    scopes = [scope_key(account or "%", mode) for mode in modes]
    patterns = [scope.replace("_", r"\_") for scope in scopes]
    values = cancellation.id, patterns, like(cancellation.event_type), cancellation.since, cancellation.until
    if cancellation.event_ids:
        return Query(_CANCELLED.format(_NAMED), (*values, cancellation.event_ids, scopes))
    return Query(_CANCELLED.format(_IN_WINDOW), (*values, cancellation.created_at + _KNOWN_AFTER))


def erased_by(erasures: Sequence[Erasure]) -> Query:
    """Either one erasure of a whole account, or any number that name codes."""
    if erasures[0].whole_account:
        return Query(_OF_ACCOUNT, (erasures[0].id, _both_scopes(erasures[0])))
    return Query(_ERASED, _wanted(erasures))


def old_charges_erased_by(erasures: Sequence[Erasure]) -> Query:
    if erasures[0].whole_account:
        return Query(_OLD_CHARGES_OF_ACCOUNT, (_both_scopes(erasures[0]),))
    return Query(_ERASED_OLD_CHARGES, _wanted(erasures))


async def charges_of_orders(connection: Connection, erasures: Sequence[Erasure]) -> list[ChargeOfOrder]:
    by_order = [erasure for erasure in erasures if erasure.order_codes]
    rows = await connection.fetch(_CHARGES_OF_ORDERS, *_wanted(by_order)) if by_order else []
    return [
        ChargeOfOrder(*scope_of(row["scope"]), row["charge_code"], row["order_code"], row["published_at"])
        for row in rows
    ]


async def unmatched(connection: Connection, erasure: Erasure) -> list[str]:
    """Return the erasure's codes and ids that cover nothing. Spellings that differ in outer spaces count as one."""
    [matched] = await connection.fetch(_MATCHED, *_wanted([erasure]))
    missing: list[str] = []
    for given, found in zip((erasure.charge_codes, erasure.order_codes, erasure.event_ids), matched, strict=True):
        known = {code.strip() for code in set(given).intersection(found or ())}
        missing += (code.strip() for code in given if code.strip() not in known)
    return list(dict.fromkeys(missing))


async def count(connection: Connection, events: Query, most: int | None = None) -> int:
    counted = f"select from ({events.sql}) as covered where type <> '{PING}' limit {most or 'all'}"
    return int(await connection.fetchval(f"select count(*) from ({counted}) as counted", *events.values))


async def count_with_delivered(connection: Connection, events: Query) -> tuple[int, int]:
    """How many they are, and how many of them reached any target."""
    [(total, delivered)] = await connection.fetch(_COUNT.format(events.sql), *events.values)
    return total, delivered


async def pages(connection: Connection, query: Query) -> AsyncIterator[list[Row]]:
    """Postgres keeps the result, so the connection is free between pages. It can have one such result at a time."""
    await connection.execute("close all")
    await connection.execute(f"declare covered cursor with hold for {query.sql}", *query.values)
    while page := await (await connection.prepare(f"fetch {PAGE} from covered")).fetch():
        yield page
    await connection.execute("close covered")


def _both_scopes(erasure: Erasure) -> list[str]:
    return [scope_key(erasure.account, mode) for mode in MODES]


def _wanted(erasures: Sequence[Erasure]) -> list[Sequence[Any]]:
    rows = [
        (each.id, scope_key(each.account, each.mode), each.created_at, *codes)
        for each in erasures
        for codes in (
            *((code, None, None) for code in each.charge_codes),
            *((None, code, None) for code in each.order_codes),
            *((None, None, code) for code in each.event_ids),
        )
    ]
    return list(zip(*rows, strict=True)) or [()] * 6
