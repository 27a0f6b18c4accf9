"""The values that `history` returns. Those of an erased event have already lost the buyer's data."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Raw, Struct

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import Subject
from reenvio.model.error_details import ErrorDetail
from reenvio.model.records import Delivery, EventAccepted, Position, Replay
from reenvio.model.types import (
    POSTBACK,
    EndpointError,
    Error,
    Millis,
    NotSentReason,
    Scope,
    Status,
    StopReason,
    Target,
    TargetKind,
    Trigger,
    delivery_code,
)
from reenvio.model.urls import Url

T = TypeVar("T")

# As the totals count attempts: `failed` includes `dead`, and neither includes those that were `not_sent`.
AttemptOutcome = Literal["success", "failed", "dead", "not_sent"]


class Listed(NamedTuple, Generic[T]):
    items: list[T]
    next: Position | None  # where the following page starts, if there is one

    @staticmethod
    def first(found: Sequence[T], limit: int, position: Callable[[T], Position]) -> "Listed[T]":
        """Cut a page from items that are in order. There must be more than `limit` if another page follows."""
        return Listed(list(found[:limit]), position(found[limit - 1]) if len(found) > limit else None)


class Codes(NamedTuple):
    """A filter for the events that have all of these."""

    event_id: str | None = None
    charge: str | None = None
    order: str | None = None
    any: str | None = None  # as its id, its charge or its order


class AttemptFilter(NamedTuple):
    status: Status | None = None
    event_type: str | None = None  # a type or a prefix
    endpoint_id: str | None = None
    kind: TargetKind | None = None
    code: str | None = None
    resolved: bool | None = None  # whether its delivery has succeeded by now
    outcome: AttemptOutcome | None = None
    account: str | None = None  # that the event is about: the scope's own, or a child


class EventKey(NamedTuple):
    """The name of one of the bodies that an event was published with."""

    scope: Scope
    id: str
    digest: int

    @classmethod
    def of(cls, delivery: Delivery) -> "EventKey":
        return cls(delivery.scope, delivery.event_id, delivery.digest)


class EventName(NamedTuple):
    """The name of an event, with whichever body."""

    scope: Scope
    id: str
    variant: int


class StoredEvent(Struct, frozen=True, gc=False):
    """An event without its body, which may be large."""

    scope: Scope
    id: str
    variant: int
    digest: int
    type: str
    created_at: Millis
    published_at: Millis
    accepted_at: Millis
    directory_offset: int
    input: int
    sequence: int
    charge_code: str | None
    order_code: str | None
    endpoint_ids: tuple[str, ...]
    postback: Url | None
    not_sent_reason: NotSentReason | None
    cancelled: bool
    erased: bool
    child: str | None  # if it is a parent's copy
    child_digest: int | None

    @property
    def key(self) -> EventKey:
        return EventKey(self.scope, self.id, self.digest)

    @property
    def stop_reason(self) -> StopReason | None:
        return "erased" if self.erased else "cancelled" if self.cancelled else None

    @property
    def targets(self) -> list[Target]:
        endpoints = list(map(Target, self.endpoint_ids))
        return [*endpoints, POSTBACK] if self.postback and not self.not_sent_reason else endpoints

    def code_of(self, target: Target) -> str:
        return delivery_code(*self.scope, self.id, self.variant, target.endpoint_id)


class WholeEvent(StoredEvent, frozen=True):
    body: bytes
    is_charge: bool
    charge_pointer: str | None
    traceparent: str | None

    @property
    def fact(self) -> EventAccepted:
        return EventAccepted(
            self.scope.account, self.scope.mode, self.id, self.type, self.digest,
            self.created_at, self.published_at, self.accepted_at, self.directory_offset, Raw(self.body),
            self.endpoint_ids, self.postback, self.not_sent_reason, self.charge_code, self.order_code,
            self.is_charge, self.sequence, self.input, self.charge_pointer, self.variant,
            child=self.child, child_digest=self.child_digest, traceparent=self.traceparent,
        )  # fmt: skip


class StoredAttempt(Struct, frozen=True, gc=False):
    delivery: Delivery
    id: str
    number: int
    trigger: Trigger
    status: Status | Literal["pending"]
    created_at: Millis
    url: str
    host: str
    user_agent: str | None  # None if no request was built
    masked_headers: tuple[str, ...]
    status_code: int | None
    response_ms: int | None
    excerpt: str | None
    error: Error | None
    detail: ErrorDetail | None
    next_attempt_at: Millis | None
    charge_code: str | None
    order_code: str | None
    erased: bool


class StoredDelivery(Struct, frozen=True, gc=False):
    """A delivery that has a finished attempt. Its `url`, `status_code` and `error` are those of the latest."""

    record: Delivery
    url: str
    status_code: int | None
    error: Error | None
    succeeded: bool
    attempts: int
    last_attempt_id: str
    last_number: int
    pending_number: int | None  # of the latest attempt that was requested and has not ended
    pending_by: Literal["hand", "replay"] | None  # a probe counts as a replay's, and a cancelled replay's not at all
    retry_at: Millis | None
    created_at: Millis
    updated_at: Millis
    charge_code: str | None
    order_code: str | None
    stop_reason: StopReason | None


class Unsent(NamedTuple):
    """A delivery that a replay may send. It has no row if the fan-out did not make it."""

    event: EventKey
    target: Target
    code: str
    child: str | None = None

    @classmethod
    def of(cls, event: StoredEvent, target: Target) -> "Unsent":
        return cls(event.key, target, event.code_of(target), event.child)


class SkippedChildren(NamedTuple):
    """The children whose deliveries a page of a replay goes past."""

    children: Collection[str] = ()  # these are left out
    is_held: Callable[[str | None], bool] = lambda _: False  # these are listed, even with a pending attempt


class Charge(NamedTuple):
    """What a charge's events say of it, leaving out those that are cancelled or erased."""

    state: Raw | None
    happened_at: Millis | None  # the time of that state
    is_outdated: bool  # a newer state was erased
    postback: Url | None
    order_code: str | None


