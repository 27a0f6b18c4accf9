"""Builds the SQL of listings, whose cost depends neither on the table's size nor on how rare a filter's value is.

A *stream* is the rows of one scope that have the same values in some low-cardinality columns, such as endpoint,
event type and status. An index keeps each stream in order of time. A listing goes through the scope's streams, keeps
those that match the filters, and merges their first rows.

A scope may have a stream for each endpoint and type. So past its first streams, rows are also indexed by two *bundles*
of streams: that of all types, and that of all endpoints. A listing merges the kind that its filters do not split.

Each child's part of a parent's stream or bundle is indexed too, so a listing of one child is merged in the same way.
"""

import re
from dataclasses import dataclass
from typing import Any

from reenvio.history.rows import Codes
from reenvio.history.sql import child_indexes
from reenvio.history.sql.columns import scope_of
from reenvio.history.sql.database import Connection
from reenvio.history.sql.lookups import events_with, has_id_in_any_scope, same
from reenvio.model.records import Position
from reenvio.model.times import Window

_HAS_BUNDLES = "select endpoint_bundle from streams where scope = $1 and endpoint_bundle is not null order by 1 limit 1"
# These select streams of the scope $1. The order leaves the planner no other index.
_ALL = "select * from streams where scope = $1"
_UNBUNDLED = f"({_ALL} and endpoint_bundle is null order by endpoint_bundle offset 0)"
_ONE_OF_EACH = f"""
with recursive found as (
    ({_ALL} and {{bundle}} is not null order by {{bundle}} limit 1) union all
    select next.* from found, lateral ({_ALL} and {{bundle}} > found.{{bundle}} order by {{bundle}} limit 1) as next
) select * from found
"""
_MEMBERS = f"""
select member.* from ({{}}) as each, lateral ({_ALL} and endpoint_bundle = each.endpoint_bundle offset 0) as member
"""
_SAMPLE = 4  # pages of rows that a merge reads to find where its own ends, besides the first row of each stream


def like(event_type: str | None) -> str | None:
    """Return the LIKE pattern of a filter by type: an exact type, or a prefix such as `charge.` or `charge.*`."""
    if event_type is None:
        return None
    escaped = re.sub(r"[\\%_]", r"\\\g<0>", event_type.removesuffix("*"))
    return f"{escaped}%" if event_type.endswith((".", "*")) else escaped


@dataclass(frozen=True)
class Table:
    name: str
    id: str  # SQL for the text that orders the rows of one millisecond
    newest_first: bool
    streams: str = ""  # SQL for its own among the streams `{}`, with the columns that they can be filtered by
    flags: tuple[str, ...] = ()  # the columns between the stream and `created_at` in its index
    # The column after `created_at` in its index, which `id` begins with, up to a space. Without one, a page reads all
    # rows of its last millisecond, which are few if Reenvio's or Kafka's clock gave it.
    indexed_id: str | None = None


def _attempt_streams(flag: str) -> str:
    """Select the streams of attempts or deliveries, split by whether the delivery has succeeded."""
    return f"""
        select id as stream, endpoint_bundle, type_bundle, event_type, endpoint_id, status, url, of_children, {flag}
        from ({{}}) as streams, (values (true), (false)) as flags ({flag})
        where endpoint_id is not null and ({flag} or status <> 'success')
    """


_EVENT_STREAMS = """
select id as stream, endpoint_bundle, event_type as type, of_children from ({}) as streams where endpoint_id is null
"""
EVENTS = Table("event_view", "id || ' ' || digest", True, _EVENT_STREAMS, indexed_id="id")
ATTEMPTS = Table("attempt_view", "id", True, _attempt_streams("resolved"), ("resolved",))
DELIVERIES = Table("delivery_view", "code", False, _attempt_streams("succeeded"), ("succeeded",))

_WITH_ANY_CODE = f"""(
    select * from event_view where {{has_id}}
    union all select * from event_view where {same("charge_code", "{code}")} and id <> {{code}}
    union all select * from event_view
    where {same("order_code", "{code}")} and id <> {{code}} and charge_code is distinct from {{code}}
) as events"""


