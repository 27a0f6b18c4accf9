"""Builds the indexes by child, which `sql/child_indexes.py` defines."""

from reenvio.history.sql.child_indexes import HAS_COPIES, INDEXES, first_missing
from reenvio.history.sql.database import Connection, Queries
from reenvio.model.types import Millis

_LOCK = "hashtext('reenvio child indexes')"
# A build would deadlock with a restore, or take a name that it needs. A restore first drops the indexes of `streams`,
# and the partitioned indexes become valid only at its end.
_IS_BEING_RESTORED = """
select to_regclass('streams_by_type_bundle') is null or exists (
    select from pg_index where indrelid = any(array(select to_regclass(unnest($1::text[]))::oid)) and not indisvalid
)
"""


async def add_if_needed(connection: Connection, period: Millis) -> None:
    """Index a new period's partitions, which are empty."""
    if await connection.fetchval(HAS_COPIES):
        for table, own in INDEXES.items():
            for suffix, definition in own.items():
                partition = f"{table}_{period}"
                await connection.execute(
                    f'create index if not exists "{partition}_{suffix}" on "{partition}" {definition}'
                )


class ChildIndexes(Queries):
    async def are_missing(self) -> bool:
        return bool(await self._connection.fetchval(HAS_COPIES)) and bool(await first_missing(self._connection))

    async def build_one(self) -> bool:
        """Build a missing index without blocking any query, unless another process is at it. Return whether it did."""
        connection = self._connection
        if await connection.fetchval(_IS_BEING_RESTORED, list(INDEXES)):
            return False
        if not await connection.fetchval(f"select pg_try_advisory_lock({_LOCK})"):
            return False
        try:
            if missing := await first_missing(connection):
                table, partition, suffix = missing
                name, definition = f'"{partition}_{suffix}"', INDEXES[table][suffix]
                await connection.execute(f"drop index concurrently if exists {name}")  # an interrupted build leaves it
                await connection.execute(f'create index concurrently {name} on "{partition}" {definition}')
            return missing is not None
        finally:
            await connection.execute(f"select pg_advisory_unlock({_LOCK})")