class ReplayProgress(NamedTuple):
    replay: Replay
    succeeded: int = 0
    failed: int = 0
    unsent: int = 0  # those of the failed that made no request
    endpoint_error: EndpointError | None = None  # of any of those
    has_pending: bool = False


class DestinationKey(NamedTuple):
    scope: Scope
    target: Target
    host: str = ""  # of postbacks

    @classmethod
    def of(cls, automatic: Replay) -> "DestinationKey":
        assert automatic.recovery is not None
        return cls(automatic.scope, Target(automatic.endpoint_id), automatic.recovery.host)


class StoredDestination(NamedTuple):
    """Each time is that of the latest such attempt, or 0."""

    key: DestinationKey
    succeeded_at: Millis = 0
    dismissed_at: Millis = 0  # a success while automatic recovery was off
    died_at: Millis = 0
    probed_at: Millis = 0
    deaths: int = 0
    probes: int = 0  # that have failed
    replay: ReplayProgress | None = None  # the latest automatic one
    check_at: Millis | None = None  # when automatic recovery next looks at it

    @property
    def running_replay(self) -> Replay | None:
        return self.replay.replay if self.replay and self.replay.replay.status == "running" else None


class DeadDelivery(NamedTuple):
    unsent: Unsent
    died_at: Millis
    charge_code: str | None
    is_pending: bool  # another attempt has been requested


class FailedAttempt(NamedTuple):
    error: Error
    status_code: int | None = None


class HourTotals(NamedTuple):
    """One target's attempts in one hour, leaving out those that made no request."""

    target: Target
    hour: Millis
    succeeded: int
    failed: int
    answered: int
    response_ms: int  # the sum over those that were answered
    last_success_at: Millis  # this and the next are 0 if there was none
    last_failure_at: Millis


class FailingTotals(NamedTuple):
    scope: Scope
    target: Target
    failed: int
    succeeded: int
    last_error: Error | None
    last_failure_at: Millis
    last_success_at: Millis
    position: Position  # in their listing. Its number is not negative


class UndeliveredCount(NamedTuple):
    """What a replay could send to one target, from the whole history."""

    total: int = 0
    since: Millis = 0  # none of their events is older
    may_be_more: bool = False


class Sweep(NamedTuple):
    id: str  # of its first rule
    rules: list[Cancellation | Erasure]
    version: str  # a restore or a rebuild changes it


class Swept(NamedTuple):
    """What the projector has left to do for a page of events that a sweep has marked."""

    waiting_retries: list[StoredAttempt]  # the last attempt of each delivery whose retry is not yet due
    counts: Counter[str]  # of the events, by rule
    to_erase_by_id: list[Subject]  # each without its codes
