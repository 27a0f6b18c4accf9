"""The operation that lists the latest ids which a producer used again."""

from reenvio.model.records import ConflictingRepeat
from reenvio.postgres import conflicts
from reenvio.query.operations.backend import Backend


async def latest_conflicts(backend: Backend) -> list[ConflictingRepeat]:
    async with backend.connection(None) as connection:
        return await conflicts.latest(connection, conflicts.KEPT)
