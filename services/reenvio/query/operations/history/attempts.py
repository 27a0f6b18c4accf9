"""Operations that list attempts, and show an attempt's request and response."""

from functools import partial
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Raw, Struct, UnsetType
from msgspec.structs import asdict

from reenvio.history.rows import AttemptFilter, AttemptOutcome, Codes, Listed, StoredAttempt, WholeEvent
from reenvio.model.bodies import event_data
from reenvio.model.errors import NotFound
from reenvio.model.form_bodies import is_form
from reenvio.model.formats import Format
from reenvio.model.records import Position
from reenvio.model.rendering import Content, Rendered, render
from reenvio.model.templates import FormatFailed
from reenvio.model.times import Window, format_time
from reenvio.model.types import NOT_TRIED, Error, Scope, Status, TargetKind, Trigger
from reenvio.model.urls import MASK, masked
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.history.delivery_states import endpoint_state
from reenvio.query.operations.history.sessions import SharedHistory
from reenvio.query.operations.paging import Page, WindowQuery, page_of
from reenvio.query.operations.schemas import AccountFilter, Child, Erased, JsonObject, Time, TypeFilter, optional_time
from reenvio.runtime.clock import now

_WITHOUT_ACCOUNT_HEADER = ("Reenvio/0.1.0", "Reenvio/0.2.0")  # releases that did not send X-Account


class AttemptQuery(WindowQuery, kw_only=True):
    status: Status | None = None
    outcome: (
        Annotated[AttemptOutcome, Meta(description="`failed` includes `dead`; neither includes `not_sent`.")] | None
    ) = None
    event_type: TypeFilter | None = None
    event_id: str | None = None
    endpoint_id: str | None = None
    code: Annotated[str, Meta(description="A delivery's `hook_…` code.")] | None = None
    target: TargetKind | None = None
    order_code: str | None = None
    charge_code: str | None = None
    resolved: Annotated[bool, Meta(description="Whether the attempt's delivery has succeeded by now.")] | None = None
    account: AccountFilter | None = None

    async def find(
        self, history: SharedHistory, scope: Scope, term: str | None, window: Window, after: Position | None, limit: int
    ) -> Listed[StoredAttempt]:
        """Find the attempts that pass these filters, and whose event has `term` as its id, charge or order."""
        wanted = AttemptFilter(
            self.status,
            self.event_type,
            self.endpoint_id,
            self.target,
            self.code,
            self.resolved,
            self.outcome,
            self.account,
        )
        codes = Codes(self.event_id, self.charge_code, self.order_code, term)
        async with history.session(scope) as session:
            return await session.attempts.find(scope, wanted, codes, window=window, after=after, limit=limit)


class AttemptView(Struct, kw_only=True, omit_defaults=True):
    id: str
    code: str
    event_id: str
    event_type: str
    order_code: str | None
    charge_code: str | None
    endpoint_id: str | None
    target: TargetKind
    target_host: str | None
    attempt: int
    trigger: Trigger
    status: Status | Literal["pending"]
    status_code: int | None
    response_ms: int | None
    error: Error | None
    error_detail: str | None
    next_attempt_at: Time | None
    created_at: Time
    erased: Erased = False
    account: Child | UnsetType = UNSET

    @property
    def outcome(self) -> AttemptOutcome | Literal["pending"]:
        return "not_sent" if self.error in NOT_TRIED else self.status


class AttemptDetail(AttemptView, kw_only=True):
    url: str
    payload: Annotated[JsonObject, Meta(description="The body if it is a JSON object, or else the event's `data`.")]
    payload_raw: Annotated[str, Meta(description="The exact body, but that a signature in it is `***`.")]
    request_headers: dict[str, str]
    response_body_excerpt: str | None

    @property
    def is_form(self) -> bool:
        return is_form(self.payload_raw)


async def list_attempts(backend: Backend, scope: Scope, query: AttemptQuery) -> Page[AttemptView]:
    """List finished attempts, newest first."""
    return await find_attempts(backend, scope, None, query)


async def find_attempts(backend: Backend, scope: Scope, term: str | None, query: AttemptQuery) -> Page[AttemptView]:
    window = query.window(backend.settings.timezone)
    found = await query.find(backend.history, scope, term, window, query.after, query.size)
    return page_of(found, partial(attempt_view, backend.accounts))


async def get_attempt(backend: Backend, scope: Scope, attempt_id: str) -> AttemptDetail:
    """Show an attempt, with its request and the start of the answer."""
    return await attempt_detail(backend.accounts, *await attempt_with_event(backend.history, scope, attempt_id))


async def attempt_with_event(history: SharedHistory, scope: Scope, attempt_id: str) -> tuple[StoredAttempt, WholeEvent]:
    async with history.session(scope) as session:
        if found := await session.attempts.get(scope, attempt_id):
            return found
    raise NotFound("Unknown attempt")


def attempt_view(accounts: AccountStore, attempt: StoredAttempt) -> AttemptView:
    delivery, due = attempt.delivery, attempt.next_attempt_at
    if due and due > now() and endpoint_state(accounts, delivery.scope, delivery.target) == "deleted":
        due = None
    return AttemptView(
        id=attempt.id,
        code=delivery.code,
        event_id=delivery.event_id,
        event_type=delivery.event_type,
        order_code=attempt.order_code,
        charge_code=attempt.charge_code,
        endpoint_id=delivery.endpoint_id,
        target=delivery.target.kind,
        target_host=attempt.host or None,
        attempt=attempt.number,
        trigger=attempt.trigger,
        status=attempt.status,
        status_code=attempt.status_code,
        response_ms=attempt.response_ms,
        error=attempt.error,
        error_detail=attempt.detail.text() if attempt.detail else None,
        next_attempt_at=optional_time(due),
        created_at=format_time(attempt.created_at),
        erased=attempt.erased,
        account=delivery.child or UNSET,
    )


async def attempt_detail(accounts: AccountStore, attempt: StoredAttempt, event: WholeEvent) -> AttemptDetail:
    made = _request_of(attempt, event, await accounts.stored_format(attempt.delivery.format))
    return AttemptDetail(
        **asdict(attempt_view(accounts, attempt)),
        url=made.url(masked(attempt.url)) if attempt.user_agent else masked(attempt.url),
        payload=Raw(made.body if made.body.startswith(b"{") else event_data(event.body)),
        payload_raw=made.body.decode(),
        request_headers=made.headers if attempt.user_agent else {},  # without one, no request was made
        response_body_excerpt=attempt.excerpt,
    )


def _request_of(attempt: StoredAttempt, event: WholeEvent, format: Format | None) -> Rendered:
    """Make an attempt's request again, without its secrets. If the format can make none, the body is the `data`."""
    try:
        made = render(
            format,
            Content(attempt.delivery, event.body, event.charge_code, event.order_code),
            number=attempt.number,
            at=attempt.created_at,
            user_agent=attempt.user_agent or "",
            own_headers=dict.fromkeys(attempt.masked_headers, MASK),
            secrets=(),
        )
    except FormatFailed:
        return Rendered({}, event_data(event.body), [])
    if format is None and attempt.user_agent in _WITHOUT_ACCOUNT_HEADER and made.headers["X-Account"] != MASK:
        del made.headers["X-Account"]
    return made
