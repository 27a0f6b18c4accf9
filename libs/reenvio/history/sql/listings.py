"""Builds the SQL of listings, whose cost depends neither on the table's size nor on how rare a filter's value is.

A *stream* is the rows of one scope that have the same values in some low-cardinality columns, such as endpoint,
event type and status. An index keeps each stream in order of time. A listing goes through the scope's streams, keeps
those that match the filters, and merges their first rows.
"""

import re
from dataclasses import dataclass
from typing import Any

from reenvio.history.rows import Codes
from reenvio.history.sql.lookups import has_id_in_any_scope, same
from reenvio.model.records import Position
from reenvio.model.times import Window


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
    streams: str = ""  # SQL for the streams of the scope $1, with the columns that they can be filtered by
    stream_key: tuple[str, ...] = ("stream",)  # the columns before `created_at` in its index
    # The column after `created_at` in its index, which `id` begins with, up to a space. Without one, a page reads all
    # rows of its last millisecond, which are few if Reenvio's or Kafka's clock gave it.
    indexed_id: str | None = None


def _attempt_streams(flag: str) -> str:
    """Select the streams of attempts or deliveries, split by whether the delivery has succeeded."""
    return f"""
        select id as stream, event_type, endpoint_id, status, url, {flag}
        from streams, (values (true), (false)) as flags ({flag})
        where scope = $1 and endpoint_id is not null and ({flag} or status <> 'success')
    """


_EVENT_STREAMS = "select id as stream, event_type as type from streams where scope = $1 and endpoint_id is null"
EVENTS = Table("event_view", "id || ' ' || digest", True, _EVENT_STREAMS, indexed_id="id")
ATTEMPTS = Table("attempt_view", "id", True, _attempt_streams("resolved"), ("stream", "resolved"))
DELIVERIES = Table("delivery_view", "code", False, _attempt_streams("succeeded"), ("stream", "succeeded"))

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
        self._of_rows = ["true"]
        self._candidates: str | None = None

    def bind(self, sql: str, *values: Any) -> str:
        self.values += values
        return sql.format(*(f"${number}" for number in range(len(self.values) - len(values) + 1, len(self.values) + 1)))

    def streams(self, condition: str, *values: Any) -> None:
        """Filter on the stream's columns. A None among the values means that the filter was not given."""
        if None not in values:
            self._of_streams.append(self.bind(condition, *values))

    def rows(self, condition: str, *values: Any) -> None:
        """Filter on any column. Unless the index covers it, it should pass nearly every row."""
        if None not in values:
            self._of_rows.append(self.bind(condition, *values))

    def within(self, window: Window) -> None:
        self.rows("created_at >= {}", window[0])
        self.rows("created_at <= {}", window[1])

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
        return f"event_key = event_key($1, {value}) and id = {value}" if self._has_scope else has_id_in_any_scope(value)

    def merge(self, limit: int, *, streams: str = "true", rows: str = "true") -> str:
        """Select the first `limit` rows. `streams` and `rows` are further conditions, for this merge alone."""
        table = self._table
        if self._candidates:
            return self.first(limit, source=f"({self._candidates} offset 0) as {table.name}")
        indexed = ["created_at", table.indexed_id] if table.indexed_id else ["created_at"]
        in_index = self._order_by(*indexed)
        conditions = [f"{column} = each.{column}" for column in table.stream_key]
        of_stream = f"from {table.name} where {' and '.join([*conditions, *self._of_rows, rows])}"
        of_streams, first = " and ".join([*self._of_streams, streams]), f"fetch first {limit} rows with ties"
        # If the streams' first rows would fill the page by themselves, no row beyond the last of them can be on it.
        last, is_within, no_end = ("min", ">=", -(2**62)) if table.newest_first else ("max", "<=", 2**62)
        return f"""
            select found.* from (
                select *, case when count(*) over () >= {limit} then {last}(head_at) over () else {no_end} end as end_at
                from (
                    select each.*, created_at as head_at
                    from (select * from ({table.streams}) as streams where {of_streams} offset 0) as each,
                    lateral (select {", ".join(indexed)} {of_stream} order by {in_index} limit 1) as head
                    order by {in_index} {first}
                ) as heads
            ) as each,
            lateral (select * {of_stream} and created_at {is_within} end_at order by {in_index} {first}) as found
            order by {self.order} limit {limit}
        """

    def first(self, limit: int, *, source: str | None = None) -> str:
        """Select the first `limit` rows that pass the filters, without merging streams."""
        return f"select * from {source or self._table.name} where {self.filters} order by {self.order} limit {limit}"

    @property
    def filters(self) -> str:
        return " and ".join([*self._of_streams, *self._of_rows])

    @property
    def order(self) -> str:
        return self._order_by("created_at", self._table.id)

    def _order_by(self, *columns: str) -> str:
        return ", ".join(f"{column} {'desc' if self._table.newest_first else 'asc'}" for column in columns)
