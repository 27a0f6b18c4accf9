"""Accounts, with their keys and endpoints. These are stored formats; see `encoding.py`."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from reenvio.model.formats import BUILT_IN
from reenvio.model.types import (
    POSTBACK,
    BodyId,
    ClientAuth,
    DisabledReason,
    EndpointError,
    Millis,
    Mode,
    Sealed,
    Target,
)
from reenvio.model.urls import Url

MAX_ENDPOINTS = 100  # per account and mode
MAX_REVOKED = 200  # keys that an account remembers
DEFAULT_MAX_ATTEMPTS = 6
DEFAULT_MAX_CONCURRENCY = 256
MAX_RETIRING_SECRETS = 9  # each adds a signature to two headers
MAX_MISSED = 20  # per account; a change of its window adds two at most
MAX_EMAILS = 5  # per account
MAX_FORMER_PARENTS = 8  # changes of parent that an account remembers, for its events that are yet to be routed

LanguageTag = Literal["en", "pt-BR"]


class Value(Struct, frozen=True, gc=False, omit_defaults=True):
    pass


class Secrets(Value, frozen=True):
    """A signing secret, and earlier ones, each with the time until which it also signs."""

    current: Sealed
    retiring: tuple[tuple[Sealed, Millis], ...] = ()

    def rotated(self, secret: Sealed, *, grace: Millis, now: Millis) -> "Secrets":
        """Make `secret` the current one. Earlier ones sign for at most `grace`, since one may have leaked."""
        earlier = ((self.current, now + grace), *((old, min(until, now + grace)) for old, until in self.retiring))
        return Secrets(secret, tuple(old for old in earlier if old[1] > now)[:MAX_RETIRING_SECRETS])


class Key(Value, frozen=True):
    id: str
    mode: Mode
    hash: str
    hint: str  # its last characters, which tell it from the account's other keys
    created_at: Millis


class ClientCertificate(Value, frozen=True):
    cert: str  # in PEM, followed by its chain
    key: Sealed


class OAuth2(Value, frozen=True):
    token_url: str
    client_id: str
    client_secret: Sealed
    scope: str | None = None
    client_auth: ClientAuth = "basic"
    verified: bool = True  # the operator vouches for `token_url`. Releases up to 0.2.0 did not ask
    audience: str | None = None


class Endpoint(Value, frozen=True, cache_hash=True):
    id: str
    mode: Mode
    url: Url
    secrets: Secrets
    created_at: Millis
    updated_at: Millis
    events: tuple[str, ...] = ("*",)
    enabled: bool = True
    description: str = ""
    max_attempts: int = DEFAULT_MAX_ATTEMPTS
    body_id: BodyId = "event"
    retry_schedule: tuple[str, ...] | None = None
    rate_limit: int | float | None = None
    max_concurrency: int = DEFAULT_MAX_CONCURRENCY
    headers: tuple[tuple[str, Sealed], ...] = ()
    auto_disable: bool = False
    paused: bool = False
    ordered: bool = False
    disabled_reason: DisabledReason | None = None
    failing_since: Millis | None = None  # kept only while `auto_disable` is on
    created_offset: int = field(default=0, name="born")  # in the directory; the fold fills it in
    format: str | None = None  # None for the account's
    client_certificate: ClientCertificate | None = None
    ca_certificate: str | None = None  # in PEM
    oauth2: OAuth2 | None = None
    imported: bool = False  # so a later import may delete it
    filter: str | None = None  # see `filters.py`
    verified: bool | None = None  # None if a release up to 0.2.0 stored it
    auto_recover: bool | None = None  # None for the installation's default
    include_children: bool = False

    @property
    def target(self) -> Target:
        return Target(self.id)

    def recovers(self, by_default: bool) -> bool:
        return by_default if self.auto_recover is None else self.auto_recover

    @property
    def is_verified(self) -> bool:
        """Tell whether the server at the endpoint's URL is known to be its seller's."""
        return self.mode == "live" if self.verified is None else self.verified


class Missed(Value, frozen=True):
    """A span of publishing times that was added to an account's window, and whose skipped events are to be sent."""

    id: str
    since: Millis
    until: Millis | None  # included
    created_at: Millis
    created_offset: int = 0  # in the directory; the fold fills it in


