"""An endpoint's request fields: their schemas, their validation, and how they are applied to the stored record."""

from collections.abc import Callable
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from msgspec import UNSET, Meta, Raw, UnsetType
from msgspec.structs import replace

from reenvio.directory.vault import Vault
from reenvio.model.accounts import DEFAULT_MAX_CONCURRENCY, Endpoint, OAuth2, Secrets
from reenvio.model.addresses import may_dial
from reenvio.model.errors import Invalid, Mistakes
from reenvio.model.events import checked_pattern
from reenvio.model.filters import Conditions, checked_filter, is_same_filter
from reenvio.model.formats import known_name
from reenvio.model.times import parse_schedule
from reenvio.model.types import PING, BodyId, ClientAuth, Mode, Sealed
from reenvio.model.urls import (
    MASK,
    Location,
    Url,
    credentials,
    masked,
    parse_url,
    require_tls,
    seal_url,
    with_credentials,
)
from reenvio.model.verification import place_of
from reenvio.query.operations.accounts.store import FieldContext
from reenvio.query.operations.endpoints.certificates import (
    GivenCertificate,
    GivenPem,
    checked_ca_certificate,
    checked_client_certificate,
)
from reenvio.query.operations.endpoints.headers import MAX_HEADERS, checked_headers
from reenvio.query.operations.endpoints.secrets import SHORTEST_SECRET, given_or_new, require_keys
from reenvio.query.operations.schemas import RequestSchema
from reenvio.runtime.clock import new_id, now
from reenvio.runtime.settings import Settings

T = TypeVar("T")

_AS_GIVEN = (
    "enabled",
    "max_attempts",
    "body_id",
    "rate_limit",
    "auto_disable",
    "auto_recover",
    "paused",
    "ordered",
    "include_children",
)

_grant_of = attrgetter("token_url", "client_id", "scope", "audience")

_Events = Annotated[list[str], Meta(min_length=1, max_length=100, description="Types, prefixes (`charge.*`) or `*`.")]
_Filter = Annotated[
    dict[str, Raw],
    Meta(
        description="Up to 20 conditions by path, all of which must hold. Each is a value to equal, or an object of "
        "`eq`, `ne`, `in`, `gt`, `gte`, `lt`, `lte` and `exists`. In a path, a number picks a list's item, and `*` "
        "means any.",
        examples=[{"data.object.amount": {"gte": 10000}}],
    ),
]
_Schedule = Annotated[list[str], Meta(min_length=1, max_length=20, description='Waits, as in `["30s", "10m"]`.')]
_Rate = Annotated[float, Meta(ge=0.01, le=100_000, description="POSTs a second.")]
_Headers = Annotated[
    dict[str, str], Meta(max_length=MAX_HEADERS, description="A value of `***` keeps the present one.")
]
_Text = Annotated[str, Meta(max_length=2048)]


class GivenOAuth2(RequestSchema, kw_only=True):
    """A client for the client credentials grant. A `client_secret` of `***` keeps the present one."""

    token_url: str
    client_id: _Text
    client_secret: _Text
    scope: _Text | None = None
    audience: _Text | None = None
    client_auth: Annotated[ClientAuth, Meta(description="Where the id and the secret are sent.")] = "basic"


class EndpointChanges(RequestSchema, kw_only=True):
    """Changes to an endpoint. What is left out stays as it is. Where null is allowed, it brings back the default."""

    url: str | UnsetType = UNSET
    events: _Events | UnsetType = UNSET
    filter: _Filter | UnsetType | None = UNSET
    enabled: bool | UnsetType = UNSET
    description: Annotated[str, Meta(max_length=1000)] | UnsetType | None = UNSET
    max_attempts: Annotated[int, Meta(ge=1, le=20, description="Automatic ones in all.")] | UnsetType = UNSET
    body_id: Annotated[BodyId, Meta(description="Whose id is the body's `id`.")] | UnsetType = UNSET
    retry_schedule: _Schedule | UnsetType | None = UNSET
    rate_limit: _Rate | UnsetType | None = UNSET
    max_concurrency: Annotated[int, Meta(ge=1, le=2000, description="POSTs at once.")] | UnsetType | None = UNSET
    headers: _Headers | UnsetType | None = UNSET
    auto_disable: Annotated[bool, Meta(description="On a 410, or after 5 days of failures.")] | UnsetType = UNSET
    auto_recover: Annotated[bool, Meta(description="What dies in an outage is sent later.")] | UnsetType | None = UNSET
    paused: Annotated[bool, Meta(description="Its deliveries are held, with no attempt spent.")] | UnsetType = UNSET
    ordered: Annotated[bool, Meta(description="A charge's events go one at a time, in order.")] | UnsetType = UNSET
    include_children: Annotated[bool, Meta(description="It also gets your children's events.")] | UnsetType = UNSET
    format: Annotated[str, Meta(description="By default the account's.")] | UnsetType | None = UNSET
    client_certificate: GivenCertificate | UnsetType | None = UNSET
    ca_certificate: GivenPem | UnsetType | None = UNSET
    oauth2: GivenOAuth2 | UnsetType | None = UNSET
    verified: Annotated[bool, Meta(description="Its server is known to be the seller's. For admins.")] | UnsetType = (
        UNSET
    )


