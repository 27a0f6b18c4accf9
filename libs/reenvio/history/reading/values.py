"""Turns rows into the values of `rows.py`. This is the one place that keeps an erased buyer's data from callers.

The rules are asked as well as a row's own flags. So a value follows a rule at once, and also while the projector is
still clearing a restored backup.
"""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import astuple, replace

from reenvio.controls.rules import Rules, Subject
from reenvio.controls.stopping import erased_body, erased_postback, erased_url
from reenvio.history.rows import Listed, StoredAttempt, StoredDelivery, StoredEvent, WholeEvent
from reenvio.history.sql.bodies import body_of
from reenvio.history.sql.columns import detail_in, postback_in, scope_of, traceparent_in
from reenvio.history.sql.database import Row
from reenvio.model.bodies import about_child
from reenvio.model.records import AttemptRequested, Delivery, Position
from reenvio.model.types import Millis

T = TypeVar("T")


def listed(rows: list[Row], limit: int, value: Callable[[Row], T], position: Callable[[Row], Position]) -> Listed[T]:
    page, after = Listed.first(rows, limit, position)
    return Listed(list(map(value, page)), after)


def marks(rules: Rules, row: Row, event_id: str, event_type: str) -> tuple[bool, bool]:
    """Say whether a row's event is cancelled, and whether it is erased."""
    its_event = subject(row, event_id, event_type)
    return row["cancelled"] or rules.is_cancelled(its_event), row["erased"] or rules.is_erased(its_event)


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
        child=row["child"],
        child_digest=row["child_digest"],
    )


def whole_event(rules: Rules, row: Row, with_body: Row) -> WholeEvent:
    """Read an event's row. `with_body` is the same row or, for a parent's copy, that of the child's event."""
    head, body = event(rules, row), body_of(with_body)
    body = about_child(body, head.child) if head.child else body
    rest = erased_body(body) if head.erased else body, row["is_charge"], row["charge_pointer"], traceparent_in(row)
    return WholeEvent(*astuple(head) + rest)


def attempt(rules: Rules, row: Row) -> StoredAttempt:
    """Read an attempt's row that has the columns OF_ITS_EVENT."""
    record = _delivery_record(row, row["event_created_at"], row["published_at"])
    erased = row["erased"] or rules.is_erased(subject(row, row["event_id"], row["event_type"]))
    return _attempt(row, record, row["charge_code"], row["order_code"], erased)


def attempt_of(row: Row, of_event: StoredEvent) -> StoredAttempt:
    record = _delivery_record(row, of_event.created_at, of_event.published_at)
    return _attempt(row, record, of_event.charge_code, of_event.order_code, of_event.erased)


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
    record = _delivery_record(row, row["event_created_at"], row["published_at"])
    cancelled, erased = marks(rules, row, row["event_id"], row["event_type"])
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
        pending_by=row["pending_by"],
        retry_at=row["retry_at"],
        created_at=row["created_at"],
        updated_at=row["updated_at"],
        charge_code=row["charge_code"],
        order_code=row["order_code"],
        stop_reason="erased" if erased else "cancelled" if cancelled else None,
    )


def _attempt(row: Row, record: Delivery, charge: str | None, order: str | None, erased: bool) -> StoredAttempt:
    found = StoredAttempt(
        delivery=record,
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
        charge_code=charge,
        order_code=order,
        erased=erased,
    )
    return _cleared(found)


def _cleared(found: StoredAttempt) -> StoredAttempt:
    if not found.erased:
        return found
    url, detail = erased_url(found.url, found.delivery.target), found.detail and found.detail.erased()
    return replace(found, url=url, excerpt=found.excerpt and "", detail=detail)


def _delivery_record(row: Row, event_at: Millis, published_at: Millis) -> Delivery:
    return Delivery(
        row["code"], *scope_of(row["scope"]), row["event_id"], row["event_type"], row["digest"],
        event_at, published_at, row["accepted_at"], row["endpoint_id"] or None, row["body_id"], row["format"],
        row["child"],
    )  # fmt: skip


def subject(row: Row, event_id: str, event_type: str) -> Subject:
    codes = row["charge_code"], row["order_code"]
    return Subject(*scope_of(row["scope"]), event_id, event_type, row["published_at"], *codes, row["child"])
