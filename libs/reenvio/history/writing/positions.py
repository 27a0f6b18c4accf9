"""How far each topic has been applied to the tables. A position is stored in the same transaction as the rows."""

from collections.abc import Mapping

from reenvio.history.sql.database import Queries

_READ = "select partition, next_offset from positions where topic = $1"
_START = """
insert into positions select $1, * from unnest($2::integer[], $3::bigint[]) order by 2
on conflict (topic, partition) do nothing  -- naming the key makes a half-restored table an outage
"""
_ADVANCE = """
update positions set next_offset = moved.new
from unnest($2::integer[], $3::bigint[], $4::bigint[]) as moved (partition, old, new)
where topic = $1 and positions.partition = moved.partition and next_offset = moved.old
returning 1
"""
_FORGET = "delete from positions where topic = $1"
_READ_VERSIONED = "select next_offset, xmin::text from positions where topic = $1"
_ADVANCE_VERSIONED = "update positions set next_offset = $3 where topic = $1 and xmin::text = $2 returning 1"


class Positions(Queries):
    async def read(self, topic: str) -> dict[int, int]:
        """Return the next offset of each partition."""
        return {row["partition"]: row["next_offset"] for row in await self._connection.fetch(_READ, topic)}

    async def start(self, topic: str, beginnings: Mapping[int, int]) -> None:
        await self._connection.execute(_START, topic, list(beginnings), list(beginnings.values()))

    async def advance(self, topic: str, old: Mapping[int, int], new: Mapping[int, int]) -> bool:
        """Compare and set. If this returns false, another projector or a restore has moved one: roll back."""
        moved = await self._connection.fetch(
            _ADVANCE, topic, list(new), [old[each] for each in new], list(new.values())
        )
        return len(moved) == len(new)

    async def forget(self, topic: str) -> None:
        await self._connection.execute(_FORGET, topic)

    async def read_versioned(self, topic: str) -> tuple[int, str]:
        """Return the position in a one-partition topic, with a version that a restore changes even if that stays."""
        while True:  # a rebuild may delete the row between the two statements
            await self.start(topic, {0: 0})
            if row := await self._connection.fetchrow(_READ_VERSIONED, topic):
                return row["next_offset"], row["xmin"]

    async def advance_versioned(self, topic: str, version: str, offset: int) -> bool:
        """Set the position, unless it has another version by now. Return whether it was set."""
        return bool(await self._connection.fetch(_ADVANCE_VERSIONED, topic, version, offset))