class Account(Value, frozen=True, gc=True, weakref=True):
    id: str
    name: str
    created_at: Millis
    live_postback: Secrets
    test_postback: Secrets
    version: int = 0
    keys: tuple[Key, ...] = ()
    endpoints: tuple[Endpoint, ...] = ()
    deleted: tuple[tuple[Mode, str, Url], ...] = ()  # the latest deleted endpoints: mode, id and URL
    revoked: tuple[str, ...] = ()  # the hashes of the latest revoked keys, which an import must not bring back
    suspended: bool = False
    closed_at: Millis | None = None  # a closed account stays, with no name, key or endpoint, so that its id is taken
    format: str | None = None
    # Only events that were published in this window, both ends included, are sent.
    deliver_from: Millis | None = None
    deliver_until: Millis | None = None
    missed: tuple[Missed, ...] = ()  # the latest, oldest first
    notify_emails: tuple[str, ...] = ()
    language: LanguageTag = "en"  # of its mail
    parent: str | None = None
    # The earlier values of `parent`, oldest first, each with the time at which it was replaced.
    former_parents: tuple[tuple[str | None, Millis], ...] = ()

    def parent_at(self, published_at: Millis) -> str | None:
        for parent, until in self.former_parents:
            if published_at < until:
                return parent
        return self.parent

    def with_parent(self, parent: str | None, since: Millis) -> "Account":
        former = (*self.former_parents, (self.parent, since))
        if len(former) > MAX_FORMER_PARENTS:  # an event from before the oldest that is kept has no parent
            former = ((None, former[1][1]), *former[2:])
        return replace(self, parent=parent, former_parents=former)

    def format_of(self, endpoint: Endpoint | None) -> str | None:
        """Return the format of new deliveries to an endpoint (None for postbacks), or None for the built-in one."""
        name = (endpoint and endpoint.format) or self.format
        return None if name == BUILT_IN else name

    def postback_secrets(self, mode: Mode) -> Secrets:
        return self.live_postback if mode == "live" else self.test_postback

    def endpoints_in(self, mode: Mode) -> list[Endpoint]:
        return [endpoint for endpoint in self.endpoints if endpoint.mode == mode]

    def endpoint_of(self, mode: Mode, target: Target) -> Endpoint | None:
        """Return the target's endpoint, or None for the postback and for a deleted one."""
        return self.endpoint(mode, target.endpoint_id) if target.endpoint_id else None

    def endpoint_error(self, mode: Mode, target: Target) -> EndpointError | None:
        if target == POSTBACK or ((endpoint := self.endpoint_of(mode, target)) and endpoint.enabled):
            return None
        return "endpoint_disabled" if endpoint else "endpoint_deleted"

    def recovers(self, mode: Mode, target: Target, by_default: bool) -> bool:
        """Tell whether automatic recovery is chosen for a target. Postbacks follow the default."""
        return endpoint.recovers(by_default) if (endpoint := self.endpoint_of(mode, target)) else by_default

    def endpoint(self, mode: Mode, endpoint_id: str) -> Endpoint | None:
        for endpoint in self.endpoints:
            if endpoint.id == endpoint_id and endpoint.mode == mode:
                return endpoint
        return None

    def deleted_url(self, mode: Mode, endpoint_id: str | None) -> Url | None:
        return next((gone[2] for gone in self.deleted if gone[:2] == (mode, endpoint_id)), None)


def hash_key(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def sealed_values(account: Account) -> Iterable[Sealed]:
    """Yield every encrypted value that the account's deliveries need."""
    if account.closed_at:
        return
    for secrets in (account.live_postback, account.test_postback, *(each.secrets for each in account.endpoints)):
        yield secrets.current
        yield from (old for old, _ in secrets.retiring)
    for endpoint in account.endpoints:
        yield from (value for _, value in endpoint.headers)
        if endpoint.url.password:
            yield endpoint.url.password
        if endpoint.client_certificate:
            yield endpoint.client_certificate.key
        if endpoint.oauth2:
            yield endpoint.oauth2.client_secret
