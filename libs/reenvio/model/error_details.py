"""Why an attempt failed, in more detail than its error. A detail is stored as a code with parameters.

It becomes a sentence only when it is shown, so the sentences may be reworded. A code and its parameters may not.
"""

from collections.abc import Mapping

from msgspec import Struct, field

AS_WRITTEN = "as_written"  # text that has no code: OpenSSL's, or a sentence that release 0.1.0 or 0.2.0 stored

DETAILS = {
    AS_WRITTEN: "{text}",
    "redirect_to": "The receiver answered {status}; redirects are not followed. Location: {url}",
    "redirect": "The receiver answered {status}; redirects are not followed.",
    "answered_without": "The receiver answered {status}. {cause}",
    "answered": "The receiver answered {status}.",
    "challenge": "A firewall ({firewall}) answered {status} with a challenge, so the request never reached the server.",
    "timeout": "No answer came within {duration}.",
    "unresolved": "The host name could not be resolved.",
    "not_public": "The host is not at a public address, so it was not contacted.",
    "proxy_refused": "The platform's proxy does not allow this address or port.",
    "proxy_silent": "The platform's proxy gave no HTTP answer for this address and port.",
    "unreachable": "The connection was refused, or the host could not be reached.",
    "closed": "The receiver closed the connection without answering.",
    "not_http": "The answer was not valid HTTP.",
    "no_request": "No request can be made to this URL.",
    "tls_hung_up": (
        "The server closed the connection during the TLS handshake; it may share no cipher or version with us."
    ),
    "tls_wants_certificate": "The server asked for a client certificate, got none, and closed the connection.",
    "tls_refuses_certificate": "The server got our client certificate and closed the connection; it may not trust it.",
    "withheld_unverified": (
        "The platform's client certificate was withheld, since this URL is not verified. To verify it, ping a live "
        "endpoint that has this URL, and answer with a 2xx and its verification token in the header "
        "Reenvio-Verification."
    ),
    "withheld_in_test_mode": (
        "The platform's client certificate was withheld, since it is never offered in test mode. Give the endpoint a "
        "client certificate of its own, or use live mode."
    ),
    "bare_ping": (
        "Until the endpoint is verified, its pings are in the built-in format, and have neither the URL's query nor "
        "its own headers, other than Authorization."
    ),
    "tls_absent": "The server does not speak TLS on this port.",
    "tls_version": "The server offers no TLS version from 1.2.",
    "tls_short_key": "The server's key is too short to be safe.",
    "tls_ciphers": "The server accepts none of the ciphers that were offered.",
    "tls_unknown_name": "The server has no certificate for this host name.",
    "tls_renegotiation": "The server lacks secure renegotiation; its TLS library is out of date.",
    "tls_failed_with": "The TLS handshake failed ({reason}).",
    "tls_failed": "The TLS handshake failed.",
    "certificate": "The certificate was refused: {cause}.",
    # The commonest of those causes, as OpenSSL words them.
    "certificate_expired": "certificate has expired",
    "certificate_early": "certificate is not yet valid",
    "certificate_self_signed": "self-signed certificate",
    "certificate_self_signed_root": "self-signed certificate in certificate chain",
    "certificate_issuer": "unable to get local issuer certificate",
    "certificate_name": "Hostname mismatch, certificate is not valid for '{host}'",
    "certificate_address": "IP address mismatch, certificate is not valid for '{host}'",
    "no_token": "No OAuth 2 token could be had from the token URL. {cause}",
    "token_refused_without": "It answered {status}. {cause}",
    "token_refused_with": "It answered {status} ({reason}).",
    "token_refused": "It answered {status}.",
    "token_not_json": "Its answer was not JSON of at most 32 KiB with an `access_token`.",
    "token_unusable": "Its `access_token` was not 1 to 8,192 printable ASCII characters without spaces.",
    "format_failed": "The format {format} could not make a request. {cause}",
    "value_unreadable": "The event has a field twice, or JSON that is not valid, on the way to {placeholder}.",
    "value_in_path": "A value of the event would make a segment of the path that is . or ..",
    "output_too_large": "Its `{part}` would be over the limit of {limit} bytes.",
    "secret_not_encoded": "The secret is not {encoding}, as the format's key must be. Rotate it.",
    "endpoint_disabled": "The endpoint is disabled, so nothing was sent.",
    "endpoint_deleted": "The endpoint was deleted, so nothing was sent.",
    "expired": "It was still held when its event was about to expire, so nothing was sent.",
    "cancelled": "The event was cancelled, so nothing was sent.",
    "erased": "The event was erased, so nothing was sent.",
    "invalid_url": "{cause}.",
    # Its causes, which also refuse an endpoint's URL.
    "url_too_long": "The URL is longer than 2,048 characters",
    "url_invisible": "The URL holds a control or invisible character",
    "url_shape": "The URL must look like https://example.com/path",
    "url_password_encoding": "The URL's password must have its / ? and # percent-encoded",
    "url_port": "The URL's port must be from 1 to 65535",
    "url_host": "The URL's host is neither a valid name nor a valid address",
    "url_https": "A live-mode URL must use https://",
}


class ErrorDetail(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    code: str
    values: dict[str, str] = field(default_factory=dict)
    cause: "ErrorDetail | None" = None

    def text(self, sentences: Mapping[str, str] = DETAILS) -> str:
        """Word the detail. A code that `sentences` lacks is worded in English."""
        sentence = sentences.get(self.code) or DETAILS.get(self.code, self.code)
        return sentence.format(**self.values, cause=self.cause and self.cause.text(sentences))

    def erased(self) -> "ErrorDetail":
        """Return the detail without a redirect's location, which is all that a detail quotes from a receiver."""
        if self.code == AS_WRITTEN:
            return as_written(self.values["text"].partition(" Location: ")[0])
        return detail("redirect", status=self.values["status"]) if self.code == "redirect_to" else self


def detail(code: str, cause: ErrorDetail | None = None, **values: object) -> ErrorDetail:
    return ErrorDetail(code, {name: str(value) for name, value in values.items() if value}, cause)


def as_written(text: str) -> ErrorDetail:
    return ErrorDetail(AS_WRITTEN, {"text": text})
