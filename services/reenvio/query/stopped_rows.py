"""Whether a row's event is cancelled or erased.

The rules are asked as well as the row's own flags. So an answer follows a rule at once, and also while the projector
is still clearing a restored backup.
"""

from collections.abc import Sequence

from reenvio.controls.rules import Rules, Subject
from reenvio.controls.stopping import erased_body, erased_url
from reenvio.model.types import Scope, StopReason
from reenvio.model.urls import masked
from reenvio.postgres import events
from reenvio.postgres.bodies import body_of
from reenvio.postgres.database import Connection, Row, scope_of


def is_cancelled(rules: Rules, event: Row) -> bool:
    return event["cancelled"] or rules.is_cancelled(subject_of(event))


def is_erased(rules: Rules, event: Row) -> bool:
    return event["erased"] or rules.is_erased(subject_of(event))


def stop_reason(rules: Rules, event: Row) -> StopReason | None:
    return "erased" if is_erased(rules, event) else "cancelled" if is_cancelled(rules, event) else None


def shown_body(rules: Rules, event: Row) -> bytes:
    body = body_of(event)
    return erased_body(body) if is_erased(rules, event) else body


def shown_url(url: str, endpoint_id: str | None, erased: bool) -> str:
    return masked(erased_url(url, endpoint_id) if erased else url)


async def erased_events(rules: Rules, connection: Connection, scope: Scope, rows: Sequence[Row]) -> set[events.Key]:
    """Of the events of these deliveries."""
    keys = list(set(map(events.key_in, rows))) if rules.may_be_erased(scope.account) else []
    found = zip(keys, await events.heads(connection, keys), strict=True)
    return {key for key, event in found if event and is_erased(rules, event)}


def is_erased_attempt(rules: Rules, row: Row) -> bool:
    """Of a row from `attempts.find`."""
    scope = scope_of(row["scope"])
    if row["erased"] or row["published_at"] is None or not rules.may_be_erased(scope.account):
        return bool(row["erased"])
    event = row["event_id"], row["event_type"], row["published_at"], row["charge_code"], row["order_code"]
    return rules.is_erased(Subject(*scope, *event))


def subject_of(event: Row) -> Subject:
    codes = event["charge_code"], event["order_code"]
    return Subject(*scope_of(event["scope"]), event["id"], event["type"], event["published_at"], *codes)
