"""Every sentence that an attempt's `error_detail` can hold, by code.

Only the sentence is stored, and `recognise` gives its code back, so that a page can translate it. Rewording one leaves
the stored attempts that have it untranslated.
"""

import re
from typing import NamedTuple

DETAILS = {
    "redirect_to": "The receiver answered {status}; redirects are not followed. Location: {location}",
    "redirect": "The receiver answered {status}; redirects are not followed.",
    "answered_without": "The receiver answered {status}. {cause}",
    "answered": "The receiver answered {status}.",
    "challenge": "A firewall ({firewall}) answered {status} with a challenge, so the request never reached the server.",
    "timeout": "No answer came within {duration}.",
    "unresolved": "The host name could not be resolved.",
    "not_public": "The host is not at a public address, so it was not contacted.",
    "proxy_refused": "The platform's proxy does not allow this address or port.",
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
    # These also refuse an endpoint's URL. An attempt has them with a full stop.
    "url_too_long": "The URL is longer than 2,048 characters",
    "url_invisible": "The URL holds a control or invisible character",
    "url_shape": "The URL must look like https://example.com/path",
    "url_password_encoding": "The URL's password must have its / ? and # percent-encoded",
    "url_port": "The URL's port must be from 1 to 65535",
    "url_host": "The URL's host is neither a valid name nor a valid address",
    "url_https": "A live-mode URL must use https://",
}


def _pattern(sentence: str) -> re.Pattern[str]:
    """Compile a sentence into a pattern. A status matches only digits, so that it cannot match the next sentence."""
    text = re.escape(sentence).replace(r"\{status\}", r"(?P<status>\d+)")
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*)", text) + r"\.?", re.DOTALL)


_PATTERNS = {code: _pattern(sentence) for code, sentence in DETAILS.items()}


class Detail(NamedTuple):
    code: str
    values: dict[str, str]  # a `cause` is itself a detail


def detail(code: str, **values: object) -> str:
    return DETAILS[code].format(**values)


def recognise(text: str) -> Detail | None:
    for code, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(text):
            return Detail(code, found.groupdict())
    return None
