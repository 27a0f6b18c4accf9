"""Keeps a row for each endpoint and postback host, from which automatic recovery learns of an outage and its end.

`check_at` is the one column that the facts do not determine. The job sets it to when it wants to look again, and a
fact that cannot wait until then brings it forward.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import astuple

from reenvio.history.rows import DestinationKey, StoredDestination
from reenvio.history.sql.columns import destination_columns, scope_key
from reenvio.history.sql.database import Connection, Queries, execute_by_column
from reenvio.model.records import AttemptFinished, AttemptRequested, Replay
from reenvio.model.times import DAY, SECOND
from reenvio.model.types import LASTING_ERRORS, Millis, Mode

_LATEST = "day", "succeeded_at", "dismissed_at", "died_at", "probed_at", "replay_id"
# A death is looked at after a second. By then a busy server that does not use recovery has usually dismissed it.
_ADD = f"""
insert into destinations as old (scope, endpoint_id, host, succeeded_at, dismissed_at, died_at, probed_at, deaths,
                                 probes, replay_id, day, check_at)
select *, (greatest(succeeded_at, died_at, probed_at) + {DAY - 1}) / {DAY} * {DAY},
       case when replay_id is not null then 0 when died_at > dismissed_at then died_at + {SECOND} end
from unnest($1::text[], $2::text[], $3::text[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bigint[], $8::bigint[],
            $9::bigint[], $10::text[])
as new (scope, endpoint_id, host, succeeded_at, dismissed_at, died_at, probed_at, deaths, probes, replay_id)
on conflict (scope, endpoint_id, host) do update set
    {", ".join(f"{column} = greatest(old.{column}, excluded.{column})" for column in _LATEST)},
    deaths = old.deaths + excluded.deaths,
    probes = old.probes + excluded.probes,
    check_at = case when greatest(old.died_at, excluded.died_at) < greatest(old.dismissed_at, excluded.dismissed_at)
                    then null
                    when excluded.replay_id is not null then 0
                    when old.check_at is null then excluded.check_at
                    when excluded.succeeded_at > 0 then 0
                    else old.check_at end
"""
# A fact that came during the check may have changed what the job has to wait for.
_CHECK_AGAIN = """
update destinations set check_at = $4 where (scope, endpoint_id, host) = ($1, $2, $3)
and case when $4::bigint is null then deaths = $5 else succeeded_at = $6 end
"""
_MOVE = """
update destinations set check_at = $4 where ctid = any(array(
    select found.ctid from unnest($1::text[], $2::text[], $3::text[]) as wanted (of_scope, endpoint, of_host), lateral (
        select ctid from destinations where (scope, endpoint_id, host) = (of_scope, endpoint, of_host)
        and check_at + 0 is not null for update skip locked
    ) as found
))
"""


class _Change(Struct, gc=False):
    succeeded_at: Millis = 0
    dismissed_at: Millis = 0
    died_at: Millis = 0
    probed_at: Millis = 0
    deaths: int = 0
    probes: int = 0
    replay_id: str | None = None


async def add(
    connection: Connection,
    attempts: Iterable[AttemptFinished],
    requests: Iterable[AttemptRequested] = (),
    replays: Iterable[Replay] = (),
) -> None:
    """Note successes, deaths, probes, and the start or end of automatic replays. Each attempt must be added once."""
    changes = defaultdict[tuple[str, Mode, str, str], _Change](_Change)

    def change_of(fact: AttemptFinished | AttemptRequested) -> _Change:
        to = fact.delivery
        return changes[to.account, to.mode, to.endpoint_id or "", "" if to.endpoint_id else fact.host]

    for fact in attempts:
        if fact.error is None:
            change = change_of(fact)
            change.succeeded_at = max(change.succeeded_at, fact.started_at)
            change.dismissed_at = max(change.dismissed_at, 0 if fact.recovers else fact.started_at)
        elif fact.status == "dead" and fact.error not in LASTING_ERRORS:
            change = change_of(fact)
            change.died_at, change.deaths = max(change.died_at, fact.started_at), change.deaths + 1
        elif fact.trigger == "probe":
            change_of(fact).probes += 1
    for request in requests:
        if request.trigger == "probe":
            change = change_of(request)
            change.probed_at = max(change.probed_at, request.requested_at)
    for replay in replays:
        if replay.recovery and (replay.revision == 0 or replay.status != "running"):
            change = changes[*replay.scope, replay.endpoint_id or "", replay.recovery.host]
            change.replay_id = max(change.replay_id or "", replay.id)
    rows = [(scope_key(account, mode), *rest, *astuple(change)) for (account, mode, *rest), change in changes.items()]
    await execute_by_column(connection, _ADD, sorted(rows))  # in order, so that two projectors cannot deadlock


class Checks(Queries):
    """Sets when automatic recovery next looks at a destination."""

    async def again_at(self, seen: StoredDestination, moment: Millis | None) -> None:
        """Look again at `moment` or at a success. With None, look at a death or at the end of a replay."""
        key = destination_columns(seen.key)
        await self._connection.execute(_CHECK_AGAIN, *key, moment, seen.deaths, seen.succeeded_at)

    async def move(self, keys: Collection[DestinationKey], moment: Millis) -> None:
        """Change the time of those that have one. Any that is being written is left out."""
        if keys:
            await self._connection.execute(_MOVE, *zip(*map(destination_columns, keys), strict=True), moment)