class Listing:
    """A query that is being built. Values are always passed as parameters, each written as `{}` in a condition."""

    def __init__(self, table: Table, scope: str | None = None) -> None:
        """Start a query whose $1 is the scope. Only a listing that has one can merge streams."""
        self.values: list[Any] = [] if scope is None else [scope]
        self._has_scope = scope is not None
        self._table = table
        self._of_streams = ["true"]
        self._of_types: list[str] = []
        self._of_endpoints: list[str] = []
        self._of_rows = ["true"]
        self._has_bundles = self._has_child_indexes = False
        self._child: str | None = None  # the parameter that has its id
        self._of_account: list[str] = []
        self._candidates: str | None = None

    def bind(self, sql: str, *values: Any) -> str:
        self.values += values
        return sql.format(*(f"${number}" for number in range(len(self.values) - len(values) + 1, len(self.values) + 1)))

    def streams(self, condition: str, *values: Any) -> None:
        """Filter on what a bundle's streams share: the status, the flag, and being of pings, postbacks or children."""
        self._of_streams += self._if_given(condition, values)

    def types(self, condition: str, *values: Any) -> None:
        self._of_types += self._if_given(condition, values)

    def endpoints(self, condition: str, *values: Any) -> None:
        """Filter on the stream's endpoint and URL."""
        self._of_endpoints += self._if_given(condition, values)

    def rows(self, condition: str, *values: Any) -> None:
        """Filter on any column. Unless the index covers it, it should pass nearly every row."""
        self._of_rows += self._if_given(condition, values)

    def _if_given(self, condition: str, values: tuple[Any, ...]) -> list[str]:
        """Bind a filter, unless a None among its values says that it was not given."""
        return [] if None in values else [self.bind(condition, *values)]

    def within(self, window: Window) -> None:
        self.rows("created_at >= {}", window[0])
        self.rows("created_at <= {}", window[1])

    def about(self, account: str | None) -> None:
        """Keep the rows of one account's events. It is the scope's own, or a child."""
        if account is None:
            return
        if account == scope_of(self.values[0]).account:
            self.streams("not of_children")
            self._of_account = ["child is null"]
        else:
            self._child = self.bind("{}::text", account)
            self.streams("of_children")
            self._of_account = [f"child = {self._child}"]
            self._of_rows += self._of_account

    def after(self, position: Position | None) -> None:
        if position:
            table, beyond = self._table, "<" if self._table.newest_first else ">"
            self.rows(f"(created_at, {table.id}) {beyond} ({{}}, {{}})", *position)
            if table.indexed_id:
                at, place = position
                self.rows(f"(created_at, {table.indexed_id}) {beyond}= ({{}}, {{}})", at, place.partition(" ")[0])

    def among(self, query: str) -> None:
        """Search only the rows of `query`, a small set that another index finds, instead of scanning the streams."""
        self._candidates = query

    def events_with(self, codes: Codes) -> str | None:
        """Select the events that have all the codes, also of other scopes. Return None if no code is given."""
        given = {"charge_code": codes.charge, "order_code": codes.order}
        conditions = [same(column, self.bind("{}::text", code)) for column, code in given.items() if code is not None]
        if codes.event_id is not None:
            conditions.append(self._has_id(self.bind("{}::text", codes.event_id)))
        conditions += self._of_account  # many children may have the same codes
        source = "event_view"
        if codes.any is not None:
            code = self.bind("{}::text", codes.any)
            source = _WITH_ANY_CODE.format(has_id=self._has_id(code), code=code)
        # `offset 0` is an optimisation fence. Without it the planner may scan the whole scope's index for one code.
        return (
            None
            if codes == Codes()
            else f"(select * from {source} where {' and '.join(conditions) or 'true'} offset 0)"
        )

    def _has_id(self, value: str) -> str:
        if self._child:  # all children may have the same id, so the copies are found from the child's own rows
            originals = events_with(f"left($1, 5) || {self._child}", value)
            keys = f"array(select hashtextextended({self._child}, digest) from {originals} as originals)"
            return f"hashtextextended(child, child_digest) = any({keys}) and id || '' = {value}"  # hides other indexes
        return f"event_key = event_key($1, {value}) and id = {value}" if self._has_scope else has_id_in_any_scope(value)

    async def look_for_bundles(self, connection: Connection) -> None:
        """Let `merge` use the scope's bundles and the indexes by child, where they exist. That takes longer to plan."""
        self._has_child_indexes = self._child is not None and not await child_indexes.first_missing(connection)
        self._has_bundles = not self._candidates and bool(await connection.fetch(_HAS_BUNDLES, self.values[0]))

    def merge(self, limit: int, *, streams: str = "true", rows: str = "true") -> str:
        """Select the first `limit` rows. `streams` and `rows` are further conditions, for this merge alone."""
        if self._candidates:
            return self.first(limit, source=f"({self._candidates} offset 0) as {self._table.name}")
        if not self._has_bundles or (self._of_types and self._table.streams == _EVENT_STREAMS):
            return self.merge_streams(limit, streams=streams, rows=rows)
        bundle = "type_bundle" if self._of_types and not self._of_endpoints else "endpoint_bundle"
        bundles = _ONE_OF_EACH.format(bundle=bundle)
        if self._of_types and self._of_endpoints:
            members = _MEMBERS.format(f"select * from ({bundles}) as each where {' and '.join(self._of_endpoints)}")
            return self._merge("stream", f"{_UNBUNDLED} union all {members}", limit, streams, rows)
        # A bundle's key is a hash, which alone must not separate scopes.
        of_bundles = self._merge(bundle, bundles, limit, streams, f"{rows} and scope = $1")
        of_others = self._merge("stream", _UNBUNDLED, limit, streams, rows)
        return f"select * from (({of_bundles}) union all ({of_others})) as found order by {self.order} limit {limit}"

    def merge_streams(self, limit: int, *, streams: str, rows: str) -> str:
        """Do as `merge` without bundles, for a condition on rows whose index has the stream."""
        return self._merge("stream", _ALL, limit, streams, rows)

    def _merge(self, key: str, source: str, limit: int, streams: str, rows: str) -> str:
        """Merge the rows that have the same `key`, a stream or a bundle, as one of the streams in `source`."""
        table, keys = self._table, [key, *self._table.flags]
        indexed = ["created_at", table.indexed_id] if table.indexed_id else ["created_at"]
        in_index, first = self._order_by(*indexed), f"fetch first {limit} rows with ties"
        conditions = [self._has_key(key), *(f"{flag} = each.{flag}" for flag in table.flags)]
        of_stream = f"from {table.name} where {' and '.join([*conditions, *self._of_rows, rows])}"
        # If the streams' first rows would fill the page by themselves, no row beyond the last of them can be on it.
        last, is_within, no_end = ("min", ">=", -(2**62)) if table.newest_first else ("max", "<=", 2**62)
        return f"""
            select found.* from (
                select distinct {", ".join(keys)},
                       case when count(*) over () >= {limit} then {last}(head_at) over () else {no_end} end as end_at
                from (
                    select each.*, created_at as head_at from (
                        select {", ".join(keys)}, least(1 + {_SAMPLE * limit} / count(*) over (), {limit}) as share
                        from ({table.streams.format(source)}) as streams where {self._stream_filters} and {streams}
                    ) as each,
                    lateral (select {", ".join(indexed)} {of_stream} order by {in_index} limit share) as head
                    order by {in_index} {first}
                ) as heads
            ) as each,
            lateral (select * {of_stream} and created_at {is_within} end_at order by {in_index} {first}) as found
            order by {self.order} limit {limit}
        """

    def _has_key(self, key: str) -> str:
        if not self._has_child_indexes:
            return f"{key} = each.{key}"
        # `+ 0` hides the index of all children's rows, in which a small child's may be millions of rows away.
        of_child = f"hashtextextended(child, {key}) = hashtextextended({self._child}, each.{key})"
        return f"{of_child} and {key} + 0 = each.{key}"

    def first(self, limit: int, *, source: str | None = None) -> str:
        """Select the first `limit` rows that pass the filters, without merging streams."""
        return f"select * from {source or self._table.name} where {self.filters} order by {self.order} limit {limit}"

    @property
    def filters(self) -> str:
        return " and ".join([self._stream_filters, *self._of_rows])

    @property
    def _stream_filters(self) -> str:
        return " and ".join([*self._of_streams, *self._of_types, *self._of_endpoints])

    @property
    def order(self) -> str:
        return self._order_by("created_at", self._table.id)

    def _order_by(self, *columns: str) -> str:
        return ", ".join(f"{column} {'desc' if self._table.newest_first else 'asc'}" for column in columns)
