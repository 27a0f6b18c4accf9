"""Converts facts to the schema's composite types `event_fact_4` and `attempt_fact_2`, field for field."""

from typing import Any

from reenvio.model.encoding import encode
from reenvio.model.records import AttemptFinished, EventAccepted
from reenvio.postgres.database import scope_key


def event_fact(fact: EventAccepted) -> tuple[Any, ...]:
    return (
        fact.id, scope_key(fact.account, fact.mode), fact.digest, fact.type,
        fact.created_at, fact.published_at, fact.accepted_at, fact.directory_offset,
        fact.is_charge, fact.charge_code, fact.order_code, fact.endpoint_ids,
        encode(fact.postback).decode() if fact.postback else None, fact.not_sent_reason, bytes(fact.body),
        fact.sequence, fact.input, fact.charge_pointer,
    )  # fmt: skip


def attempt_fact(fact: AttemptFinished) -> tuple[Any, ...]:
    to = fact.delivery
    return (
        fact.id, scope_key(to.account, to.mode), to.code, to.event_id, to.event_type, to.endpoint_id or "",
        to.body_id, to.digest, to.event_at, to.published_at, to.accepted_at,
        fact.started_at, fact.number, fact.trigger, fact.status, fact.status_code, fact.response_ms,
        fact.error, fact.error_detail, fact.next_attempt_at, fact.url, fact.host,
        fact.user_agent, " ".join(fact.masked_headers) or None, fact.excerpt, fact.replay_id, to.format,
    )  # fmt: skip
