"""The rules of automatic recovery: which deaths belong to an outage, when it is over, and when it has begun again."""

from collections.abc import Sequence

from msgspec.structs import replace

from reenvio.history.rows import FailedAttempt, ReplayProgress, StoredDestination
from reenvio.model.accounts import Account
from reenvio.model.limits import REPLAYS_AT_ONCE
from reenvio.model.records import Recovery, Replay
from reenvio.model.times import MINUTE
from reenvio.model.types import POSTBACK, Millis, Mode, Target

LATE_DEATH = 5 * MINUTE  # a death may be recorded after later ones, since its POST took longer
MOST_FRUITLESS = 2  # replays in a row that deliver nothing. The failures of the next are final, whatever their cause
# Failures in a row that show an outage: at a replay's end, and while POSTs that may yet succeed are under way.
RUN_AT_THE_END, RUN_MIDWAY = 5, 2 * REPLAYS_AT_ONCE

_UNREACHABLE = "connection_failed", "dns_error", "tls_error", "auth_failed"
_UNAVAILABLE = 429, 502, 503, 504


def is_on(account: Account, mode: Mode, target: Target, by_default: bool) -> bool:
    if account.closed_at or account.endpoint_error(mode, target):
        return False
    return account.recovers(mode, target, by_default)


def next_replay(destination: StoredDestination, replay_id: str, moment: Millis) -> Replay | None:
    """Return the replay that would send what has died, not yet counted. Return None if there can be nothing."""
    key, previous = destination.key, destination.replay
    since = max(destination.dismissed_at, _not_covered_by(previous.replay) if previous else 0)
    if not destination.deaths or destination.died_at < since:
        return None
    was_fruitless = previous and _interrupted_at(previous) and not previous.succeeded
    fruitless = _recovery(previous.replay).fruitless + 1 if previous and was_fruitless else 0
    return Replay(
        *key.scope,
        replay_id,
        moment,
        since,
        until=destination.died_at,
        total=0,
        lanes={key.target.key: None},
        endpoint_id=key.target.endpoint_id,
        target=POSTBACK.kind if key.target == POSTBACK else None,
        recovery=Recovery(key.host, fruitless),
    )


def is_over(destination: StoredDestination, first_death: Millis) -> bool:
    """Tell whether the server has answered since a delivery died, and since a replay last found it down."""
    return destination.succeeded_at > max(first_death, _interrupted_at(destination.replay))


def next_replay_at(destination: StoredDestination, interval: Millis) -> Millis:
    """Return when a replay may start. Without a wait, a server that refuses many deliveries would get many."""
    previous = destination.replay
    return previous.replay.created_at + min(interval, MINUTE) if previous and not previous.succeeded else 0


def next_probe_at(destination: StoredDestination, first_death: Millis, interval: Millis) -> Millis:
    return max(first_death, destination.probed_at, _interrupted_at(destination.replay)) + interval


def is_down_again(progress: ReplayProgress, failures: Sequence[FailedAttempt]) -> bool:
    """Tell an outage from deliveries that a healthy server refuses.

    `failures` are those of an automatic replay since the server's last success, the latest first.
    """
    if not failures or _recovery(progress.replay).fruitless >= MOST_FRUITLESS:
        return False
    if progress.replay.lanes:
        return len(failures) >= RUN_MIDWAY
    is_unavailable = failures[0].status_code in _UNAVAILABLE and not progress.succeeded
    return len(failures) >= RUN_AT_THE_END or failures[0].error in _UNREACHABLE or is_unavailable


def interrupted(replay: Replay, succeeded_at: Millis) -> Replay:
    """End a replay's sending. What it has not sent, and what failed since the last success, waits for the next."""
    return replace(replay, lanes={}, recovery=replace(_recovery(replay), interrupted_at=succeeded_at))


def _not_covered_by(previous: Replay) -> Millis:
    if previous.status == "cancelled":
        return previous.created_at
    return (
        previous.since
        if _recovery(previous).interrupted_at
        else max(previous.since, (previous.until or 0) - LATE_DEATH)
    )


def _interrupted_at(previous: ReplayProgress | None) -> Millis:
    return _recovery(previous.replay).interrupted_at if previous else 0


def _recovery(replay: Replay) -> Recovery:
    assert replay.recovery is not None
    return replay.recovery