class NewEndpoint(EndpointChanges, kw_only=True):
    """An endpoint to register. Only `url` is required."""

    url: Annotated[
        str, Meta(description="`user:password@` becomes Basic auth.", examples=["https://example.com/hooks"])
    ]
    secret: Annotated[str, Meta(description="One brought from another sender.")] | None = None


def new_endpoint(
    given: NewEndpoint,
    mode: Mode,
    context: FieldContext,
    account_format: str | None,
    *,
    shortest_secret: int = SHORTEST_SECRET,
    trusted: bool = False,
) -> Endpoint:
    moment = now()
    blank = Endpoint(new_id("we"), mode, Url(""), Secrets(Sealed("")), moment, moment)
    with Mistakes() as mistakes:
        with mistakes.noted():
            format = context.format_of(given.format, account_format)
            secret = given_or_new(given.secret, format, "secret", shortest_secret)
        endpoint = changed(blank, given, context, trusted=trusted)
    return replace(endpoint, secrets=Secrets(context.vault.seal(secret)), updated_at=moment)


def updated(endpoint: Endpoint, given: EndpointChanges, context: FieldContext, account_format: str | None) -> Endpoint:
    """Return what `changed` does, but also refuse a new format that cannot sign with the endpoint's secret."""
    with Mistakes() as mistakes:
        with mistakes.noted():
            after = changed(endpoint, given, context)
        if given.format is not UNSET and given.format != endpoint.format:
            require_keys(account_format, [replace(endpoint, format=given.format)], context)
    return after


def changed(endpoint: Endpoint, given: EndpointChanges, context: FieldContext, *, trusted: bool = False) -> Endpoint:
    """Return the endpoint with the given changes applied, or itself if they change nothing. Raises Invalid.

    A new URL or OAuth 2 client is verified by default if the changes are `trusted`, as those of an import are.
    """
    after = _with_verification(endpoint, replace(endpoint, **_checked_fields(endpoint, given, context)), given, trusted)
    if after == endpoint:
        return endpoint
    after = replace(after, updated_at=now())
    if (after.enabled, after.auto_disable, after.url) != (endpoint.enabled, endpoint.auto_disable, endpoint.url):
        after = replace(after, failing_since=None)
    return replace(after, disabled_reason=None) if after.enabled else after


def _checked_fields(endpoint: Endpoint, given: EndpointChanges, context: FieldContext) -> dict[str, Any]:
    """Return the given fields as they are stored. Raises Invalid, with the mistakes of all of them."""
    settings, vault, formats = context
    fields: dict[str, Any] = {name: value for name in _AS_GIVEN if (value := getattr(given, name)) is not UNSET}
    if isinstance(given.rate_limit, float) and given.rate_limit.is_integer():
        fields["rate_limit"] = int(given.rate_limit)

    def take(name: str, value: T | UnsetType, check: Callable[[T], object]) -> None:
        if value is not UNSET:
            with mistakes.noted():
                fields[name] = check(value)

    with Mistakes() as mistakes:
        take("url", given.url, lambda text: _url(text, endpoint, settings, vault))
        take("events", given.events, checked_patterns)
        take("filter", given.filter, lambda conditions: _filter(conditions or {}, endpoint.filter))
        take("description", given.description, lambda text: text or "")
        take("retry_schedule", given.retry_schedule, lambda waits: waits and _schedule(waits))
        take("max_concurrency", given.max_concurrency, lambda most: most or DEFAULT_MAX_CONCURRENCY)
        take("headers", given.headers, lambda headers: checked_headers(headers or {}, endpoint, vault))
        take("format", given.format, lambda name: known_name(name, formats))
        take(
            "client_certificate",
            given.client_certificate,
            lambda pair: pair and checked_client_certificate(pair, endpoint.client_certificate, vault),
        )
        take("ca_certificate", given.ca_certificate, lambda text: checked_ca_certificate(text) if text else None)
        take("oauth2", given.oauth2, lambda client: client and _oauth2(client, endpoint, settings, vault))
    return fields


