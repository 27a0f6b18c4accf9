"""The types of the operator's requests and responses. docs/api.md says what each field means."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Required, TypedDict

from msgspec import Struct, field

from reenvio.client.notification_shapes import NotificationChanges
from reenvio.client.shapes import Backlog, Moment, Replay
from reenvio.model.formats import Algorithm, BodyKind, Encoding, KeyEncoding
from reenvio.model.types import Mode


class AccountChanges(NotificationChanges, total=False):
    name: str
    suspended: bool
    parent: str | None
    format: str | None
    deliver_from: Moment | None
    deliver_until: Moment | None
    send_missed: bool  # required if the window takes in a time that is past


class FormatOptions(TypedDict, total=False):
    body: BodyKind
    signed: str
    algorithm: Algorithm
    encoding: Encoding
    key: KeyEncoding
    template: Any
    url_suffix: str
    query: dict[str, str]


class WrongEvents(TypedDict, total=False):
    """The events to cancel: give `account` with `event_ids`, or else `since`."""

    account: str
    mode: Mode
    event_ids: Sequence[str]
    event_type: str
    since: Moment
    until: Moment


class BuyersEvents(TypedDict, total=False):
    mode: Mode
    charge_codes: Sequence[str]
    order_codes: Sequence[str]
    event_ids: Sequence[str]


class OperatorReplayWindow(TypedDict, total=False):
    since: Required[Moment]
    until: Moment
    event_type: str
    account: str
    mode: Mode
    include_too_old: bool


class AuditFilters(TypedDict, total=False):
    account: str
    actor: str
    since: Moment
    until: Moment


class LinkOptions(TypedDict, total=False):
    mode: Mode
    read_only: bool
    actor: str


class Account(Struct, frozen=True):
    id: str
    name: str
    created_at: datetime
    suspended: bool
    format: str | None = None
    deliver_from: datetime | None = None
    deliver_until: datetime | None = None
    warnings: tuple[str, ...] = ()  # only in the answer to a change
    notify_emails: tuple[str, ...] = ()
    language: str = "en"
    parent: str | None = None


class Format(Struct, frozen=True):
    name: str
    body: str
    signed: str
    algorithm: str
    encoding: str
    headers: dict[str, str]
    created_at: datetime
    key: str = "text"
    template: Any = None
    url_suffix: str = ""
    query: dict[str, str] = {}


class Pause(Struct, frozen=True):
    id: str
    account: str | None
    reason: str
    created_at: datetime


class CancellationCounts(Struct, frozen=True):
    events: int
    already_delivered: int
    unmatched: list[str] = []
    history_behind_seconds: int = 0


class Cancellation(Struct, frozen=True):
    id: str
    reason: str
    account: str | None
    mode: Mode | None
    event_ids: list[str]
    event_type: str | None
    since: datetime | None = field(name="from")
    until: datetime | None = field(name="to")
    created_at: datetime
    events: int | None = None  # these two are None in a new one, and while Postgres is down
    already_delivered: int | None = None
    history_behind_seconds: int = 0


class ErasureCount(Struct, frozen=True):
    events: int
    unmatched: list[str]
    history_behind_seconds: int = 0
    kept_by: list[str] = []  # the first of the children whose own events keep the data of a parent's erased copies
    kept_by_children: int = 0


class Erasure(Struct, frozen=True):
    id: str
    status: str
    events: int | None
    kafka_clear_at: datetime
    kept_by: list[str] = []
    kept_by_children: int = 0


class OperatorReplay(Replay, frozen=True, kw_only=True):
    mode: Mode
    include_too_old: bool


class FailingTarget(Struct, frozen=True):
    account: str
    mode: Mode
    endpoint_id: str | None
    failed: int
    succeeded: int
    backlog: Backlog
    last_error: str | None
    last_failure_at: datetime | None = None
    recovered: bool = False
    state: str = "failing"


class Token(Struct, frozen=True):
    id: str
    name: str
    role: str
    hint: str
    created_at: datetime


class IssuedToken(Token, frozen=True):
    token: str


class PortalLink(Struct, frozen=True):
    url: str
    expires_at: datetime


class AuditEntry(Struct, frozen=True):
    id: str
    at: datetime
    actor: str
    credential: str | None
    action: str
    account: str | None
    mode: Mode | None
    target: str | None
    detail: str | None
