"""Finds the rows that a cancellation or an erasure covers. `controls/rules.py` says the same of a single event.

A rule covers the rows of its account's scope, which are `in_scope`, and the parents' copies of that account's events.
A copy goes by its own publishing time, since the child's row has that of the latest publishing.
"""

from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple

from reenvio.controls.records import Cancellation, Erasure
from reenvio.history.sql.charges import OLD_EVENT_ID
from reenvio.history.sql.columns import scope_key
from reenvio.history.sql.database import Connection, Row
from reenvio.history.sql.listings import like
from reenvio.history.sql.lookups import copies_of, events_with, same
from reenvio.model.times import MINUTE
from reenvio.model.types import MODES

PAGE = 500
_KNOWN_AFTER = 5 * MINUTE  # an event that is accepted this long after a rule was marked as it was projected

_EVENT = "scope, id, digest, type, published_at, charge_code, order_code, cancelled, period, input, child, child_digest"
SCOPE_OF_CHILD = "(left(scope, 5) || child)"  # null unless the row is a copy


def _with_id(scope: str, event_id: str) -> str:
    """Select the scope's rows that have the id, and their copies."""
    return f"""(
        select found.* from {events_with(scope, event_id)} as own, lateral (
            select own.* union all select * from {copies_of("own.scope", "own.id", "own.digest")} as copies
        ) as found
    )"""


_CANCELLED = f"""
select $1::text as rule, {_EVENT}, scope like any($2::text[]) as in_scope from ({{}}) as events
where (scope like any($2) or {SCOPE_OF_CHILD} like any($2)) and type like coalesce($3, '%')
and published_at >= coalesce($4, published_at) and published_at <= coalesce($5, published_at)
"""
_NAMED = f"""
select event.* from unnest($6::text[]) as wanted (id), unnest($7::text[]) as named (scope),
lateral {_with_id("named.scope", "wanted.id")} as event
"""
# An event is never accepted before it is published, but may be any time later.
_IN_WINDOW = """
select * from event_view where accepted_at >= $4::bigint and accepted_at <= $6::bigint
union all select * from event_view where cancelled and accepted_at > $6::bigint
"""
_IN_ANY_WINDOW = f"""
select * from ({_IN_WINDOW}) as events
where ($7::text[] is null or scope = any($7) or {SCOPE_OF_CHILD} = any($7)) and published_at <@ (
    select range_agg(int8range(since, greatest(since, until), '[]'))
    from unnest($8::bigint[], $9::bigint[]) as windows (since, until)
)
"""

# Each row has one of the three codes.
_GIVEN = """
unnest($1::text[], $2::text[], $3::bigint[], $4::text[], $5::text[], $6::text[], $7::text[])
as given (rule, of_scope, until, charge, "order", event, only_of)
"""
_OWNER = "coalesce(child, substr(scope, 6))"
CHARGES_OF_ORDERS = f"""
select rule, scope, until, charge_code, order_code, child, min(published_at) as published_at from {_GIVEN}, lateral (
    select scope, charge_code, order_code, published_at, child from event_view where {same("order_code", "given.order")}
    union all select scope, code, order_code, published_at, null from old_charges
    where scope = of_scope and order_code = given.order
    offset 0
) as of_order
where scope = of_scope and published_at <= until and charge_code is not null
group by rule, scope, until, charge_code, order_code, child
"""
# An order stands for its charges too, in the account whose event links them. `owners` has the accounts that
# a code is limited to, so that its rows are read once however many children use it.
_WANTED = f"""(
    select rule, of_scope, until, charge, "order", event, null::jsonb as owners from {_GIVEN} where only_of is null
    union all select min(rule), of_scope, until, charge, null, event, jsonb_object_agg(only_of, true)
    from {_GIVEN} where only_of is not null group by of_scope, until, charge, event
    union all select rule, scope, until, charge_code, null, null, jsonb_object_agg({_OWNER}, true)
    from ({CHARGES_OF_ORDERS}) as charges group by rule, scope, until, charge_code
) as wanted"""
ERASED = f"""
select distinct rule, {_EVENT}, scope = of_scope as in_scope from {_WANTED}, lateral (
    select * from event_view where {same("charge_code", "wanted.charge")}
    union all select * from event_view where {same("order_code", "wanted.order")}
    union all select * from {_with_id("of_scope", "wanted.event")} as named
    offset 0
) as events
where of_scope in (scope, {SCOPE_OF_CHILD}) and published_at <= until and (owners is null or owners ? {_OWNER})
"""
# Without the copies, which COPIES finds.
_OF_ACCOUNT = f"""
select $1::text as rule, {_EVENT}, true as in_scope from (
    select id as of_stream, scope, event_type as type from streams where scope = any($2::text[]) and endpoint_id is null
) as each, lateral (select * from event_rows where stream = of_stream offset 0) as events
"""

