"""Builds the SQL of listings, whose cost depends neither on the table's size nor on how rare a filter's value is.

A *stream* is the rows of one scope that have the same values in some low-cardinality columns, such as endpoint,
event type and status. An index keeps each stream in sort order. A listing enumerates the streams with a skip scan
of that index, keeps the streams that match the filters, and merges their first rows.
"""

import re
from dataclasses import dataclass
from typing import Any

from reenvio.model.records import Position
from reenvio.model.times import Window


def like(event_type: str | None) -> str | None:
    """The LIKE pattern of a filter by type: an exact type, or a prefix such as `charge.` or `charge.*`."""
    if event_type is None:
        return None
    escaped = re.sub(r"[\\%_]", r"\\\g<0>", event_type.removesuffix("*"))
    return f"{escaped}%" if event_type.endswith((".", "*")) else escaped


@dataclass(frozen=True)
class Table:
    name: str
    stream: tuple[str, ...]  # the columns between `scope` and `created_at` in its index
    id: str
    newest_first: bool


class Listing:
    """Builds one query. Values are always passed as parameters, each written as `{}` in a condition."""

    def __init__(self, table: Table, scope: str | None = None) -> None:
        """The scope is $1. Only a listing that has one can merge streams."""
        self.values: list[Any] = [] if scope is None else [scope]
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
            self.rows(
                f"(created_at, {self._table.id}) {'<' if self._table.newest_first else '>'} ({{}}, {{}})",
                *position,
            )

    def among(self, query: str) -> None:
        """Search only the rows of `query`, a small set that another index finds, instead of scanning the streams."""
        self._candidates = query

    def merge(self, limit: int, *, floor: str = "true") -> str:
        """SQL for the first `limit` rows. `floor` is an extra condition that gives each stream's scan a lower bound."""
        table, order = self._table, self.order
        of_streams, of_rows = " and ".join(self._of_streams), " and ".join(self._of_rows)
        if self._candidates:
            return self.first(limit, source=f"({self._candidates} offset 0) as {table.name}")
        columns = ", ".join(table.stream)
        previous = ", ".join(f"stream.{column}" for column in table.stream)
        of_stream = f"""
            from {table.name} where scope = $1 and ({columns}) = ({previous}) and {of_rows} and {floor} order by {order}
        """
        return f"""
            select found.* from (
                select stream.* from (select * from ({self.all_streams()}) as streams where {of_streams}) as stream,
                lateral (select created_at, {table.id} {of_stream} limit 1) as head
                order by {order} limit {limit}
            ) as stream, lateral (select * {of_stream} limit {limit}) as found
            order by {order} limit {limit}
        """

    def first(self, limit: int, condition: str = "true", *, source: str | None = None) -> str:
        """SQL for the first `limit` rows that pass the filters and `condition`, without merging streams."""
        conditions = " and ".join([condition, *self._of_streams, *self._of_rows])
        return f"select * from {source or self._table.name} where {conditions} order by {self.order} limit {limit}"

    def all_streams(self) -> str:
        name, columns = self._table.name, ", ".join(self._table.stream)
        previous = ", ".join(f"hop.{column}" for column in self._table.stream)
        first = f"select {columns} from {name} where scope = $1 {{}} order by {columns} limit 1"
        return f"""
            with recursive hop as (
                ({first.format("")})
                union all
                select next.* from hop, lateral ({first.format(f"and ({columns}) > ({previous})")}) as next
            ) select * from hop
        """

    @property
    def order(self) -> str:
        direction = "desc" if self._table.newest_first else "asc"
        return f"created_at {direction}, {self._table.id} {direction}"
