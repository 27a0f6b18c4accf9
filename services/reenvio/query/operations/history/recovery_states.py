"""What automatic recovery is about to do, for a target and for one dead delivery."""

from typing import NamedTuple

from reenvio.history.rows import DestinationKey, StoredDelivery
from reenvio.history.session import Session
from reenvio.model.types import LASTING_ERRORS, POSTBACK, Millis, Scope, Target
from reenvio.model.urls import Url
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.recovery import outage_rules as rules
from reenvio.query.operations.recovery.outages import find_outage
from reenvio.runtime.clock import now

MOST_HOSTS = 5  # of a scope's postbacks that are described


class RecoveryState(NamedTuple):
    host: str  # empty for an endpoint
    replay_id: str | None = None  # of the one that is running
    is_over: bool = False  # the server has answered, and a replay is about to start
    probe_at: Millis | None = None  # unless it is due already


async def recovery_states(backend: Backend, scope: Scope, target: Target) -> list[RecoveryState]:
    """Describe the endpoint's outage, or those of some postback hosts."""
    if not _is_on(backend, scope, target):
        return []
    states = []
    async with backend.history.session(scope) as session:
        hosts = await session.destinations.awaited_hosts(scope, MOST_HOSTS) if target == POSTBACK else None
        for key in [DestinationKey(scope, target)] if hosts is None else hosts:
            if (destination := await session.destinations.get(key)) is None:
                continue
            if replay := destination.running_replay:
                states.append(RecoveryState(key.host, replay.id))
            elif outage := await find_outage(session, destination, backend.settings.probe_interval):
                due_at = max(outage.due_at, destination.check_at or 0)
                states.append(RecoveryState(key.host, None, outage.is_over, due_at if due_at > now() else None))
    return states


async def awaits_recovery(backend: Backend, session: Session, tried: StoredDelivery) -> bool:
    """Tell whether an automatic replay is going to send a delivery that has no attempt to come."""
    scope, target = tried.record.scope, tried.record.target
    if tried.succeeded or tried.stop_reason or tried.error in LASTING_ERRORS or not _is_on(backend, scope, target):
        return False
    key = DestinationKey(scope, target, Url(tried.url).host if target == POSTBACK else "")
    if (destination := await session.destinations.get(key)) is None:
        return False
    replay = destination.running_replay or rules.next_replay(destination, "", now())
    return bool(replay and await session.dead.undelivered_among(replay, [tried.record.code]))


def _is_on(backend: Backend, scope: Scope, target: Target) -> bool:
    account = backend.accounts.get(scope.account)
    return account is not None and rules.is_on(account, scope.mode, target, backend.settings.auto_recover)
