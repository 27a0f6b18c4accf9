"""Rebuilds records from Postgres rows, including the attempts that a manual retry or a replay sends."""

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from reenvio.model.accounts import Account, Endpoint
from reenvio.model.deliveries import delivery_to
from reenvio.model.ordering import sequence_of
from reenvio.model.records import Attempt, Delivery, EventAccepted
from reenvio.model.urls import Url
from reenvio.postgres.bodies import body_of
from reenvio.postgres.database import Row, scope_of
from reenvio.runtime.clock import new_id


def postback_of(row: Row) -> Url | None:
    return msgspec.json.decode(row["postback"], type=Url) if row["postback"] else None


def event_of(row: Row) -> EventAccepted:
    same = (
        *("id", "type", "variant", "digest", "created_at", "published_at", "accepted_at", "not_sent_reason"),
        *("charge_code", "order_code", "is_charge", "charge_pointer", "sequence", "input"),
    )
    return EventAccepted(
        *scope_of(row["scope"]),
        endpoint_ids=tuple(row["endpoint_ids"]),
        postback=postback_of(row),
        body=Raw(body_of(row)),
        directory_offset=row["stamp"],
        **{name: row[name] for name in same},
    )


def delivery_of(row: Row, event: Row) -> Delivery:
    """Rebuild a Delivery. `row` is the delivery's row or one of its attempts' rows, and `event` is its event's."""
    return Delivery(
        row["code"],
        *scope_of(row["scope"]),
        event_id=row["event_id"],
        event_type=row["event_type"],
        digest=row["digest"],
        event_at=event["created_at"],
        published_at=event["published_at"],
        accepted_at=row["accepted_at"],
        endpoint_id=row["endpoint_id"] or None,
        body_id=row["body_id"],
        format=row["format"],
    )


def first_attempt(
    account: Account, event: Row, endpoint: Endpoint | None, *, directory_offset: int, replay_id: str
) -> tuple[Attempt, Url]:
    """A replay's attempt of a delivery that the fan-out did not make, and its URL. None is the event's postback."""
    url = endpoint.url if endpoint else postback_of(event)
    assert url is not None
    delivery = delivery_to(account, endpoint, event_of(event))
    return _manual_attempt(delivery, event, url, directory_offset, replay_id), url


def next_attempt(
    delivery: Row, event: Row | None, endpoint: Endpoint | None, *, directory_offset: int, replay_id: str | None = None
) -> tuple[Attempt, Url] | None:
    """The next manual attempt of a delivery, and its URL. None if the event has expired.

    `endpoint` is None for a postback.
    """
    url = endpoint.url if endpoint else postback_of(event) if event else None
    if event is None or url is None:
        return None
    attempt = _manual_attempt(delivery_of(delivery, event), event, url, directory_offset, replay_id)
    number = max(delivery["last_number"], delivery["pending_number"] or 0) + 1
    return replace(attempt, number=number, calls_off=delivery["scheduled_at"]), url


def _manual_attempt(delivery: Delivery, event: Row, url: Url, directory_offset: int, replay_id: str | None) -> Attempt:
    """A replay's attempt takes its event's place in the charge's order. Somebody is waiting for any other."""
    sequence = sequence_of(event["variant"], event["input"], event["sequence"])
    in_order = {"charge_code": event["charge_code"], "sequence": sequence}
    place = in_order if replay_id else {"unordered_charge_code": event["charge_code"]}
    return Attempt(
        delivery,
        directory_offset,
        Raw(body_of(event)),
        trigger="manual",
        postback=None if delivery.endpoint_id else url,
        id=new_id("att"),
        replay_id=replay_id,
        order_code=event["order_code"],
        **place,
    )
