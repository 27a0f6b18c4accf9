"""A destination's outage as the history shows it. The job that recovers from it and the pages both ask here."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from reenvio.history.rows import DeadDelivery, DestinationKey, ReplayProgress, StoredDestination
from reenvio.history.session import Session
from reenvio.model.records import Replay
from reenvio.model.types import Millis
from reenvio.query.operations.recovery import outage_rules as rules
from reenvio.runtime.clock import new_id, now

MOST_PROBED = 100  # of an outage's deliveries, which take turns


class OpenOutage(NamedTuple):
    replay: Replay  # that would send what has died, not yet counted
    oldest: list[DeadDelivery]
    is_over: bool
    due_at: Millis  # for the replay if it is over, or else for the next probe


async def find_outage(session: Session, destination: StoredDestination, interval: Millis) -> OpenOutage | None:
    """Return the outage if any dead delivery waits for a replay. While one runs, none does."""
    if destination.running_replay or not (replay := rules.next_replay(destination, new_id("rpl"), now())):
        return None
    if not (oldest := await session.dead.oldest(replay, MOST_PROBED)):
        return None
    first_death = min(each.died_at for each in oldest)
    if rules.is_over(destination, first_death):
        return OpenOutage(replay, oldest, True, rules.next_replay_at(destination, interval))
    return OpenOutage(replay, oldest, False, rules.next_probe_at(destination, first_death, interval))


async def if_interrupted(session: Session, progress: ReplayProgress, held: Collection[str] = ()) -> Replay | None:
    """Return an automatic replay as interrupted, if its server is down again or its endpoint was disabled.

    `held` are the paused children that it has gone past.
    """
    replay, endpoint_error = progress.replay, progress.replay.endpoint_error or progress.endpoint_error
    if not replay.recovery or replay.recovery.interrupted_at or not (progress.failed or endpoint_error):
        return None
    if (destination := await session.destinations.get(DestinationKey.of(replay))) is None:
        return None
    failures = await session.dead.failures_since(replay, destination.succeeded_at, rules.RUN_MIDWAY, held)
    is_interrupted = endpoint_error or rules.is_down_again(progress, failures)
    return rules.interrupted(replay, destination.succeeded_at) if is_interrupted else None


async def if_in_the_way(session: Session, progress: ReplayProgress, held: Collection[str]) -> Replay | None:
    """Return an automatic replay that only waits for paused children as interrupted, if others need recovery.

    A destination has one automatic replay at a time. The next one covers the paused children's deliveries again.
    """
    replay = replace(progress.replay, lanes={})
    if replay.recovery and replay.recovery.interrupted_at:
        return replay
    if interrupted := await if_interrupted(session, progress._replace(replay=replay), held):
        return interrupted
    destination = await session.destinations.get(DestinationKey.of(replay))
    following = destination and rules.next_replay(destination, "", now())
    if destination and following and await session.dead.oldest(following, 1, lambda child: child in held):
        return rules.interrupted(replay, min(destination.succeeded_at, destination.died_at))
    return None
