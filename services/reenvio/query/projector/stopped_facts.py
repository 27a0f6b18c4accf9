"""Projecting facts under the rules: an erased event's data is never written, even in a rebuild."""

from collections.abc import Sequence

from reenvio.controls.rules import Rules
from reenvio.controls.stopping import erased_attempt, erased_event, erased_request, subject_of_event
from reenvio.model.records import AttemptFinished, AttemptRequested, EventAccepted, Fact
from reenvio.model.types import Millis, StopReason
from reenvio.postgres import events, stopped_events
from reenvio.postgres.database import Connection
from reenvio.postgres.projection import project
from reenvio.query.stopped_rows import is_erased


async def project_under(rules: Rules, connection: Connection, facts: Sequence[Fact], *, horizon: Millis) -> None:
    """Call this in a transaction."""
    if not rules.revision:
        return await project(connection, facts, horizon=horizon)
    subjects = {_key(fact): subject_of_event(fact) for fact in facts if isinstance(fact, EventAccepted)}
    cancelled = [key for key, subject in subjects.items() if rules.is_cancelled(subject)]
    erased = [key for key, subject in subjects.items() if rules.is_erased(subject)]
    # An attempt's fact lacks the codes that an erasure may name, so the row of its event is asked.
    earlier = list({key for fact in facts if (key := _key_if_at_risk(rules, fact)) and key not in subjects})
    found = zip(earlier, await events.heads(connection, earlier), strict=True)
    if to_clear := {*erased, *(key for key, event in found if event and is_erased(rules, event))}:
        facts = [_cleared(fact, to_clear) for fact in facts]
    stopped: dict[events.Key, StopReason] = dict.fromkeys(erased, "erased")
    stopped.update(dict.fromkeys(cancelled, "cancelled"))
    await project(connection, facts, horizon=horizon, stopped=stopped)
    if cancelled:
        await stopped_events.cancel(connection, cancelled)
    if erased:
        await stopped_events.erase(connection, erased)
    return None


def _key(fact: EventAccepted | AttemptRequested | AttemptFinished) -> events.Key:
    if isinstance(fact, EventAccepted):
        return events.key_of_fact(fact)
    return events.key_of_delivery(fact.delivery)


def _key_if_at_risk(rules: Rules, fact: Fact) -> events.Key | None:
    """Of the event of an attempt that may hold something to erase."""
    if not isinstance(fact, AttemptFinished | AttemptRequested):
        return None
    if not rules.may_be_erased(fact.delivery.account, fact.delivery.published_at):
        return None
    quotes_receiver = isinstance(fact, AttemptFinished) and (fact.excerpt or fact.error_detail)
    return _key(fact) if quotes_receiver or not fact.delivery.endpoint_id else None


def _cleared(fact: Fact, erased: set[events.Key]) -> Fact:
    match fact:
        case EventAccepted() if _key(fact) in erased:
            return erased_event(fact)
        case AttemptFinished() if _key(fact) in erased:
            return erased_attempt(fact)
        case AttemptRequested() if _key(fact) in erased:
            return erased_request(fact)
    return fact
