"""Validates an endpoint's client certificate and CA certificate, and finds when they expire."""

import ssl
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key
from msgspec import Meta

from reenvio.directory.vault import Vault
from reenvio.model.accounts import ClientCertificate, Endpoint
from reenvio.model.errors import Invalid
from reenvio.model.times import SECOND
from reenvio.model.types import Millis
from reenvio.model.urls import MASK
from reenvio.query.operations.schemas import RequestSchema
from reenvio.runtime.client_certificates import offer_certificate

MAX_KEY_BITS = 4096  # each new connection signs with the key, and a longer one would take a dispatcher's time

Pem = Annotated[str, Meta(max_length=32 * 1024, description="In PEM.")]


class GivenCertificate(RequestSchema, kw_only=True):
    """A client certificate, with any chain, and its key. A `key` of `***` keeps the present one."""

    cert: Pem
    key: Pem


def checked_client_certificate(
    given: GivenCertificate, present: ClientCertificate | None, vault: Vault
) -> ClientCertificate:
    """Return only what was parsed, so that a key which was pasted with the certificate is not kept in clear."""
    chain = _certificates(given.cert, "client_certificate.cert")
    present_key = present and vault.open(present.key)
    key = _key(present_key if present_key and given.key.strip() == MASK else given.key)
    key_pem = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
    try:
        own = next(each for each in chain if each.public_key() == key.public_key())
    except (StopIteration, ValueError, UnsupportedAlgorithm):
        raise Invalid(
            "`client_certificate.key` is not the key of that certificate",
            field="client_certificate.key",
            reason="key_mismatch",
        ) from None
    cert_pem = _pem([own, *chain])
    try:
        offer_certificate(ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), cert_pem + key_pem)
    except ssl.SSLError as error:
        raise Invalid(
            f"`client_certificate.cert` is too weak for TLS, or of an unknown kind ({error.reason})",
            field="client_certificate.cert",
            reason="weak_certificate",
        ) from None
    return ClientCertificate(cert_pem, present.key if present and key_pem == present_key else vault.seal(key_pem))


def checked_ca_certificate(given: str) -> str:
    pem = _pem(_certificates(given, "ca_certificate"))
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem)
    except ssl.SSLError:
        raise _not_a_certificate("ca_certificate") from None
    return pem


def expiries(endpoint: Endpoint) -> dict[str, Millis]:
    """Return when each field expires: a chain with its first certificate, and a list of trusted ones with its last."""
    found = {}
    if endpoint.client_certificate:
        found["client_certificate"] = min(_stored_ends(endpoint.client_certificate.cert))
    if endpoint.ca_certificate:
        found["ca_certificate"] = max(_stored_ends(endpoint.ca_certificate))
    return found


@lru_cache(maxsize=1000)  # every list of endpoints and every refresh of the overview asks
def _stored_ends(pem: str) -> tuple[Millis, ...]:
    return _ends(x509.load_pem_x509_certificates(pem.encode()))


def _ends(certificates: Iterable[x509.Certificate]) -> tuple[Millis, ...]:
    return tuple(int(each.not_valid_after_utc.timestamp()) * SECOND for each in certificates)


def _certificates(text: str, name: str) -> list[x509.Certificate]:
    try:
        found = x509.load_pem_x509_certificates(text.encode())
        _ends(found)
    except (ValueError, x509.InvalidVersion):
        raise _not_a_certificate(name) from None
    return found


def _not_a_certificate(name: str) -> Invalid:
    return Invalid(
        f"`{name}` must be certificates in PEM, from -----BEGIN CERTIFICATE----- to its END line", field=name
    )


def _key(text: str) -> PrivateKeyTypes:
    try:
        # That validation takes seconds for a long key. A wrong key only fails its own handshakes.
        key = load_pem_private_key(text.encode(), None, unsafe_skip_rsa_key_validation=True)
    except TypeError:
        raise Invalid(
            "`client_certificate.key` has a password; remove it with `openssl pkey -in FILE`",
            field="client_certificate.key",
        ) from None
    except (ValueError, UnsupportedAlgorithm):
        raise Invalid(
            "`client_certificate.key` must be a private key in PEM, with its BEGIN and END lines",
            field="client_certificate.key",
        ) from None
    if getattr(key, "key_size", 0) > MAX_KEY_BITS:
        raise Invalid(
            f"`client_certificate.key` must have at most {MAX_KEY_BITS:,} bits", field="client_certificate.key"
        )
    return key


def _pem(certificates: Iterable[x509.Certificate]) -> str:
    return "".join(each.public_bytes(Encoding.PEM).decode() for each in dict.fromkeys(certificates))
