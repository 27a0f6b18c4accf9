"""Where an attempt goes as things stand now, with its secrets opened."""

from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache

from reenvio.directory.vault import Vault
from reenvio.dispatcher.http.connection import Route
from reenvio.dispatcher.retries import DELETED, DISABLED, Outcome, Policy
from reenvio.model.accounts import DEFAULT_MAX_ATTEMPTS, Account, Endpoint, Secrets
from reenvio.model.errors import Invalid
from reenvio.model.records import Attempt
from reenvio.model.signing import SigningKey, signing_key
from reenvio.model.times import parse_schedule
from reenvio.model.types import Millis, Mode, Sealed
from reenvio.model.urls import Location, Url, locate, require_tls
from reenvio.runtime.settings import Settings


@dataclass(frozen=True, slots=True)
class Request:
    """All of a POST that is the same for every attempt to one target."""

    route: Route
    headers: dict[str, str]  # custom ones and Basic auth
    key: SigningKey
    retiring_keys: tuple[tuple[SigningKey, Millis], ...]
    confidential: tuple[str, ...]  # must not be kept if the receiver echoes them

    def keys(self, now: Millis) -> list[SigningKey]:
        return [self.key, *[key for key, until in self.retiring_keys if until > now]]


@dataclass(frozen=True, slots=True)
class Target:
    url: str  # as it is shown
    host: str
    policy: Policy
    request: Request | Outcome  # an outcome, if it is known without sending
    endpoint: Endpoint | None = None


class Targets:
    def __init__(self, settings: Settings, vault: Vault) -> None:
        self._settings = settings
        self._vault = vault
        self._default_policy = Policy(DEFAULT_MAX_ATTEMPTS, settings.retry_schedule)
        self._of_endpoint = lru_cache(maxsize=20_000)(self._open_endpoint)
        self._of_postback = lru_cache(maxsize=5000)(self._open_postback)

    def find(self, attempt: Attempt, account: Account | None) -> Target:
        """Raises Unreadable if this process lacks the key to a secret."""
        delivery = attempt.delivery
        if account and attempt.postback:
            return self._of_postback(attempt.postback, delivery.mode, account.postback_secrets(delivery.mode))
        endpoint = account.endpoint(delivery.mode, delivery.endpoint_id or "") if account else None
        if endpoint is None:
            url = account.deleted_url(delivery.mode, delivery.endpoint_id) if account else None
            return Target(url.shown if url else "", url.host if url else "", self._default_policy, DELETED)
        target = self._of_endpoint(endpoint)
        if endpoint.enabled or attempt.trigger == "ping":
            return target
        return Target(target.url, target.host, target.policy, DISABLED, endpoint)

    def _open_endpoint(self, endpoint: Endpoint) -> Target:
        schedule = parse_schedule(endpoint.retry_schedule) if endpoint.retry_schedule else self._default_policy.schedule
        host, request = self._open(endpoint.url, endpoint.mode, endpoint.secrets, endpoint.headers)
        return Target(endpoint.url.shown, host, Policy(endpoint.max_attempts, schedule), request, endpoint)

    def _open_postback(self, url: Url, mode: Mode, secrets: Secrets) -> Target:
        host, request = self._open(url, mode, secrets, ())
        return Target(url.shown, host, self._default_policy, request)

    def _open(
        self, url: Url, mode: Mode, secrets: Secrets, custom: tuple[tuple[str, Sealed], ...]
    ) -> tuple[str, Request | Outcome]:
        if url.flaw:
            return "", Outcome("invalid_url", f"{url.flaw}.")
        location = locate(url.shown)
        try:
            require_tls(location, mode, allow_http=self._settings.allow_http)
        except Invalid as flaw:
            return location.host, Outcome("invalid_url", f"{flaw}.")
        reveal = self._vault.open
        password = reveal(url.password) if url.password else ""
        headers = _basic_auth(location, password, custom) | {name: reveal(value) for name, value in custom}
        secret, retiring = reveal(secrets.current), [(reveal(old), until) for old, until in secrets.retiring]
        # A credential often comes back without its scheme, as in `Bearer` or `Basic`.
        credentials = [part for value in headers.values() for part in (value, value.rpartition(" ")[2])]
        return location.host, Request(
            route=Route(location),
            headers=headers,
            key=signing_key(secret),
            retiring_keys=tuple((signing_key(old), until) for old, until in retiring),
            confidential=(secret, *(old for old, _ in retiring), *credentials, password),
        )


def _basic_auth(location: Location, password: str, custom: tuple[tuple[str, Sealed], ...]) -> dict[str, str]:
    if location.user is None or any(name.lower() == "authorization" for name, _ in custom):
        return {}
    return {"Authorization": f"Basic {b64encode(f'{location.user}:{password}'.encode()).decode()}"}
