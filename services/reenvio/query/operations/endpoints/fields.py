"""An endpoint's request fields: their schemas, their validation, and how they are applied to the stored record."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, Any

from msgspec import UNSET, Meta, Raw, UnsetType
from msgspec.structs import replace

from reenvio.directory.vault import Vault
from reenvio.model.accounts import DEFAULT_MAX_CONCURRENCY, Endpoint, OAuth2, Secrets
from reenvio.model.addresses import may_dial
from reenvio.model.errors import Invalid
from reenvio.model.events import checked_pattern
from reenvio.model.filters import checked_filter, is_same_filter
from reenvio.model.formats import check_header, known_name
from reenvio.model.json_input import convert
from reenvio.model.rendering import RESERVED_HEADERS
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
from reenvio.query.operations.endpoints.secrets import SHORTEST_SECRET, given_or_new
from reenvio.query.operations.schemas import RequestSchema
from reenvio.runtime.clock import new_id, now
from reenvio.runtime.settings import Settings

_AS_GIVEN = ("enabled", "max_attempts", "body_id", "rate_limit", "auto_disable", "auto_recover", "paused", "ordered")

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
_Headers = Annotated[dict[str, str], Meta(max_length=20, description="A value of `***` keeps the present one.")]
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
    format = context.format_of(given.format, account_format)
    secret, moment = given_or_new(given.secret, format, "secret", shortest_secret), now()
    blank = Endpoint(new_id("we"), mode, Url(""), Secrets(context.vault.seal(secret)), moment, moment)
    return replace(changed(blank, given, context, trusted=trusted), updated_at=moment)


def mistakes(fields: Mapping[str, object], endpoint: Endpoint | Mode, context: FieldContext) -> list[Invalid]:
    """Return a refusal for each wrong field, where `changed` stops at the first. A mode stands for a new endpoint."""
    if isinstance(endpoint, str):
        endpoint = Endpoint("", endpoint, Url(""), Secrets(Sealed("")), 0, 0)
    found = []
    for name, value in fields.items():
        try:
            if name == "secret":
                given_or_new(str(value), None)
            else:
                changed(endpoint, convert({name: value}, EndpointChanges), context)
        except Invalid as mistake:
            found.append(mistake)
    return found


def changed(endpoint: Endpoint, given: EndpointChanges, context: FieldContext, *, trusted: bool = False) -> Endpoint:
    """Return the endpoint with the given changes applied, or itself if they change nothing. Raises Invalid.

    A new URL or OAuth 2 client is verified by default if the changes are `trusted`, as those of an import are.
    """
    settings, vault, formats = context
    fields: dict[str, Any] = {name: value for name in _AS_GIVEN if (value := getattr(given, name)) is not UNSET}
    if given.url is not UNSET:
        fields["url"] = _url(given.url, endpoint, settings, vault)
    if given.events is not UNSET:
        fields["events"] = tuple(dict.fromkeys(_pattern(text.strip()) for text in given.events))
    if given.filter is not UNSET and not is_same_filter(filter := checked_filter(given.filter or {}), endpoint.filter):
        fields["filter"] = filter
    if given.description is not UNSET:
        fields["description"] = given.description or ""
    if given.retry_schedule is not UNSET:
        fields["retry_schedule"] = given.retry_schedule and _schedule(given.retry_schedule)
    if given.max_concurrency is not UNSET:
        fields["max_concurrency"] = given.max_concurrency or DEFAULT_MAX_CONCURRENCY
    if given.headers is not UNSET:
        fields["headers"] = _headers(given.headers or {}, endpoint, vault)
    if given.format is not UNSET:
        fields["format"] = known_name(given.format, formats)
    if (certificate := given.client_certificate) is not UNSET:
        present = endpoint.client_certificate
        fields["client_certificate"] = certificate and checked_client_certificate(certificate, present, vault)
    if given.ca_certificate is not UNSET:
        fields["ca_certificate"] = checked_ca_certificate(given.ca_certificate) if given.ca_certificate else None
    if given.oauth2 is not UNSET:
        fields["oauth2"] = given.oauth2 and _oauth2(given.oauth2, endpoint, settings, vault)
    if isinstance(given.rate_limit, float) and given.rate_limit.is_integer():
        fields["rate_limit"] = int(given.rate_limit)
    after = _with_verification(endpoint, replace(endpoint, **fields), given, trusted)
    if after == endpoint:
        return endpoint
    after = replace(after, updated_at=now())
    if (after.enabled, after.auto_disable, after.url) != (endpoint.enabled, endpoint.auto_disable, endpoint.url):
        after = replace(after, failing_since=None)
    return replace(after, disabled_reason=None) if after.enabled else after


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
    try:
        _require_allowed(location := parse_url(given.token_url), endpoint.mode, settings)
        if location.user is not None:
            raise Invalid(
                "It cannot hold credentials; give them as the client's id and secret", reason="has_credentials"
            )
    except Invalid as error:
        raise error.of_field("oauth2.token_url") from None
    client_id, secret, present = given.client_id.strip(), given.client_secret.strip(), endpoint.oauth2
    for name, text in (("client_id", client_id), ("client_secret", secret)):
        if not (text and text.isprintable()):
            raise Invalid(f"`oauth2.{name}` must be printable text, and not empty", field=f"oauth2.{name}")
    # As with a URL's password, a secret that was not typed again never goes to another server.
    if secret == MASK and not (present and parse_url(present.token_url).authority == location.authority):
        raise Invalid(
            f"`oauth2.client_secret`: give the secret itself in place of {MASK}",
            field="oauth2.client_secret",
            reason="masked",
        )
    is_kept = present and secret in (MASK, vault.open(present.client_secret))
    sealed = present.client_secret if present and is_kept else vault.seal(secret)
    scope, audience = (" ".join((text or "").split()) or None for text in (given.scope, given.audience))
    return OAuth2(location.shown, client_id, sealed, scope, given.client_auth, audience=audience)


def _unmasked(given: Location, present: Url, vault: Vault) -> str:
    """Put back the credentials that a displayed mask stands for, but never for another server."""
    basic = credentials(present, vault.open) if present.shown else None
    if basic is None or parse_url(present.shown).authority != given.authority:
        raise Invalid(f"Give the password itself in place of {MASK}", reason="masked")
    user = basic[0] if given.user == MASK else given.user or ""
    return with_credentials(Url(given.shown), (user, basic[1] if given.password in (None, MASK) else given.password))


def _pattern(text: str) -> str:
    if text == PING:
        raise Invalid(
            "`events` cannot hold `ping`: any endpoint can be pinged without it", field="events", reason="ping"
        )
    return checked_pattern(text, "events")


def _schedule(durations: list[str]) -> tuple[str, ...]:
    try:
        parse_schedule(durations)
    except Invalid as error:
        raise error.of_field("retry_schedule") from None
    return tuple(duration.strip() for duration in durations)


def _headers(given: dict[str, str], endpoint: Endpoint, vault: Vault) -> tuple[tuple[str, Sealed], ...]:
    present = {name.lower(): value for name, value in endpoint.headers}
    headers: dict[str, tuple[str, Sealed]] = {}
    for name, value in given.items():
        name, value, folded = name.strip(), value.strip(" "), name.strip().lower()
        check_header(name, value, RESERVED_HEADERS.union(headers))
        if value == MASK and folded not in present:
            raise Invalid(f"`headers`: give the value of {name} in place of {MASK}", field="headers", reason="masked")
        is_kept = folded in present and value in (MASK, vault.open(present[folded]))
        headers[folded] = name, present[folded] if is_kept else vault.seal(value)
    return tuple(headers.values())
