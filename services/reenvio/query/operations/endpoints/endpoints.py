"""Operations that create, list, change and delete a seller's endpoints, and rotate their secrets."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import UNSET, Meta, Raw, Struct, UnsetType
from msgspec.structs import asdict, replace

from reenvio.directory.changes import DeleteEndpoint, Edit, SaveEndpoint
from reenvio.model.accounts import MAX_ENDPOINTS, Endpoint
from reenvio.model.audit import Actor
from reenvio.model.errors import Invalid, NotFound
from reenvio.model.filters import conditions_of
from reenvio.model.times import format_time
from reenvio.model.types import BodyId, ClientAuth, DisabledReason, Mode, Scope, Target
from reenvio.model.urls import MASK, masked
from reenvio.model.verification import verification_token
from reenvio.query.operations.access.roles import ADMIN, require_role
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.controls.backlog_sizes import ReportedBacklog
from reenvio.query.operations.endpoints.certificates import expiries
from reenvio.query.operations.endpoints.fields import EndpointChanges, NewEndpoint, new_endpoint, updated
from reenvio.query.operations.endpoints.filter_checks import account_warnings, filter_warnings
from reenvio.query.operations.endpoints.headers import Clash, clashes, header_warnings
from reenvio.query.operations.endpoints.secrets import (
    RetiringSecret,
    Rotation,
    Secret,
    given_or_new,
    retiring,
)
from reenvio.query.operations.idempotency import first_plan
from reenvio.query.operations.paging import Page, PageQuery, page_in_memory
from reenvio.query.operations.publishing.event_types import subscription_warnings
from reenvio.query.operations.schemas import Time, optional_time
from reenvio.runtime.clock import now

_Warnings = Annotated[
    list[str],
    Meta(
        description="If some `events` match no known type, a path of `filter` is in no chosen type's example, its "
        "condition on `account` cannot work, or two settings give the same header."
    ),
]


class BacklogView(Struct):
    """The deliveries that are held for a pause, a limit, a slow server or their turn. It may be 10 seconds old."""

    count: int
    oldest_at: Time | None


class CertificateView(Struct):
    cert: str
    key: str


class OAuth2View(Struct):
    token_url: str
    client_id: str
    client_secret: str
    scope: str | None
    audience: str | None
    client_auth: ClientAuth


class EndpointView(Struct):
    id: str
    mode: Mode
    url: str
    events: tuple[str, ...]
    filter: dict[str, Raw] | None
    enabled: bool
    description: str
    max_attempts: int
    body_id: BodyId
    retry_schedule: tuple[str, ...] | None
    rate_limit: float | None
    max_concurrency: int
    headers: dict[str, str]
    auto_disable: bool
    auto_recover: bool
    disabled_reason: DisabledReason | None
    paused: bool
    ordered: bool
    include_children: bool
    format: str | None
    client_certificate: CertificateView | None
    client_certificate_expires_at: Time | None
    ca_certificate: str | None
    ca_certificate_expires_at: Time | None
    oauth2: OAuth2View | None
    verified: bool
    verification_token: Annotated[str, Meta(description="For the header `Reenvio-Verification` of a ping's answer.")]
    backlog: BacklogView
    retiring_secrets: list[RetiringSecret]
    created_at: Time
    updated_at: Time


class SavedEndpoint(EndpointView, kw_only=True):
    warnings: _Warnings | UnsetType = UNSET


class CreatedEndpoint(SavedEndpoint, kw_only=True):
    secret: str


class _Creation(Struct):
    """A stored format, as part of an idempotency key's record."""

    endpoint: Endpoint
    warnings: list[str]


def backlog_view(backlog: ReportedBacklog, scope: Scope, target: Target) -> BacklogView:
    held = backlog.of(scope, target)
    return BacklogView(held.count, format_time(held.oldest_at)) if held else BacklogView(0, None)


