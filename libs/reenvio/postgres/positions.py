"""The projector's position in each partition of `history`, which is stored in Postgres."""

from collections.abc import Mapping

from reenvio.postgres.database import Connection

Positions = Mapping[int, int]  # the next offset of each partition

_ADVANCE = """
update positions set next_offset = moved.new
from unnest($2::integer[], $3::bigint[], $4::bigint[]) as moved (partition, old, new)
where topic = $1 and positions.partition = moved.partition and next_offset = moved.old
returning 1
"""

_START = """
insert into positions select $1, * from unnest($2::integer[], $3::bigint[]) order by 2
on conflict (topic, partition) do nothing  -- naming the key makes a half-restored table an outage
"""


async def read(connection: Connection, topic: str) -> dict[int, int]:
    rows = await connection.fetch("select partition, next_offset from positions where topic = $1", topic)
    return {row["partition"]: row["next_offset"] for row in rows}


async def start(connection: Connection, topic: str, beginnings: Positions) -> None:
    """Give a position to each partition that has none."""
    await connection.execute(_START, topic, list(beginnings), list(beginnings.values()))


async def advance(connection: Connection, topic: str, old: Positions, new: Positions) -> bool:
    """Compare and set. False if another projector or a restore has moved a position: the caller must roll back."""
    moved = await connection.fetch(_ADVANCE, topic, list(new), [old[each] for each in new], list(new.values()))
    return len(moved) == len(new)


async def forget(connection: Connection, topic: str) -> None:
    await connection.execute("delete from positions where topic = $1", topic)


async def read_versioned(connection: Connection, name: str) -> tuple[int, str]:
    """A position that is not a topic's, and its row's version, which a restore changes even if the position stays."""
    while True:  # a rebuild may delete the row between the two statements
        await start(connection, name, {0: 0})
        if row := await connection.fetchrow("select next_offset, xmin::text from positions where topic = $1", name):
            return row["next_offset"], row["xmin"]


async def advance_versioned(connection: Connection, name: str, version: str, offset: int) -> bool:
    """False if the row has another version by now."""
    sql = "update positions set next_offset = $3 where topic = $1 and xmin::text = $2 returning 1"
    return bool(await connection.fetch(sql, name, version, offset))
