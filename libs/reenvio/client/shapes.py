"""The types of the API's requests and responses. docs/api.md says what each field means."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, Literal, NotRequired, Required, TypedDict

from msgspec import Struct, field

from reenvio.model.types import BodyId, Mode, Status

Moment = datetime | date | str  # a date stands for that whole day
Target = Literal["endpoint", "postback"]


class AttemptFilters(TypedDict, total=False):
    status: Status
    event_type: str
    event_id: str
    endpoint_id: str
    code: str
    target: Target
    order_code: str
    charge_code: str
    resolved: bool
    account: str
    since: Moment
    until: Moment


class DeliveryFilters(TypedDict, total=False):
    success: bool
    event: str | Sequence[str]
    url: str
    order_code: str
    charge_code: str
    account: str
    updated_since: Moment
    updated_until: Moment


class ReplayWindow(TypedDict, total=False):
    since: Required[Moment]
    until: Moment
    endpoint_id: str
    target: Target
    event_type: str
    account: str
    backfill: bool


class ClientCertificate(TypedDict):
    """A certificate and its key, both in PEM. In a response the key is `***`, and sending that back keeps it."""

    cert: str
    key: str


class OAuth2(TypedDict):
    token_url: str
    client_id: str
    client_secret: str
    scope: NotRequired[str | None]
    audience: NotRequired[str | None]
    client_auth: NotRequired[str]


class EndpointOptions(TypedDict, total=False):
    """An endpoint's optional fields. None restores a field's default."""

    events: list[str]
    filter: dict[str, Any] | None  # a number may be a Decimal
    enabled: bool
    description: str | None
    max_attempts: int
    body_id: BodyId
    retry_schedule: list[str] | None
    rate_limit: float | None
    max_concurrency: int | None
    headers: dict[str, str] | None
    auto_disable: bool
    auto_recover: bool | None
    paused: bool
    ordered: bool
    include_children: bool
    format: str | None
    client_certificate: ClientCertificate | None
    ca_certificate: str | None
    oauth2: OAuth2 | None
    verified: bool  # only with an admin's token


# In responses, enumerated values are typed as `str`, so that a newer server can add one without breaking clients.


class Attempt(Struct, frozen=True, kw_only=True):
    """One POST."""

    id: str
    code: str
    event_id: str
    event_type: str
    endpoint_id: str | None
    target: str
    target_host: str | None
    attempt: int
    trigger: str
    status: str
    status_code: int | None
    response_ms: int | None
    error: str | None
    error_detail: str | None
    next_attempt_at: datetime | None
    created_at: datetime
    order_code: str | None = None
    charge_code: str | None = None
    erased: bool = False
    account: str | None = None  # the child that the event is about


class AttemptDetail(Attempt, frozen=True, kw_only=True):
    url: str
    payload: dict[str, Any]
    payload_raw: str
    request_headers: dict[str, str]
    response_body_excerpt: str | None


class Delivery(Struct, frozen=True, kw_only=True):
    """One event on its way to one endpoint or postback."""

    code: str
    event: str
    event_id: str
    url: str
    order_code: str | None
    charge_code: str | None
    status_code: int | None
    success: bool
    attempts: int
    created_at: datetime
    updated_at: datetime
    erased: bool = False
    account: str | None = None  # the child that the event is about


class Backlog(Struct, frozen=True):
    """The deliveries that are held for an endpoint."""

    count: int = 0
    oldest_at: datetime | None = None


class RetiringSecret(Struct, frozen=True):
    """An earlier secret that still signs."""

    hint: str
    signs_until: datetime


class Endpoint(Struct, frozen=True, kw_only=True):
    id: str
    mode: Mode
    url: str
    events: list[str]
    enabled: bool
    description: str
    max_attempts: int
    body_id: str
    retry_schedule: list[str] | None
    rate_limit: float | None
    max_concurrency: int
    headers: dict[str, str]
    auto_disable: bool
    disabled_reason: str | None
    created_at: datetime
    updated_at: datetime
    paused: bool = False
    ordered: bool = False
    include_children: bool = False
    auto_recover: bool = False
    backlog: Backlog = Backlog()
    retiring_secrets: tuple[RetiringSecret, ...] = ()
    format: str | None = None
    client_certificate: ClientCertificate | None = None
    client_certificate_expires_at: datetime | None = None
    ca_certificate: str | None = None
    ca_certificate_expires_at: datetime | None = None
    oauth2: OAuth2 | None = None
    filter: dict[str, Any] | None = None
    verified: bool = False
    verification_token: str = ""
    warnings: tuple[str, ...] = ()  # only in the answer to a creation or a change


class CreatedEndpoint(Endpoint, frozen=True, kw_only=True):
    secret: str


class EventType(Struct, frozen=True):
    type: str
    description: str
    example: dict[str, Any]  # an event's `data`


class ReplayHold(Struct, frozen=True):
    reason: str
    account: str | None
    endpoint_id: str | None


class Replay(Struct, frozen=True, kw_only=True):
    id: str
    status: str
    total: int
    succeeded: int
    failed: int
    since: datetime = field(name="from")
    until: datetime | None = field(name="to")
    endpoint_id: str | None
    event_type: str | None
    backfill: bool
    created_at: datetime
    sent: int = 0
    not_sent: int = 0
    stopped_by: str | None = None
    settled: bool = False
    target: str | None = None
    automatic: bool = False
    held_by: tuple[ReplayHold, ...] = ()
    waiting: bool = False
    account: str | None = None  # if it covers only that account's events