COPIES = f"""
select {_EVENT} from unnest($1::text[], $2::text[], $3::bigint[]) as wanted (event, of_scope, of_digest),
lateral {copies_of("of_scope", "event", "of_digest")} as copies
"""

_OLD_CHARGE = f"scope, code, published_at, order_code, {OLD_EVENT_ID} as id"
ERASED_OLD_CHARGES = f"""
select {_OLD_CHARGE} from {_WANTED}, lateral (
    select * from old_charges where code = wanted.charge and scope = of_scope
    union all select * from old_charges where scope = of_scope and order_code = wanted."order"
    union all select * from old_charges where {same(f"scope || {OLD_EVENT_ID}", "of_scope || wanted.event")}
    offset 0
) as old
where scope = of_scope and published_at <= until and (owners is null or owners ? substr(scope, 6))
"""
_OLD_CHARGES_OF_ACCOUNT = f"select {_OLD_CHARGE} from old_charges where scope = any($1::text[]) and not erased"


class Query(NamedTuple):
    sql: str
    values: Sequence[Any]


def cancelled_by(cancellation: Cancellation) -> Query:
    """Select the events that the cancellation covers, each with its id as their `rule`."""
    modes, account = [cancellation.mode] if cancellation.mode else MODES, cancellation.account
    scopes = [scope_key(account or "%", mode) for mode in modes]
    patterns = [scope.replace("_", r"\_") for scope in scopes]
    values = cancellation.id, patterns, like(cancellation.event_type), cancellation.since, cancellation.until
    if cancellation.event_ids:
        return Query(_CANCELLED.format(_NAMED), (*values, cancellation.event_ids, scopes))
    return Query(_CANCELLED.format(_IN_WINDOW), (*values, cancellation.created_at + _KNOWN_AFTER))


def maybe_cancelled_by(windows: Sequence[Cancellation]) -> Query:
    """Select in one scan the events that have the time of any of these windows, and the account of any."""
    accounts = {each.account for each in windows}
    scopes = None if None in accounts else [scope_key(each, mode) for each in filter(None, accounts) for mode in MODES]
    starts, ends = [each.since or 0 for each in windows], [each.until or each.created_at for each in windows]
    known_at = max(each.created_at for each in windows) + _KNOWN_AFTER
    values = windows[0].id, ["%"], None, min(starts), None, known_at, scopes, starts, ends
    return Query(_CANCELLED.format(_IN_ANY_WINDOW), values)


def erased_by(erasures: Sequence[Erasure]) -> Query:
    """Select the events of one erasure of a whole account, or of any number that name codes, each with its `rule`."""
    if erasures[0].whole_account:
        return Query(_OF_ACCOUNT, (erasures[0].id, _both_scopes(erasures[0])))
    return Query(ERASED, codes_of(erasures))


def old_charges_erased_by(erasures: Sequence[Erasure]) -> Query:
    if erasures[0].whole_account:
        return Query(_OLD_CHARGES_OF_ACCOUNT, (_both_scopes(erasures[0]),))
    return Query(ERASED_OLD_CHARGES, codes_of(erasures))


async def pages(connection: Connection, query: Query) -> AsyncIterator[list[Row]]:
    """Yield the result in pages. The connection is free between them, but can have one such result at a time."""
    await connection.execute("close all")
    await connection.execute(f"declare covered cursor with hold for {query.sql}", *query.values)
    while page := await (await connection.prepare(f"fetch {PAGE} from covered")).fetch():
        yield page
    await connection.execute("close covered")


def _both_scopes(erasure: Erasure) -> list[str]:
    return [scope_key(erasure.account, mode) for mode in MODES]


def codes_of(erasures: Sequence[Erasure]) -> list[Sequence[Any]]:
    """Return the parameters of `_GIVEN`."""
    rows = [
        (each.id, scope_key(each.account, each.mode), each.created_at, *codes, each.only_of)
        for each in erasures
        for codes in (
            *((code, None, None) for code in each.charge_codes),
            *((None, code, None) for code in each.order_codes),
            *((None, None, code) for code in each.event_ids),
        )
    ]
    return list(zip(*rows, strict=True)) or [()] * 7
