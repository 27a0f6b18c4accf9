"""The TLS settings for receivers, and saying in words why a handshake failed."""

import asyncio
import os
import ssl
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from cryptography import x509

from reenvio.dispatcher.http.address_guard import current_dials
from reenvio.dispatcher.http.request import Server
from reenvio.model.error_details import ErrorDetail, as_written, detail
from reenvio.model.verification import Offer
from reenvio.runtime.client_certificates import offer_certificate, read_certificate
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from reenvio.runtime.tls import trusting, trusting_nobody

_CERTIFICATE_REQUEST = 13  # the type of that handshake message
_CERTIFICATE_CAUSES = {  # by OpenSSL's number
    9: "certificate_early",
    10: "certificate_expired",
    18: "certificate_self_signed",
    19: "certificate_self_signed_root",
    20: "certificate_issuer",
    62: "certificate_name",
    64: "certificate_address",
}
_CAUSES = {  # by a part of OpenSSL's name for the reason
    "WRONG_VERSION_NUMBER": "tls_absent",
    "RECORD_LAYER_FAILURE": "tls_absent",
    "PROTOCOL": "tls_version",
    "KEY_TOO_SMALL": "tls_short_key",
    "HANDSHAKE_FAILURE": "tls_ciphers",
    "INSUFFICIENT_SECURITY": "tls_ciphers",
    "UNRECOGNIZED_NAME": "tls_unknown_name",
    "LEGACY_RENEGOTIATION": "tls_renegotiation",
}


class Contexts:
    def __init__(self, settings: Settings) -> None:
        """Load the platform's certificates, or raise Fatal if one cannot be used."""
        # Loading the system's authorities takes 30 ms and a megabyte for each context, unless they can be read one by
        # one from a folder, as in Debian.
        paths = ssl.get_default_verify_paths()
        is_indexed = paths.capath and paths.openssl_cafile_env not in os.environ and any(Path(paths.capath).glob("*.0"))
        self._system_folder = paths.capath if is_indexed else None
        self.most_kept = 2000 if is_indexed else 200
        self.file_contents = certificate_files(settings)  # first, so that a change during the loading is noticed
        self._certificates: dict[Offer | None, str] = {}
        self._usual: dict[Offer | None, ssl.SSLContext] = {}
        self._anonymous = _usual_context(None)
        self._load("live", "REENVIO_CLIENT", settings.client_cert_file, settings.client_key_file)
        self._load("test", "REENVIO_TEST_CLIENT", settings.test_client_cert_file, settings.test_client_key_file)
        if len(self._certificates) == 2 and _are_one_identity(*self._certificates.values()):
            raise Fatal(
                "REENVIO_TEST_CLIENT_CERT_FILE has the key or the subject of REENVIO_CLIENT_CERT_FILE. Any seller can "
                "have the test certificate sent to any server, so no receiver may take it for the live one"
            )

    def usual(self, server: Server) -> ssl.SSLContext:
        """Return the shared context for a server that has neither its own certificate nor its own authorities."""
        return self._usual.get(server.offer, self._anonymous)

    def build(self, server: Server) -> ssl.SSLContext:
        """Build a context for a server with its own certificate or authorities. It is slow, so call it in a thread."""
        certificate = server.certificate or self._certificates.get(server.offer)
        return _watched(lambda: _finished(self._trusting(server), certificate))

    def _load(self, offer: Offer, prefix: str, cert_file: Path | None, key_file: Path | None) -> None:
        if cert_file:
            pem = read_certificate(prefix, cert_file, key_file)
            self._certificates[offer], self._usual[offer] = pem, _usual_context(pem)

    def _trusting(self, server: Server) -> ssl.SSLContext:
        context = trusting_nobody()
        if server.authorities:
            context.load_verify_locations(cadata=server.authorities)
        if server.trusts_system and self._system_folder:
            context.load_verify_locations(capath=self._system_folder)
        elif server.trusts_system:
            context.load_default_certs()
        return context


def certificate_files(settings: Settings) -> list[bytes]:
    """Read the files of the platform's certificates, leaving out any that cannot be read."""
    live = settings.client_cert_file, settings.client_key_file
    contents = []
    for file in filter(None, (*live, settings.test_client_cert_file, settings.test_client_key_file)):
        with suppress(OSError):  # loading it gives the cause
            contents.append(file.read_bytes())
    return contents


def _are_one_identity(first_pem: str, second_pem: str) -> bool:
    """Tell whether two certificates share a key, or a subject and issuer. Receivers know a client by either."""
    first, second = (x509.load_pem_x509_certificate(pem.encode()) for pem in (first_pem, second_pem))
    return first.public_key() == second.public_key() or (first.subject, first.issuer) == (second.subject, second.issuer)


def _usual_context(certificate: str | None) -> ssl.SSLContext:
    return _watched(lambda: _finished(trusting(), certificate))


def _watched(make: Callable[[], ssl.SSLContext]) -> ssl.SSLContext:
    """Make a context that notes in the POST's Dials if the server asks for a client certificate.

    A server may ask in the handshake, or once it has read the path. Its alert then names no certificate, or is lost.
    """
    watching = make()
    watching._msg_callback = _note_certificate_request  # type: ignore[attr-defined]  # there is no public way
    watching.quiet = make()  # type: ignore[attr-defined]
    return watching


def stop_watching(transport: asyncio.BaseTransport | None) -> None:
    """Call this after a connection's first answer, or the callback would be called for every later record."""
    if transport and (secured := transport.get_extra_info("ssl_object")):
        secured.context = secured.context.quiet


def _finished(context: ssl.SSLContext, certificate: str | None) -> ssl.SSLContext:
    context.set_ciphers("DEFAULT:@SECLEVEL=2")  # as curl has; Python's own list leaves out some that servers still need
    context.set_alpn_protocols(["http/1.1"])
    context.post_handshake_auth = True  # even with no certificate, or Apache answers a 403 that names no cause
    if certificate is not None:
        offer_certificate(context, certificate)
    return context


def _note_certificate_request(
    _connection: Any, _direction: str, _version: int, content: int, kind: int, _: bytes
) -> None:
    if (content, kind) == (22, _CERTIFICATE_REQUEST):
        current_dials().asked_for_certificate = True


def explain(failure: BaseException) -> ErrorDetail:
    if isinstance(failure, ssl.SSLCertVerificationError):
        text, code = failure.verify_message.rstrip("."), _CERTIFICATE_CAUSES.get(failure.verify_code)
        return detail("certificate", detail(code, host=text.partition("'")[2][:-1]) if code else as_written(text))
    reason = getattr(failure, "reason", None) or ""
    known = next((code for part, code in _CAUSES.items() if part in reason), None)
    return detail(known or ("tls_failed_with" if reason else "tls_failed"), reason=None if known else reason)