def _with_verification(before: Endpoint, after: Endpoint, given: EndpointChanges, trusted: bool) -> Endpoint:
    """Apply `verified`, which covers an OAuth 2 client only if that is given too. A change ends a verification."""
    is_moved = not before.url.shown or place_of(before.url.shown) != place_of(after.url.shown)
    if is_moved or given.verified not in (UNSET, before.is_verified):
        after = replace(after, verified=trusted if given.verified is UNSET else given.verified)
    if given.oauth2 and (new := after.oauth2):
        # A token server may know its clients by the platform's certificate alone, and grant whatever one names.
        old = before.oauth2
        default = old.verified if old and _grant_of(old) == _grant_of(new) else trusted
        after = replace(after, oauth2=replace(new, verified=default if given.verified is UNSET else given.verified))
    elif after.oauth2 and given.verified is False:
        after = replace(after, oauth2=replace(after.oauth2, verified=False))
    return after


def _url(text: str, endpoint: Endpoint, settings: Settings, vault: Vault) -> Url:
    try:
        location = parse_url(text)
        if text.strip() == masked(endpoint.url.shown):
            return endpoint.url
        _require_allowed(location, endpoint.mode, settings)
        if MASK in (location.user, location.password):
            text = _unmasked(location, endpoint.url, vault)
        url = seal_url(text, vault.seal)[0]
        is_same = url.shown == endpoint.url.shown and credentials(url, vault.open) == credentials(
            endpoint.url, vault.open
        )
        return endpoint.url if is_same else url
    except Invalid as error:
        raise error.of_field("url") from None


def _require_allowed(location: Location, mode: Mode, settings: Settings) -> None:
    require_tls(location, mode, allow_http=settings.allow_http)
    if location.address and not may_dial(location.address, settings.allow_networks):
        raise Invalid(f"{location.address} is not a public address", reason="not_public", address=location.address)


def _oauth2(given: GivenOAuth2, endpoint: Endpoint, settings: Settings, vault: Vault) -> OAuth2:
    client_id, secret, present = given.client_id.strip(), given.client_secret.strip(), endpoint.oauth2
    may_keep_secret = present is not None
    with Mistakes() as mistakes:
        with mistakes.noted():
            location = _token_location(given.token_url, endpoint.mode, settings)
            # As with a URL's password, a secret that was not typed again never goes to another server.
            may_keep_secret = present is not None and parse_url(present.token_url).authority == location.authority
        for field, text in (("oauth2.client_id", client_id), ("oauth2.client_secret", secret)):
            if not (text and text.isprintable()):
                mistakes.note(Invalid(f"`{field}` must be printable text, and not empty", field=field))
        if secret == MASK and not may_keep_secret:
            message = f"`oauth2.client_secret`: give the secret itself in place of {MASK}"
            raise Invalid(message, field="oauth2.client_secret", reason="masked")
    is_kept = present and secret in (MASK, vault.open(present.client_secret))
    sealed = present.client_secret if present and is_kept else vault.seal(secret)
    scope, audience = (" ".join((text or "").split()) or None for text in (given.scope, given.audience))
    return OAuth2(location.shown, client_id, sealed, scope, given.client_auth, audience=audience)


def _token_location(text: str, mode: Mode, settings: Settings) -> Location:
    try:
        if not text.strip():
            raise Invalid("It is empty", reason="no_token_url")
        _require_allowed(location := parse_url(text), mode, settings)
        if location.user is not None:
            message = "It cannot hold credentials; give them as the client's id and secret"
            raise Invalid(message, reason="has_credentials")
    except Invalid as error:
        raise error.of_field("oauth2.token_url") from None
    return location


def _unmasked(given: Location, present: Url, vault: Vault) -> str:
    """Put back the credentials that a displayed mask stands for, but never for another server."""
    basic = credentials(present, vault.open) if present.shown else None
    if basic is None or parse_url(present.shown).authority != given.authority:
        raise Invalid(f"Give the password itself in place of {MASK}", reason="masked")
    user = basic[0] if given.user == MASK else given.user or ""
    return with_credentials(Url(given.shown), (user, basic[1] if given.password in (None, MASK) else given.password))


def checked_patterns(given: list[str]) -> tuple[str, ...]:
    patterns = [text.strip() for text in given]
    with Mistakes() as mistakes:
        if PING in patterns:
            message = "`events` cannot hold `ping`: any endpoint can be pinged without it"
            mistakes.note(Invalid(message, field="events", reason="ping"))
        return tuple(dict.fromkeys(checked_pattern(each, "events") for each in patterns))


def _filter(given: Conditions, present: str | None) -> str | None:
    filter = checked_filter(given)
    return present if is_same_filter(filter, present) else filter


def _schedule(durations: list[str]) -> tuple[str, ...]:
    try:
        parse_schedule(durations)
    except Invalid as error:
        raise error.of_field("retry_schedule") from None
    return tuple(duration.strip() for duration in durations)
