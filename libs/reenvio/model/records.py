"""The records in Reenvio's own topics, apart from the directory. These are stored formats; see `encoding.py`."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct, field

from reenvio.model.encoding import Record
from reenvio.model.error_details import ErrorDetail, as_written
from reenvio.model.ordering import Turn
from reenvio.model.surrogates import Decoder
from reenvio.model.types import (
    BY_ID_ALONE,
    BodyId,
    EndpointError,
    Error,
    Millis,
    Mode,
    NotSentReason,
    Scope,
    Status,
    Target,
    TargetKind,
    Trigger,
    is_generated,
)
from reenvio.model.urls import Url

Int64 = Annotated[int, Meta(ge=-(2**62), le=2**62)]  # for a number that a dispatcher keeps in SQLite, or adds to
AFTER_CHILD = "\x1f"  # in a charge's key. No id or code holds a control character


class Delivery(Struct, frozen=True, gc=False, omit_defaults=True):
    """One event on its way to one target. The same in all of its attempts."""

    code: str
    account: str
    mode: Mode
    event_id: str
    event_type: str
    digest: int  # of the event's body
    event_at: Millis  # the event's `created_at`
    published_at: Int64
    accepted_at: Int64  # retention counts from here
    endpoint_id: str | None = None  # None for the postback
    body_id: BodyId = "event"
    format: str | None = None  # None for the built-in one
    child: str | None = None  # whose event it is, if `account` is the parent

    @property
    def scope(self) -> Scope:
        return Scope(self.account, self.mode)

    @property
    def target(self) -> Target:
        return Target(self.endpoint_id)


class Kind(IntEnum):
    """Why an attempt is made. It is not stored: `Attempt.kind` is the one place that derives it."""

    FIRST = auto()  # the fan-out's
    RETRY = auto()  # automatic, after a failure
    MANUAL = auto()  # a retry or a resend by hand
    PING = auto()
    REPLAY = auto()  # or a probe


_FIRST, _RETRY, _MANUAL, _PING, _REPLAY = Kind  # an enum's attributes are slow to look up


class Attempt(Record, tag="attempt/1", frozen=True):
    """An attempt to be made, with everything needed to send it."""

    delivery: Delivery
    directory_offset: int = field(name="stamp")  # how far its writer had read the directory
    body: Raw  # the event's
    number: Int64 = 1
    trigger: Trigger = "automatic"
    postback: Url | None = None
    id: str | None = None  # an automatic attempt gets its id when it is sent
    replay_id: str | None = None
    calls_off: Millis | None = None  # the due time of a waiting retry, which a success makes needless
    traceparent: str | None = None
    charge_code: str | None = None  # with `sequence`, its place in the order. An attempt by hand has none
    sequence: Int64 = 0  # see `ordering.sequence_of`
    # An erasure may name the event by these.
    order_code: str | None = None
    unordered_charge_code: str | None = None  # of an attempt by hand
    recorded_at: Int64 | None = None  # the time of the event's record, if its source maps another publishing time

    @property
    def charge_key(self) -> str:
        """Return what the attempts that keep their order have in common. Two children may use one code."""
        code, child = self.charge_code or "", self.delivery.child
        return f"{child}{AFTER_CHILD}{code}" if child else code

    @property
    def turn(self) -> Turn:
        return Turn(self.sequence, self.delivery.published_at)

    @property
    def kind(self) -> Kind:
        if self.trigger == "automatic":
            return _FIRST if self.number == 1 else _RETRY
        if self.trigger == "ping":
            return _PING
        return _REPLAY if self.replay_id or self.trigger == "probe" else _MANUAL


class EventAccepted(Record, tag="event_accepted/1", frozen=True):
    account: str
    mode: Mode
    id: str
    type: str
    digest: int
    created_at: Millis
    published_at: Millis
    accepted_at: Millis
    directory_offset: int = field(name="stamp")
    body: Raw
    endpoint_ids: tuple[str, ...] = ()
    postback: Url | None = None
    not_sent_reason: NotSentReason | None = None
    charge_code: str | None = None
    order_code: str | None = None
    is_charge: bool = False
    sequence: int = 0  # its offset in its input partition
    input: int = 0  # the same for events whose sequences can be compared
    charge_pointer: str | None = None  # where in `data` the charge's state is, if not at /object
    variant: int = BY_ID_ALONE  # see `variant_of`. Its deliveries' codes depend on it
    record_key: str | None = None  # the start of its record's key, if it has a charge and that is not the key
    # Of a parent's copy, which is stored without its body: the account and the digest of the child's own event.
    child: str | None = None
    child_digest: int | None = None
    traceparent: str | None = None  # the parent of its attempts' spans


ConflictKind = Literal["shared_id", "other_data", "other_data_sent"]


class ConflictingRepeat(Record, tag="conflicting_repeat/1", frozen=True):
    """An id was used again: by another event, or by the same event with other data."""

    account: str
    mode: Mode
    id: str
    type: str
    charge_code: str | None
    order_code: str | None
    kind: ConflictKind
    noticed_at: Millis


class AttemptRequested(Record, tag="attempt_requested/1", frozen=True):
    """A ping, a probe, a manual attempt or one of a replay is on its way."""

    delivery: Delivery
    id: str
    number: int
    trigger: Trigger
    url: str
    host: str
    requested_at: Millis
    replay_id: str | None = None


class AttemptWithdrawn(Record, tag="attempt_withdrawn/1", frozen=True):
    """A replay's attempt was not made: the replay was cancelled, or the delivery had just succeeded."""

    delivery: Delivery
    id: str