def endpoint_view(backend: Backend, scope: Scope, endpoint: Endpoint) -> EndpointView:
    fields = {name: value for name, value in asdict(endpoint).items() if name in EndpointView.__struct_fields__}
    fields["retiring_secrets"] = retiring(backend.accounts, scope, endpoint)
    fields["backlog"] = backlog_view(backend.backlog, scope, endpoint.target)
    fields["filter"] = endpoint.filter and conditions_of(endpoint.filter)
    fields["auto_recover"] = endpoint.recovers(backend.settings.auto_recover)
    fields["url"] = masked(endpoint.url.shown)
    fields["headers"] = {name: MASK for name, _ in endpoint.headers}
    if endpoint.client_certificate:
        fields["client_certificate"] = CertificateView(endpoint.client_certificate.cert, MASK)
    if oauth2 := endpoint.oauth2:
        fields["oauth2"] = OAuth2View(
            oauth2.token_url, oauth2.client_id, MASK, oauth2.scope, oauth2.audience, oauth2.client_auth
        )
    fields["verified"], fields["verification_token"] = endpoint.is_verified, verification_token(scope.account, endpoint)
    ends = expiries(endpoint)
    fields |= {f"{name}_expires_at": optional_time(ends.get(name)) for name in ("client_certificate", "ca_certificate")}
    fields["created_at"], fields["updated_at"] = format_time(endpoint.created_at), format_time(endpoint.updated_at)
    return EndpointView(**fields)


async def find_endpoint(accounts: AccountStore, scope: Scope, endpoint_id: str) -> Endpoint:
    if accounts[scope.account].endpoint(scope.mode, endpoint_id) is None:
        await accounts.directory.catch_up()
    return _known(accounts, scope, endpoint_id)


async def create_endpoint(
    backend: Backend, actor: Actor, scope: Scope, body: NewEndpoint, idempotency_key: str = ""
) -> CreatedEndpoint:
    """Register an endpoint. Its secret is shown this once."""
    _require_right_to_verify(actor, body)

    async def plan() -> _Creation:
        await backend.accounts.learn_format(body.format)
        new = new_endpoint(body, scope.mode, backend.accounts.field_context, backend.accounts[scope.account].format)
        if idempotency_key:  # so that this refusal spends no key
            await backend.accounts.directory.catch_up()
            _require_room(backend.accounts, scope)
        return _Creation(new, _warnings(backend, scope, new))

    def decide() -> list[Edit]:
        account = backend.accounts[scope.account]
        if account.endpoint(scope.mode, endpoint.id) or account.deleted_url(scope.mode, endpoint.id):
            return []
        _require_room(backend.accounts, scope)
        return [SaveEndpoint(endpoint)]

    creation = await first_plan(backend, scope, idempotency_key, body, _Creation, plan)
    endpoint = creation.endpoint
    await backend.accounts.change(actor, scope, decide)
    view = replace(endpoint_view(backend, scope, endpoint), backlog=BacklogView(0, None))
    secret = backend.accounts.vault.open(endpoint.secrets.current)
    return CreatedEndpoint(**asdict(view), warnings=creation.warnings or UNSET, secret=secret)


def _warnings(backend: Backend, scope: Scope, endpoint: Endpoint) -> list[str]:
    return [
        *subscription_warnings(backend.catalogue, endpoint.events),
        *filter_warnings(backend.catalogue, endpoint.events, endpoint.filter),
        *account_warnings(scope.account, endpoint),
        *header_warnings(header_clashes(backend.accounts, scope, endpoint)),
    ]


def header_clashes(accounts: AccountStore, scope: Scope, endpoint: Endpoint) -> list[Clash]:
    return clashes(endpoint, accounts.field_context.format_of(accounts[scope.account].format_of(endpoint)))


def _require_right_to_verify(actor: Actor, body: EndpointChanges) -> None:
    if body.verified is not UNSET:
        require_role(actor, ADMIN, "Setting `verified`")


