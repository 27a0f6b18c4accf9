"""Validates an endpoint's client certificate and CA certificate, and finds when they expire."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated

from cryptography import x509
from msgspec import Meta

from reenvio.directory.vault import Vault
from reenvio.model.accounts import ClientCertificate, Endpoint
from reenvio.model.errors import Invalid, Mistakes
from reenvio.model.times import SECOND
from reenvio.model.types import Millis
from reenvio.model.urls import MASK
from reenvio.query.operations.schemas import RequestSchema
from reenvio.runtime import pem
from reenvio.runtime.client_certificates import offer_certificate
from reenvio.runtime.tls import trusting_nobody

MAX_KEY_BITS = 4096  # each new connection signs with the key, and a longer one would take a dispatcher's time

GivenPem = Annotated[str, Meta(max_length=32 * 1024, description="In PEM.")]


class GivenCertificate(RequestSchema, kw_only=True):
    """A client certificate, with any chain, and its key. The key may be in `cert`. `***` keeps the present one."""

    cert: GivenPem
    key: GivenPem = ""


def checked_client_certificate(
    given: GivenCertificate, present: ClientCertificate | None, vault: Vault
) -> ClientCertificate:
    """Return only what was parsed, so that a key which was pasted with the certificate is not kept in clear."""
    present_key, key_text = present and vault.open(present.key), given.key.strip()
    with Mistakes() as mistakes:
        with mistakes.noted(), _reading(given.cert, "client_certificate.cert") as cert:
            certificates = cert.certificates()
        if cert.has_key and key_text in ("", MASK):
            key_text = given.cert
        elif present_key and key_text == MASK:
            key_text = present_key
        with _reading(key_text, "client_certificate.key") as holder:
            if getattr(key := holder.key(), "key_size", 0) > MAX_KEY_BITS:
                raise Invalid(f"{holder.name} must have at most {MAX_KEY_BITS:,} bits")
    if not (chain := pem.chain_of(key, certificates)):
        message = f"{holder.name} is not the key of that certificate"
        raise Invalid(message, field="client_certificate.key", reason="key_mismatch")
    cert_pem, key_pem = pem.certificates_pem(chain), pem.key_pem(key)
    try:
        offer_certificate(trusting_nobody(), cert_pem + key_pem)
    except ssl.SSLError as error:
        raise Invalid(
            f"`client_certificate.cert` is too weak for TLS, or of an unknown kind ({error.reason})",
            field="client_certificate.cert",
            reason="weak_certificate",
        ) from None
    return ClientCertificate(cert_pem, present.key if present and key_pem == present_key else vault.seal(key_pem))


def checked_ca_certificate(given: str) -> str:
    with _reading(given, "ca_certificate") as authorities:
        text = pem.certificates_pem(authorities.certificates())
        try:
            trusting_nobody().load_verify_locations(cadata=text)
        except ssl.SSLError:
            raise Invalid(f"{authorities.name} must be certificates that are not damaged") from None
    return text


def expiries(endpoint: Endpoint) -> dict[str, Millis]:
    """Return when each field expires: a chain with its first certificate, and a list of trusted ones with its last."""
    found = {}
    if endpoint.client_certificate:
        found["client_certificate"] = min(_stored_ends(endpoint.client_certificate.cert))
    if endpoint.ca_certificate:
        found["ca_certificate"] = max(_stored_ends(endpoint.ca_certificate))
    return found


@lru_cache(maxsize=1000)  # every list of endpoints and every refresh of the overview asks
def _stored_ends(text: str) -> tuple[Millis, ...]:
    certificates = x509.load_pem_x509_certificates(text.encode())
    return tuple(int(each.not_valid_after_utc.timestamp()) * SECOND for each in certificates)


@contextmanager
def _reading(text: str, field: str) -> Iterator[pem.Pem]:
    """Yield a field's text for reading, and attribute any refusal to that field."""
    try:
        yield pem.Pem(text.encode(), f"`{field}`")
    except Invalid as refusal:
        refusal.field = field
        raise