class AttemptFinished(Record, tag="attempt_finished/1", frozen=True):
    delivery: Delivery
    id: str
    number: int
    trigger: Trigger
    status: Status
    url: str
    host: str
    started_at: Millis  # in seconds, also the `t` that was signed
    user_agent: str | None = None  # None when no request was built
    masked_headers: tuple[str, ...] = ()  # the names of the headers whose values are secret
    status_code: int | None = None
    response_ms: int | None = None
    excerpt: str | None = None
    error: Error | None = None
    detail: ErrorDetail | None = None
    sentence: str | None = field(default=None, name="error_detail")  # in its place, from release 0.1.0 or 0.2.0
    next_attempt_at: Millis | None = None
    replay_id: str | None = None
    recovers: bool = False  # a success while automatic recovery was on

    @property
    def error_detail(self) -> ErrorDetail | None:
        return as_written(self.sentence) if self.sentence else self.detail


ReplayStatus = Literal["running", "done", "cancelled"]
Position = tuple[Millis, str]  # of a row in a listing: its time and its id
BACKFILL, TOO_OLD, UNDELIVERED = "backfill", "too_old", "undelivered"
OPERATOR_SCOPE = Scope("", "live")  # where the operator's replays are kept; no account has an empty id


class Sellers(Struct, frozen=True, gc=False, omit_defaults=True):
    """Whose deliveries the operator's replay covers."""

    mode: Mode
    account: str | None = None  # None for everybody
    include_too_old: bool = False


class Recovery(Struct, frozen=True, gc=False, omit_defaults=True):
    """What makes a replay automatic. It then covers the deliveries to one destination that have died since `since`."""

    host: str  # of postbacks; empty for an endpoint
    fruitless: int = 0  # the replays just before it that were interrupted, and had delivered nothing
    interrupted_at: Millis = 0  # the last success before the server went down again


class Replay(Record, tag="replay/1", frozen=True):
    """A replay's whole state. The highest revision counts, but an ended replay stays ended."""

    account: str
    mode: Mode
    id: str
    created_at: Millis
    since: Millis
    until: Millis | None
    total: int
    # The position of each unfinished lane: a part of the replay that advances by itself. A lane's name is a
    # target's key or BACKFILL, and in the operator's replay TOO_OLD or UNDELIVERED.
    # The lane of a child that was paused has a space and the child's id after that.
    lanes: dict[str, Position | None]
    endpoint_id: str | None = None
    event_type: str | None = None
    backfill: bool = False
    status: ReplayStatus = "running"
    revision: int = 0
    sellers: Sellers | None = None  # set only in OPERATOR_SCOPE
    target: TargetKind | None = None
    endpoint_error: EndpointError | None = None  # why a lane ended early
    recovery: Recovery | None = None
    about: str | None = None  # if set, only the events of this child or, with the account's own id, of none

    @property
    def scope(self) -> Scope:
        return Scope(self.account, self.mode)

    @property
    def automatic(self) -> bool:
        return self.recovery is not None


