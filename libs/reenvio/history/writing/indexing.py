"""Builds the indexes by child, which `sql/child_indexes.py` defines."""

from reenvio.history.sql.child_indexes import HAS_COPIES, INDEXES, first_missing
from reenvio.history.sql.database import Connection, Queries
from reenvio.model.types import Millis

_LOCK = "hashtext('reenvio child indexes')"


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
