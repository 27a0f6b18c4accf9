"""How scopes, targets, ids and other values are spelled in the tables' columns."""

import re
from typing import cast

import msgspec

from reenvio.history.rows import DestinationKey, EventKey
from reenvio.history.sql.database import Row
from reenvio.model.encoding import encode
from reenvio.model.error_details import AS_WRITTEN, ErrorDetail, as_written
from reenvio.model.records import Delivery, EventAccepted
from reenvio.model.tracing import read_traceparent
from reenvio.model.types import Mode, Scope, Target
from reenvio.model.urls import Url

RowKey = tuple[str, str, int]  # an event's id, scope and digest

_urls, _details = msgspec.json.Decoder(Url), msgspec.json.Decoder(ErrorDetail)
_HEX_ID = {prefix: re.compile(f"{prefix}([0-9a-f]+)") for prefix in ("att_", "hook_")}


def scope_key(account: str, mode: Mode) -> str:
    return f"{mode}:{account}"


def scope_of(key: str) -> Scope:
    mode, _, account = key.partition(":")
    return Scope(account, cast(Mode, mode))


def target_column(target: Target) -> str:
    """Return the target's `endpoint_id` column. The postback's is empty, since null stands for a stream of events."""
    return target.endpoint_id or ""


def target_in(row: Row) -> Target:
    return Target(row["endpoint_id"] or None)


def destination_columns(key: DestinationKey) -> tuple[str, str, str]:
    return scope_key(*key.scope), target_column(key.target), key.host


def stored_key(key: EventKey) -> RowKey:
    return key.id, scope_key(*key.scope), key.digest


def key_of_row(event: Row) -> RowKey:
    return event["id"], event["scope"], event["digest"]


def key_of_original(copy: Row) -> RowKey:
    """Return the key of the child's event that a parent's row is a copy of."""
    return copy["id"], scope_key(copy["child"], scope_of(copy["scope"]).mode), copy["child_digest"]


def key_of_fact(fact: EventAccepted) -> RowKey:
    return fact.id, scope_key(fact.account, fact.mode), fact.digest


def key_of_original_fact(copy: EventAccepted) -> RowKey:
    assert copy.child is not None
    assert copy.child_digest is not None
    return copy.id, scope_key(copy.child, copy.mode), copy.child_digest


def key_of_delivery(delivery: Delivery) -> RowKey:
    return delivery.event_id, scope_key(delivery.account, delivery.mode), delivery.digest


def packed(prefix: str, text: str) -> bytes:
    """Pack an id into half its size. The first digit says how it was packed, and SQL's `unpacked` is the reverse."""
    if found := _HEX_ID[prefix].fullmatch(text):
        return bytes.fromhex(("1" if len(found[1]) % 2 else "20") + found[1])
    return b"\0" + text.encode()


def packed_code(code: str) -> bytes:
    return packed("hook_", code)


def postback_column(url: Url | None) -> str | None:
    return encode(url).decode() if url else None


def postback_in(event: Row) -> Url | None:
    return _urls.decode(event["postback"]) if event["postback"] else None


def traceparent_column(traceparent: str) -> bytes | None:
    """Return the 26 bytes that a trace context's hex digits stand for."""
    is_valid = read_traceparent(traceparent.encode(errors="replace"))
    return bytes.fromhex(traceparent.replace("-", "")) if is_valid else None


def traceparent_in(event: Row) -> str | None:
    if (stored := event["traceparent"]) is None:
        return None
    return "-".join(part.hex() for part in (stored[:1], stored[1:17], stored[17:25], stored[25:]))


def detail_column(detail: ErrorDetail) -> str:
    """Return `error_detail`. A sentence that release 0.1.0 or 0.2.0 wrote stays plain text."""
    return detail.text() if detail.code == AS_WRITTEN else encode(detail).decode()


def detail_in(attempt: Row) -> ErrorDetail | None:
    if not (stored := attempt["error_detail"]):
        return None
    return _details.decode(stored) if stored.startswith("[") else as_written(stored)
