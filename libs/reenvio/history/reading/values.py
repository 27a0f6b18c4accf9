"""Turns rows into the values of `rows.py`. This is the one place that keeps an erased buyer's data from callers.

The rules are asked as well as a row's own flags. So a value follows a rule at once, and also while the projector is
still clearing a restored backup.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import asdict, astuple, replace

from reenvio.controls.rules import Rules, Subject
from reenvio.controls.stopping import erased_body, erased_postback, erased_url
from reenvio.history.rows import Listed, StoredAttempt, StoredDelivery, StoredEvent, WholeEvent
from reenvio.history.sql.bodies import body_of
from reenvio.history.sql.columns import detail_in, postback_in, scope_of
from reenvio.history.sql.database import Row
from reenvio.model.records import AttemptRequested, Delivery, Position

T = TypeVar("T")
_Columns = Row | dict[str, Any]


def listed(rows: list[Row], limit: int, value: Callable[[Row], T], position: Callable[[Row], Position]) -> Listed[T]:
    """Make a page from the result of a query that asked for one row more than `limit`."""
    return Listed(list(map(value, rows[:limit])), position(rows[limit - 1]) if len(rows) > limit else None)


def marks(rules: Rules, row: _Columns, event_id: str, event_type: str) -> tuple[bool, bool]:
    """Say whether a row's event is cancelled, and whether it is erased."""
    codes = row["charge_code"], row["order_code"]
    subject = Subject(*scope_of(row["scope"]), event_id, event_type, row["published_at"], *codes)
    return row["cancelled"] or rules.is_cancelled(subject), row["erased"] or rules.is_erased(subject)


def event(rules: Rules, row: Row) -> StoredEvent:
    (cancelled, erased), postback = marks(rules, row, row["id"], row["type"]), postback_in(row)
    return StoredEvent(
        scope=scope_of(row["scope"]),
        id=row["id"],
        variant=row["variant"],
        digest=row["digest"],
        type=row["type"],
        created_at=row["created_at"],
        published_at=row["published_at"],
        accepted_at=row["accepted_at"],
        directory_offset=row["stamp"],
        input=row["input"],
        sequence=row["sequence"],
        charge_code=row["charge_code"],
        order_code=row["order_code"],
        endpoint_ids=tuple(row["endpoint_ids"]),
        postback=erased_postback(postback) if erased else postback,
        not_sent_reason=row["not_sent_reason"],
        cancelled=cancelled,
        erased=erased,
    )


def whole_event(rules: Rules, row: Row) -> WholeEvent:
    head, body = event(rules, row), body_of(row)
    rest = erased_body(body) if head.erased else body, row["is_charge"], row["charge_pointer"]
    return WholeEvent(*astuple(head) + rest)


def attempt(rules: Rules, row: _Columns, of_event: StoredEvent | None = None) -> StoredAttempt:
    """Read an attempt's row. Unless its event is given, it has the columns OF_ITS_EVENT."""
    if of_event:
        row = {**asdict(of_event), "event_created_at": of_event.created_at, **row}
    return _cleared(
        StoredAttempt(
            delivery=_delivery_record(row),
            id=row["id"],
            number=row["number"],
            trigger=row["trigger"],
            status=row["status"],
            created_at=row["created_at"],
            url=row["url"],
            host=row["host"],
            user_agent=row["user_agent"],
            masked_headers=tuple((row["masked_headers"] or "").split()),
            status_code=row["status_code"],
            response_ms=row["response_ms"],
            excerpt=row["excerpt"],
            error=row["error"],
            detail=detail_in(row),
            next_attempt_at=row["next_attempt_at"],
            charge_code=row["charge_code"],
            order_code=row["order_code"],
            erased=marks(rules, row, row["event_id"], row["event_type"])[1],
        )
    )


def pending_attempt(fact: AttemptRequested, of_event: StoredEvent) -> StoredAttempt:
    return _cleared(
        StoredAttempt(
            fact.delivery, fact.id, fact.number, fact.trigger, "pending", fact.requested_at, fact.url, fact.host,
            user_agent=None, masked_headers=(), status_code=None, response_ms=None, excerpt=None, error=None,
            detail=None, next_attempt_at=None,
            charge_code=of_event.charge_code, order_code=of_event.order_code, erased=of_event.erased,
        )
    )  # fmt: skip


def delivery(rules: Rules, row: Row) -> StoredDelivery:
    """Read a delivery's row that has the columns OF_ITS_EVENT."""
    record, (cancelled, erased) = _delivery_record(row), marks(rules, row, row["event_id"], row["event_type"])
    return StoredDelivery(
        record=record,
        url=erased_url(row["url"], record.target) if erased else row["url"],
        status_code=row["status_code"],
        error=row["error"],
        succeeded=row["succeeded"],
        attempts=row["attempts"],
        last_attempt_id=row["last_attempt_id"],
        last_number=row["last_number"],
        pending_number=row["pending_number"],
        retry_at=row["retry_at"],
        created_at=row["created_at"],
        updated_at=row["updated_at"],
        charge_code=row["charge_code"],
        order_code=row["order_code"],
        stop_reason="erased" if erased else "cancelled" if cancelled else None,
    )


def _cleared(found: StoredAttempt) -> StoredAttempt:
    if not found.erased:
        return found
    url, detail = erased_url(found.url, found.delivery.target), found.detail and found.detail.erased()
    return replace(found, url=url, excerpt=found.excerpt and "", detail=detail)


def _delivery_record(row: _Columns) -> Delivery:
    return Delivery(
        row["code"], *scope_of(row["scope"]), row["event_id"], row["event_type"], row["digest"],
        row["event_created_at"], row["published_at"], row["accepted_at"],
        row["endpoint_id"] or None, row["body_id"], row["format"],
    )  # fmt: skip
