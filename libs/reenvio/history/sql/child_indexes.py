"""The indexes that find one child's rows among its parent's. They exist only once the history has a parent's copy.

Even an empty index slows the planning of every query, so an installation with no marketplace does without them. Each
partition has its own. No answer depends on them: a query that comes before they are built only takes longer.
"""

from reenvio.history.sql.database import Connection, Row

HAS_COPIES = "select exists (select from event_rows where child is not null)"


def _of_streams(rest: str, *keys: str) -> dict[str, str]:
    """Define an index of each child's part of the streams, and of those kinds of bundle. See listings.py."""
    return {
        f"child_{key}": f"(hashtextextended(child, {key}), {rest}) where child is not null and {key} is not null"
        for key in ("stream", *keys)
    }


_UNDELIVERED = {
    "child_undelivered": "(child, indexed_endpoint_id, event_at, packed_code) where child is not null and not succeeded"
}
# By table, and by what follows the partition's name in the index's.
INDEXES = {
    "event_rows": _of_streams("created_at, id", "endpoint_bundle"),
    "attempt_rows": _of_streams("resolved, created_at", "endpoint_bundle", "type_bundle"),
    "delivery_rows": _of_streams("succeeded, created_at", "endpoint_bundle", "type_bundle") | _UNDELIVERED,
}
_TABLES, _SUFFIXES = zip(*((table, suffix) for table, own in INDEXES.items() for suffix in own), strict=True)
_MISSING = """
select of_table, relname, suffix from unnest($1::text[], $2::text[]) as wanted (of_table, suffix)
join pg_inherits on inhparent = to_regclass(of_table) join pg_class on pg_class.oid = inhrelid
where not exists (
    select from pg_index where indexrelid = to_regclass(quote_ident(relname || '_' || suffix)) and indisvalid offset 0
)
limit 1
"""


async def first_missing(connection: Connection) -> Row | None:
    """Return the table, the partition and the suffix of an index that is yet to be built."""
    return await connection.fetchrow(_MISSING, _TABLES, _SUFFIXES)
