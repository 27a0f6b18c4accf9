"""Which servers are known to be a seller's, and so may be offered the platform's client certificate.

A receiver may trust that certificate alone. Whoever could have it sent to another's server could forge a payment.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from reenvio.model.accounts import Account, Endpoint
from reenvio.model.encoding import encode
from reenvio.model.types import Mode, derived_id
from reenvio.model.urls import Url, parse_url

# The mode whose platform certificate is offered, or the code of the error detail that says why it is withheld.
Offer = Literal["live", "test", "withheld_unverified", "withheld_in_test_mode"]


class PlatformCertificates(NamedTuple):
    """Which client certificates the platform has, and whether the live one is for every server."""

    live: bool = False
    test: bool = False
    for_all: bool = False

    def offer(self, mode: Mode, *, is_verified: bool) -> Offer | None:
        if mode == "test":
            return "test" if self.test else "withheld_in_test_mode" if self.live else None
        if not self.live:
            return None
        return "live" if is_verified or self.for_all else "withheld_unverified"

    def withholds_from(self, endpoint: Endpoint) -> bool:
        """Tell whether only a missing verification keeps the platform's certificate from this endpoint."""
        is_withheld = self.offer(endpoint.mode, is_verified=endpoint.is_verified) == "withheld_unverified"
        return is_withheld and not endpoint.client_certificate and place_of(endpoint.url.shown).scheme == "https"


class VerifiedPlace(NamedTuple):
    """The parts of a URL that a verification covers."""

    scheme: str
    host: str
    port: int
    path: str


@lru_cache(maxsize=5000)
def place_of(url: str) -> VerifiedPlace:
    """Return the parts of a URL that a verification covers. Raises Invalid."""
    location = parse_url(url)
    port = location.port or (443 if location.scheme == "https" else 80)
    return VerifiedPlace(location.scheme, location.host, port, location.target.partition("?")[0])


def is_verified_url(account: Account, url: Url) -> bool:
    """Tell whether a URL, without its query, is that of one of the account's verified live endpoints."""
    verified = (place_of(each.url.shown) for each in account.endpoints if _is_verified_and_live(each))
    return not url.invalid_because and place_of(url.shown) in verified


def verification_token(account_id: str, endpoint: Endpoint) -> str:
    """Derive an endpoint's token. It need not be secret, since it counts only in the answer to that endpoint's ping."""
    return derived_id("vt", account_id, endpoint.mode, endpoint.id, endpoint.created_at)


def bare_ping_data(endpoint: Endpoint) -> bytes:
    """Build the `data` of a ping that may reach another's server. It omits an imported id, which a seller chose."""
    return encode({"object": {"endpoint_id": None if endpoint.imported else endpoint.id}})


def shared_urls(accounts: Iterable[Account]) -> dict[VerifiedPlace, list[tuple[str, Endpoint]]]:
    """Return the verified live endpoints, each with its account's id, at the URLs that several accounts have."""
    owners: defaultdict[VerifiedPlace, set[str]] = defaultdict(set)
    verified: defaultdict[VerifiedPlace, list[tuple[str, Endpoint]]] = defaultdict(list)
    for account in accounts:
        for endpoint in account.endpoints:
            owners[place := place_of(endpoint.url.shown)].add(account.id)
            if _is_verified_and_live(endpoint):
                verified[place].append((account.id, endpoint))
    return {place: endpoints for place, endpoints in verified.items() if len(owners[place]) > 1}


def _is_verified_and_live(endpoint: Endpoint) -> bool:
    return endpoint.mode == "live" and endpoint.is_verified
