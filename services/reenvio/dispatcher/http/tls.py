"""The TLS settings for receivers, and saying in words why a handshake failed."""

import ssl
from typing import Any

from reenvio.dispatcher.http.address_guard import current_dials

HUNG_UP = "The server closed the connection during the TLS handshake; it may share no cipher or version with us."
WANTS_CERTIFICATE = "The server asked for a client certificate, got none, and closed the connection."

_CERTIFICATE_REQUEST = 13  # the type of that handshake message
_CAUSES = {  # by a part of OpenSSL's name for the reason
    "WRONG_VERSION_NUMBER": "The server does not speak TLS on this port.",
    "RECORD_LAYER_FAILURE": "The server does not speak TLS on this port.",
    "PROTOCOL": "The server offers no TLS version from 1.2.",
    "KEY_TOO_SMALL": "The server's key is too short to be safe.",
    "HANDSHAKE_FAILURE": "The server accepts none of the ciphers that were offered.",
    "INSUFFICIENT_SECURITY": "The server accepts none of the ciphers that were offered.",
    "UNRECOGNIZED_NAME": "The server has no certificate for this host name.",
    "LEGACY_RENEGOTIATION": "The server lacks secure renegotiation; its TLS library is out of date.",
}


def receivers_context() -> ssl.SSLContext:
    """It notes in the POST's Dials if the server asks for a client certificate.

    Under TLS 1.3 such a server hangs up only after the handshake, and its alert is often lost.
    """
    watching, quiet = _context(), _context()

    class Connection(ssl.SSLObject):
        def do_handshake(self) -> None:
            super().do_handshake()
            self.context = quiet  # or the callback would be called for every record

    watching.sslobject_class = Connection
    watching._msg_callback = _note_certificate_request  # type: ignore[attr-defined]  # there is no public way
    return watching


def _context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.set_ciphers("DEFAULT:@SECLEVEL=2")  # as curl has; Python's own list leaves out some that servers still need
    context.set_alpn_protocols(["http/1.1"])
    return context


def _note_certificate_request(
    _connection: Any, _direction: str, _version: int, content: int, kind: int, _: bytes
) -> None:
    if (content, kind) == (22, _CERTIFICATE_REQUEST):
        current_dials().asked_for_certificate = True


def explain(failure: BaseException) -> str:
    if isinstance(failure, ssl.SSLCertVerificationError):
        return f"The certificate was refused: {failure.verify_message.rstrip('.')}."
    reason = getattr(failure, "reason", None) or ""
    known = next((cause for part, cause in _CAUSES.items() if part in reason), None)
    return known or f"The TLS handshake failed{f' ({reason})' if reason else ''}."
