"""The sweeps that are still to be made. Each applies some cancellations or erasures to the rows that are older."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from reenvio.controls.records import Cancellation, Erasure
from reenvio.model.encoding import encode
from reenvio.postgres.database import Connection, execute_by_column

Rule = Cancellation | Erasure

_ADD = """
insert into sweeps (id, rules) select * from unnest($1::text[], $2::text[])
on conflict (id) do update set rules = excluded.rules
"""


class Sweep(NamedTuple):
    id: str  # of its first rule
    rules: list[Rule]
    version: str  # of its row, which a restore or a rebuild changes


async def add(connection: Connection, groups: Iterable[Sequence[Rule]]) -> None:
    await execute_by_column(connection, _ADD, {rules[0].id: encode(rules).decode() for rules in groups}.items())


async def waiting(connection: Connection) -> list[str]:
    """Return the ids of the first thousand, erasures before cancellations."""
    return [id_ for (id_,) in await connection.fetch("select id from sweeps order by id desc limit 1000")]


async def get(connection: Connection, sweep_id: str) -> Sweep | None:
    row = await connection.fetchrow("select rules, xmin::text from sweeps where id = $1", sweep_id)
    return Sweep(sweep_id, msgspec.json.decode(row["rules"], type=list[Rule]), row["xmin"]) if row else None


async def remove(connection: Connection, sweep: Sweep) -> bool:
    """Return false, and leave it, if its row has another version by now."""
    sql = "delete from sweeps where id = $1 and xmin::text = $2 returning 1"
    return bool(await connection.fetch(sql, sweep.id, sweep.version))
