"""Writing and following `arrivals`, which has the test-mode events in the order that they were projected."""

import heapq
from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from operator import itemgetter

from reenvio.model.records import EventAccepted, Fact
from reenvio.model.types import PING, Millis, Scope
from reenvio.postgres.database import Connection, Row, execute_by_column, scope_key

_INSERT = """
insert into arrivals (scope, partition, record_offset, event_id, digest, accepted_at, sequence)
select * from unnest($1::text[], $2::integer[], $3::bigint[], $4::text[], $5::bigint[], $6::bigint[], $7::bigint[])
on conflict (scope, partition, record_offset) do nothing
"""
_FROM = """
select found.* from unnest($2::bigint[]) with ordinality as wanted (start, place), lateral (
    select * from arrivals where scope = $1 and partition = (place - 1)::integer and record_offset >= start
    order by record_offset limit $3
) as found
order by partition, record_offset
"""


async def add(connection: Connection, placed: Iterable[tuple[Fact, int, int]], horizon: Millis) -> None:
    """Each fact comes with its partition and offset."""
    rows = [
        (scope_key(fact.account, fact.mode), partition, offset, fact.id, fact.digest, fact.accepted_at, fact.sequence)
        for fact, partition, offset in placed
        if isinstance(fact, EventAccepted) and fact.mode == "test" and fact.accepted_at >= horizon
        if fact.type != PING and fact.not_sent_reason != "deliver_false"
    ]
    await execute_by_column(connection, _INSERT, rows)


async def following(connection: Connection, scope: Scope, offsets: Sequence[int], limit: int) -> list[Row]:
    """The first rows from each partition's offset on, oldest first. Of each partition it gives a run with no gap."""
    rows = await connection.fetch(_FROM, scope_key(*scope), offsets, limit)
    runs = [list(run) for _, run in groupby(rows, itemgetter("partition"))]
    return list(islice(heapq.merge(*runs, key=itemgetter("accepted_at", "sequence")), limit))