class CalledOff(Record, tag="called_off/1", frozen=True):
    """Something must not be sent for a while: a delivery's retry, a replay's attempts or a notice."""

    subject: str
    until: Millis


class Chain(Record, tag="chain/1", frozen=True):
    """How far a delivery's automatic attempts have come. A delivery has one only after a failure."""

    code: str
    until: Int64  # when this record may be forgotten
    next_number: Int64 | None = None  # None once the chain has ended
    due: Int64 = 0  # of the next attempt


class BacklogSize(Struct, frozen=True, gc=False, array_like=True):
    count: int
    oldest_at: Millis  # when the oldest of those deliveries was accepted


class BacklogSizes(Record, tag="backlog_sizes/1", frozen=True):
    """What one partition of the backlog holds."""

    total: BacklogSize | None = None
    # By `target_key`. If there are very many, it leaves out the smallest.
    by_target: dict[str, BacklogSize] = field(default_factory=dict)


Fact = EventAccepted | ConflictingRepeat | AttemptRequested | AttemptWithdrawn | AttemptFinished | Replay

attempts: Decoder[Attempt] = Decoder(Attempt)
facts: Decoder[Fact] = Decoder(Fact)
called_off = msgspec.json.Decoder(CalledOff)
chains = msgspec.json.Decoder(Chain)
backlog_sizes = msgspec.json.Decoder(BacklogSizes)


class _AccountOnly(Struct):
    account: str


class _DeliveryOnly(Struct):
    delivery: _AccountOnly


_delivery_only: Decoder[_DeliveryOnly] = Decoder(_DeliveryOnly)


def account_of(attempt_json: bytes) -> str:
    """Return an attempt's account, or "" if the record is no attempt. The dispatcher rejects such a record."""
    try:
        return _delivery_only.decode(attempt_json).delivery.account
    except (ValueError, RecursionError):
        return ""


def history_key(fact: Fact) -> bytes:
    """Return a fact's Kafka key. One event's facts share a partition, so its body is read before its attempts.

    Those of a parent's copy go with the child's, which has the body.
    """
    if isinstance(fact, EventAccepted):
        return f"{fact.child or fact.account}/{fact.id}".encode()
    if isinstance(fact, (ConflictingRepeat, Replay)):
        return f"{fact.account}/{fact.id}".encode()
    return f"{fact.delivery.child or fact.delivery.account}/{fact.delivery.event_id}".encode()


def destination(delivery: Delivery, host: str) -> bytes:
    """Return an attempt's Kafka key. It gives each destination one dispatcher, so limits need no shared state."""
    if delivery.endpoint_id:
        return endpoint_destination(delivery.account, delivery.endpoint_id).encode()
    return f"{delivery.account}/{delivery.mode}/{host}".encode()


def endpoint_destination(account: str, endpoint_id: str) -> str:
    """Name an endpoint's destination. An imported id may be unique only within its account, so the account is added."""
    return endpoint_id if is_generated(endpoint_id) else f"{endpoint_id} {account}"


def target_key(scope: Scope, target: Target) -> str:
    """Return the key that held deliveries are counted under: an endpoint, or all of a scope's postbacks."""
    return f"{scope.account}/{scope.mode}/{target.key}"


def total_size(sizes: Iterable[BacklogSize | None]) -> BacklogSize | None:
    known = [size for size in sizes if size]
    return BacklogSize(sum(size.count for size in known), min(size.oldest_at for size in known)) if known else None