def _require_room(accounts: AccountStore, scope: Scope) -> None:
    if len(accounts[scope.account].endpoints_in(scope.mode)) >= MAX_ENDPOINTS:
        message = f"An account may have {MAX_ENDPOINTS} endpoints in each mode; delete one first"
        raise Invalid(message, reason="too_many_endpoints", most=MAX_ENDPOINTS)


async def create_single_attempt_endpoint(
    backend: Backend, actor: Actor, scope: Scope, body: NewEndpoint, idempotency_key: str
) -> CreatedEndpoint:
    """Register an endpoint that by default gets one attempt, with the delivery's code as the body's `id`."""
    body = replace(
        body,
        max_attempts=1 if body.max_attempts is UNSET else body.max_attempts,
        body_id="delivery" if body.body_id is UNSET else body.body_id,
    )
    return await create_endpoint(backend, actor, scope, body, idempotency_key)


async def list_endpoints(backend: Backend, scope: Scope, query: PageQuery) -> Page[EndpointView]:
    """List endpoints."""
    endpoints = backend.accounts[scope.account].endpoints_in(scope.mode)
    return page_in_memory(endpoints, query, partial(endpoint_view, backend, scope))


async def get_endpoint(backend: Backend, scope: Scope, endpoint_id: str) -> EndpointView:
    """Show an endpoint."""
    return endpoint_view(backend, scope, await find_endpoint(backend.accounts, scope, endpoint_id))


async def update_endpoint(
    backend: Backend, actor: Actor, scope: Scope, endpoint_id: str, body: EndpointChanges
) -> SavedEndpoint:
    """Change an endpoint. A retry that is waiting keeps its time, and uses the new URL, headers and secret."""
    _require_right_to_verify(actor, body)
    accounts = backend.accounts

    def change(old: Endpoint) -> Endpoint:
        return updated(old, body, accounts.field_context, accounts[scope.account].format)

    await change_endpoint(accounts, actor, scope, endpoint_id, change)
    endpoint = _known(accounts, scope, endpoint_id)
    return SavedEndpoint(
        **asdict(endpoint_view(backend, scope, endpoint)), warnings=_warnings(backend, scope, endpoint) or UNSET
    )


async def change_endpoint(
    accounts: AccountStore, actor: Actor, scope: Scope, endpoint_id: str, change: Callable[[Endpoint], Endpoint]
) -> None:
    """Save what `change` makes of the endpoint. It is called again if somebody else has changed the account first."""

    def decide() -> list[Edit]:
        new = change(old := _known(accounts, scope, endpoint_id))
        return [] if new is old else [SaveEndpoint(new)]

    await accounts.change(actor, scope, decide)


async def delete_endpoint(accounts: AccountStore, actor: Actor, scope: Scope, endpoint_id: str) -> None:
    """Delete an endpoint. Its history stays."""
    await accounts.change(actor, scope, lambda: [DeleteEndpoint(_known(accounts, scope, endpoint_id).id)])


async def rotate_secret(accounts: AccountStore, actor: Actor, scope: Scope, endpoint_id: str, body: Rotation) -> Secret:
    """Replace an endpoint's secret. Earlier ones also sign during the grace, and no longer."""
    format = accounts[scope.account].format_of(await find_endpoint(accounts, scope, endpoint_id))
    secret = given_or_new(body.secret, accounts.field_context.format_of(format))

    def rotate(old: Endpoint) -> Endpoint:
        return replace(old, secrets=body.applied(old.secrets, secret, accounts.vault), updated_at=now())

    await change_endpoint(accounts, actor, scope, endpoint_id, rotate)
    return Secret(secret)


def _known(accounts: AccountStore, scope: Scope, endpoint_id: str) -> Endpoint:
    account = accounts[scope.account]
    if endpoint := account.endpoint(scope.mode, endpoint_id):
        return endpoint
    if account.deleted_url(scope.mode, endpoint_id):
        raise NotFound("That endpoint was deleted", reason="endpoint_deleted")
    raise NotFound("Unknown endpoint")
