"""Resolving an attempt's target from the current accounts: its URL, retry policy and decrypted secrets."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nlargest

from msgspec import structs

from reenvio.dispatcher.http.request import Request, Server, Verification, basic_auth, head_of, origin_of, token_request
from reenvio.dispatcher.outcome import DELETED, DISABLED, EXPIRED, Outcome, invalid_url
from reenvio.dispatcher.retry_policy import RetryPolicy
from reenvio.model.accounts import DEFAULT_MAX_ATTEMPTS, Account, Endpoint, Secrets
from reenvio.model.errors import Invalid
from reenvio.model.formats import Format
from reenvio.model.records import Attempt, Kind
from reenvio.model.signing import signing_keys
from reenvio.model.times import parse_schedule
from reenvio.model.types import PING, Millis, Mode, Sealed
from reenvio.model.urls import MASK, Location, Url, credentials, masked, parse_url, require_tls
from reenvio.model.verification import PlatformCertificates, bare_ping_data, is_verified_url, verification_token

_TOKEN = re.compile(r'[^ ,;:="]{12,}')  # among a header's other words, as in a cookie


@dataclass(frozen=True, slots=True)
class ResolvedTarget:
    url: str  # without its credentials
    host: str
    policy: RetryPolicy
    request: Request | Outcome  # an outcome if no request can be made: the URL is invalid, or the endpoint is off
    endpoint: Endpoint | None = None
    recovers: bool = False  # automatic recovery is on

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
        auto_recover: bool,
        certificates: PlatformCertificates,
        user_agent: str,
    ) -> None:
        self._accounts = accounts
        self._formats = formats
        self._decrypt = decrypt
        self._default_policy = RetryPolicy(DEFAULT_MAX_ATTEMPTS, retry_schedule)
        self._allow_http = allow_http
        self._auto_recover = auto_recover
        self._certificates = certificates
        self._checks_owners = certificates.live and not certificates.for_all
        self._user_agent = user_agent
        self._of_endpoint = lru_cache(maxsize=20_000)(self._endpoint_target)
        self._of_postback = lru_cache(maxsize=5000)(self._postback_target)

    def resolve(self, attempt: Attempt) -> ResolvedTarget:
        """Return where and how an attempt is sent now. Raises what `decrypt` does."""
        delivery = attempt.delivery
        account = self._accounts.get(delivery.account)
        if account and attempt.postback:
            secrets = account.postback_secrets(delivery.mode)
            is_verified = self._checks_owners and is_verified_url(account, attempt.postback)
            return self._of_postback(attempt.postback, delivery.mode, secrets, delivery.format, is_verified)
        endpoint = account.endpoint(delivery.mode, delivery.endpoint_id or "") if account else None
        if account is None or endpoint is None:
            url = account.deleted_url(delivery.mode, delivery.endpoint_id) if account else None
            return ResolvedTarget(url.shown if url else "", url.host if url else "", self._default_policy, DELETED)
        oauth2 = endpoint.oauth2
        is_token_url_verified = oauth2 is not None and (
            oauth2.verified or (self._checks_owners and is_verified_url(account, Url(oauth2.token_url)))
        )
        target = self._of_endpoint(endpoint, delivery.format, is_token_url_verified)
        if delivery.event_type == PING and not endpoint.is_verified:
            target = self._verifying(account, endpoint, target)
        if endpoint.enabled or attempt.kind is Kind.PING:
            return target
        return ResolvedTarget(target.url, target.host, target.policy, DISABLED, endpoint)

    def expired(self, target: ResolvedTarget | None) -> ResolvedTarget:
        """Return the target of an attempt that was held for too long, even if its own could not be resolved."""
        return replace(target, request=EXPIRED) if target else ResolvedTarget("", "", self._default_policy, EXPIRED)

    def _endpoint_target(self, endpoint: Endpoint, format: str | None, is_token_url_verified: bool) -> ResolvedTarget:
        schedule = parse_schedule(endpoint.retry_schedule) if endpoint.retry_schedule else self._default_policy.schedule
        url, mode, oauth2 = endpoint.url, endpoint.mode, endpoint.oauth2
        host, request = self._request(url, mode, endpoint.secrets, format, endpoint, endpoint.is_verified)
        if oauth2 and isinstance(request, Request):
            # It gets the endpoint's own certificate, as Pix requires. It may be a public service, so the system's
            # authorities are trusted too.
            server = self._server(parse_url(oauth2.token_url), mode, endpoint, is_token_url_verified)
            server = structs.replace(server, trusts_system=True)
            request = replace(request, token_request=token_request(oauth2, self._decrypt, server, self._user_agent))
        policy = RetryPolicy(endpoint.max_attempts, schedule)
        return ResolvedTarget(masked(url.shown), host, policy, request, endpoint, endpoint.recovers(self._auto_recover))

    def _postback_target(
        self, url: Url, mode: Mode, secrets: Secrets, format: str | None, is_verified: bool
    ) -> ResolvedTarget:
        host, request = self._request(url, mode, secrets, format, None, is_verified)
        return ResolvedTarget(masked(url.shown), host, self._default_policy, request, recovers=self._auto_recover)

    def _verifying(self, account: Account, endpoint: Endpoint, usual: ResolvedTarget) -> ResolvedTarget:
        """Return the target of a ping that may verify its endpoint.

        If it needs the platform's certificate to do so, it is bare: the seller has chosen only where it goes, and
        the `Authorization` that a gateway may demand. A receiver could take any other header or a query for an event.
        """
        if not isinstance(request := usual.request, Request):
            return usual
        token = verification_token(account.id, endpoint)
        if not self._certificates.withholds_from(endpoint):
            return replace(usual, request=replace(request, verification=Verification(token, None)))
        location = parse_url(endpoint.url.shown)
        path = location.target.partition("?")[0]
        bare = replace(
            request,
            server=structs.replace(request.server, offer="live"),
            target=path,
            head=head_of(location, ()),
            format=None,
            headers={name: value for name, value in request.headers.items() if name.lower() == "authorization"},
            verification=Verification(token, bare_ping_data(endpoint)),
        )
        return replace(usual, url=origin_of(location) + path, request=bare)

    def _request(
        self,
        url: Url,
        mode: Mode,
        secrets: Secrets,
        format_name: str | None,
        endpoint: Endpoint | None,
        is_verified: bool,
    ) -> tuple[str, Request | Outcome]:
        """Return the URL's host, with the request or else the outcome that says why none can be made."""
        if url.invalid_because:
            return "", invalid_url(url.invalid_because)
        location, oauth2 = parse_url(url.shown), endpoint.oauth2 if endpoint else None
        try:
            for each in [location, parse_url(oauth2.token_url)] if oauth2 else [location]:
                require_tls(each, mode, allow_http=self._allow_http)
        except Invalid as refusal:
            return location.host, invalid_url(str(refusal.reason))
        decrypt, format = self._decrypt, self._formats[format_name] if format_name else None
        basic, of_format = credentials(url, decrypt), [name for name, _ in format.headers] if format else []
        # An endpoint that an older release stored may have its own X-Account.
        headers = self._own_headers(basic, endpoint, of_format if format else ["X-Account"])
        secret, retiring = decrypt(secrets.current), [(decrypt(old), until) for old, until in secrets.retiring]
        values = [part for value in headers.values() for part in _echoes_of(value)]
        return location.host, Request(
            self._server(location, mode, endpoint, is_verified),
            location.target,
            head_of(location, [*headers, *of_format]),
            user_agent=self._user_agent,
            format=format,
            headers=headers,
            keys=signing_keys(secret),
            retiring_keys=tuple((signing_keys(old), until) for old, until in retiring),
            secrets=(secret, *(old for old, _ in retiring), *values, *_secret_parts(url, basic)),
        )

    def _own_headers(
        self, basic: tuple[str, str] | None, endpoint: Endpoint | None, of_format: list[str]
    ) -> dict[str, str]:
        """Return the target's own headers, each name once. Precedence: token, format, endpoint, then Basic auth."""
        given = [("Authorization", basic_auth(*basic))] if basic else []
        given += [(name, self._decrypt(value)) for name, value in endpoint.headers] if endpoint else []
        by_name = {name.lower(): (name, value) for name, value in given}
        for name in of_format:
            by_name.pop(name.lower(), None)
        if endpoint and endpoint.oauth2:
            by_name["authorization"] = "Authorization", ""
        return dict(by_name.values())

    def _server(self, location: Location, mode: Mode, endpoint: Endpoint | None, is_verified: bool) -> Server:
        own, authorities = (endpoint.client_certificate, endpoint.ca_certificate) if endpoint else (None, None)
        offer = None if own or location.scheme == "http" else self._certificates.offer(mode, is_verified=is_verified)
        certificate = own.cert + self._decrypt(own.key) if own else None
        return Server(origin_of(location), offer, certificate, authorities, trusts_system=not authorities)


def _echoes_of(header: str) -> set[str]:
    """Return a header's value, and what a receiver may echo of it: its last word, or its longest tokens."""
    return {header, header.rpartition(" ")[2], *nlargest(3, _TOKEN.findall(header), key=len)}


def _secret_parts(url: Url, basic: tuple[str, str] | None) -> tuple[str, ...]:
    """Return the URL's password, and its user too if that is masked."""
    return () if basic is None else basic if parse_url(masked(url.shown)).user == MASK else basic[1:]
