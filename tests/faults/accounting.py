"""Giving each input record one outcome, from the topics, the receivers and the feed. It uses no code of Reenvio's."""

import json
from typing import NamedTuple

DELIVERED, REPEAT, SKIPPED, REJECTED = OUTCOMES = "delivered", "repeats", "skipped", "rejected"
VANISHED = "vanished"  # it has no outcome
MISJUDGED = "misjudged"  # it has another one than it should, or two


class Identity(NamedTuple):
    account: str
    mode: str
    id: str
    type: str
    charge_code: str | None
    order_code: str | None


class Input(NamedTuple):
    """A record of an input topic. `event` is None if it is not a valid one."""

    source: tuple[str, int, int]
    value: bytes | None
    event: dict | None

    @classmethod
    def read(cls, record):
        return cls(source_of(record), record.value, event_in(record.value))

    @property
    def identity(self):
        event = self.event
        charge_code = event.get("charge_code") or event["data"].get("object", {}).get("id")
        return Identity(
            event["account"], event["mode"], event["id"], event["type"], charge_code, event.get("order_code")
        )

    @property
    def content(self):
        return content_of(self.event)

    @property
    def is_for_sending(self):
        return self.event.get("deliver") is not False


class Evidence(NamedTuple):
    """What can be seen of the input records once Reenvio has nothing left to do."""

    rejected: dict  # the reason and the value of each copy, by its source
    sent: set  # the contents that any receiver got
    taken: set  # the contents that every one of their receivers accepted
    listed: set  # the contents that the feed has


def event_in(value):
    try:
        event = json.loads(value or b"")
        is_valid = event["account"] and event["mode"] in ("live", "test") and isinstance(event["data"], dict)
        return event if is_valid else None
    except (ValueError, KeyError, TypeError):
        return None


def name_of(event):
    """What the checks call a published event or a POST's body. Events that share an id have a name in their data."""
    return event["data"].get("name", event["id"])


def content_of(event):
    """What a published event and its POSTs have in common."""
    return event["id"], event["type"], json.dumps(event["data"])


def source_of(record):
    """Where a record was first published. The API and `rejected` say so in headers."""
    if "source_topic" not in (headers := dict(record.headers)):
        return record.topic, record.partition, record.offset
    return headers["source_topic"].decode(), int(headers["source_partition"]), int(headers["source_offset"])


def rejections(records):
    """The records of `rejected`, as `Evidence` takes them."""
    return {source_of(each): (dict(each.headers)["reason"].decode(), each.value) for each in records}


def first_records(inputs):
    """The first record of each event, by its identity."""
    firsts = {}
    for record in inputs:
        if record.event:
            firsts.setdefault(record.identity, record)
    return firsts


def outcomes(inputs, evidence):
    """Each record's outcome. The records of one event must be in one partition, and in order."""
    firsts = first_records(inputs)
    return [_outcome(each, each.event and firsts[each.identity], evidence) for each in inputs]


def _outcome(record, first, evidence):
    reason, copy = evidence.rejected.get(record.source, (None, None))
    if reason is not None and copy != record.value:
        return VANISHED
    if not record.event:
        return REJECTED if reason else VANISHED
    if (record.content, record.is_for_sending) != (first.content, first.is_for_sending):
        if record.content != first.content and record.content in evidence.sent:
            return MISJUDGED
        return VANISHED if reason is None else REJECTED if "other data" in reason else MISJUDGED
    if reason is not None or (not record.is_for_sending and record.content in evidence.sent):
        return MISJUDGED
    if record.content not in (evidence.taken if record.is_for_sending else evidence.listed):
        return VANISHED
    return REPEAT if record is not first else DELIVERED if record.is_for_sending else SKIPPED
