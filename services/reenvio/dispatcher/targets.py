"""Resolving an attempt's target from the current accounts: its URL, retry policy and decrypted secrets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from reenvio.dispatcher.http.request import Request, Server, basic_auth, origin_and_head, token_request
from reenvio.dispatcher.outcome import DELETED, DISABLED, EXPIRED, Outcome
from reenvio.dispatcher.retry_policy import RetryPolicy
from reenvio.model.accounts import DEFAULT_MAX_ATTEMPTS, Account, Endpoint, Secrets
from reenvio.model.errors import Invalid
from reenvio.model.formats import Format
from reenvio.model.records import Attempt, Kind
from reenvio.model.signing import signing_keys
from reenvio.model.times import parse_schedule
from reenvio.model.types import Millis, Mode, Sealed
from reenvio.model.urls import MASK, Url, credentials, masked, parse_url, require_tls


@dataclass(frozen=True, slots=True)
class Target:
    url: str  # without its credentials
    host: str
    policy: RetryPolicy
    request: Request | Outcome  # an outcome if no request can be made: the URL is invalid, or the endpoint is off
    endpoint: Endpoint | None = None

    def keeps_order_of(self, attempt: Attempt) -> bool:
        return self.endpoint is not None and self.endpoint.ordered and attempt.charge_code is not None


class Targets:
    def __init__(
        self,
        accounts: Mapping[str, Account],
        formats: Mapping[str, Format],
        decrypt: Callable[[Sealed], str],
        *,
        retry_schedule: Sequence[Millis],
        allow_http: bool,
        user_agent: str,
    ) -> None:
        self._accounts = accounts
        self._formats = formats
        self._decrypt = decrypt
        self._default_policy = RetryPolicy(DEFAULT_MAX_ATTEMPTS, retry_schedule)
        self._allow_http = allow_http
        self._user_agent = user_agent
        self._of_endpoint = lru_cache(maxsize=20_000)(self._endpoint_target)
        self._of_postback = lru_cache(maxsize=5000)(self._postback_target)

    def resolve(self, attempt: Attempt) -> Target:
        """Raises what `decrypt` does."""
        delivery = attempt.delivery
        account = self._accounts.get(delivery.account)
        if account and attempt.postback:
            secrets = account.postback_secrets(delivery.mode)
            return self._of_postback(attempt.postback, delivery.mode, secrets, delivery.format)
        endpoint = account.endpoint(delivery.mode, delivery.endpoint_id or "") if account else None
        if endpoint is None:
            url = account.deleted_url(delivery.mode, delivery.endpoint_id) if account else None
            return Target(url.shown if url else "", url.host if url else "", self._default_policy, DELETED)
        target = self._of_endpoint(endpoint, delivery.format)
        if endpoint.enabled or attempt.kind is Kind.PING:
            return target
        return Target(target.url, target.host, target.policy, DISABLED, endpoint)

    def expired(self, target: Target | None) -> Target:
        """The target of an attempt that has been held for too long. It ends even if it could not be resolved."""
        return replace(target, request=EXPIRED) if target else Target("", "", self._default_policy, EXPIRED)

    def _endpoint_target(self, endpoint: Endpoint, format: str | None) -> Target:
        schedule = parse_schedule(endpoint.retry_schedule) if endpoint.retry_schedule else self._default_policy.schedule
        host, request = self._request(endpoint.url, endpoint.mode, endpoint.secrets, format, endpoint)
        return Target(masked(endpoint.url.shown), host, RetryPolicy(endpoint.max_attempts, schedule), request, endpoint)

    def _postback_target(self, url: Url, mode: Mode, secrets: Secrets, format: str | None) -> Target:
        host, request = self._request(url, mode, secrets, format, None)
        return Target(masked(url.shown), host, self._default_policy, request)

    def _request(
        self, url: Url, mode: Mode, secrets: Secrets, format_name: str | None, endpoint: Endpoint | None
    ) -> tuple[str, Request | Outcome]:
        """With the URL's host."""
        if url.invalid_because:
            return "", Outcome("invalid_url", f"{url.invalid_because}.")
        location, oauth2 = parse_url(url.shown), endpoint.oauth2 if endpoint else None
        try:
            for each in [location, parse_url(oauth2.token_url)] if oauth2 else [location]:
                require_tls(each, mode, allow_http=self._allow_http)
        except Invalid as refusal:
            return location.host, Outcome("invalid_url", f"{refusal}.")
        decrypt, format = self._decrypt, self._formats[format_name] if format_name else None
        basic, of_format = credentials(url, decrypt), [name for name, _ in format.headers] if format else []
        headers = self._own_headers(basic, endpoint, of_format)
        secret, retiring = decrypt(secrets.current), [(decrypt(old), until) for old, until in secrets.retiring]
        # A receiver often echoes a credential without its scheme, such as `Bearer` or `Basic`.
        values = [part for value in headers.values() for part in (value, value.rpartition(" ")[2])]
        origin, head = origin_and_head(location, [*headers, *of_format])
        server = self._server(origin, endpoint)
        return location.host, Request(
            server,
            head,
            user_agent=self._user_agent,
            format=format,
            headers=headers,
            keys=signing_keys(secret),
            retiring_keys=tuple((signing_keys(old), until) for old, until in retiring),
            secrets=(secret, *(old for old, _ in retiring), *values, *_secret_parts(url, basic)),
            token_request=token_request(oauth2, decrypt, server, self._user_agent) if oauth2 else None,
        )

    def _own_headers(
        self, basic: tuple[str, str] | None, endpoint: Endpoint | None, of_format: list[str]
    ) -> dict[str, str]:
        """Each name is sent once. A token comes before the format's headers, the endpoint's, and Basic auth."""
        given = [("Authorization", basic_auth(*basic))] if basic else []
        given += [(name, self._decrypt(value)) for name, value in endpoint.headers] if endpoint else []
        by_name = {name.lower(): (name, value) for name, value in given}
        for name in of_format:
            by_name.pop(name.lower(), None)
        if endpoint and endpoint.oauth2:
            by_name["authorization"] = "Authorization", ""
        return dict(by_name.values())

    def _server(self, origin: str, endpoint: Endpoint | None) -> Server:
        if endpoint is None:
            return Server(origin)
        own, authorities = endpoint.client_certificate, endpoint.ca_certificate
        return Server(
            origin, own.cert + self._decrypt(own.key) if own else None, authorities, trusts_system=not authorities
        )


def _secret_parts(url: Url, basic: tuple[str, str] | None) -> tuple[str, ...]:
    """The password, and the user too if it is masked."""
    return () if basic is None else basic if parse_url(masked(url.shown)).user == MASK else basic[1:]
