"""What a receiver's answer means: a success, a failure and its cause, or proof of whose server it is."""

import re
from urllib.parse import unquote

from msgspec.structs import replace

from reenvio.dispatcher.http.charsets import charset_of
from reenvio.dispatcher.http.connection import Connection
from reenvio.dispatcher.http.request import Request, Server
from reenvio.dispatcher.http.response import Response
from reenvio.dispatcher.outcome import Outcome
from reenvio.model import redaction
from reenvio.model.error_details import ErrorDetail, detail
from reenvio.model.redaction import Hidden

# The headers by which firewalls say that they answered in the receiver's place, sometimes with a 202.
_CHALLENGES = {
    b"sg-captcha": ("SiteGround", {b"challenge"}),
    b"x-amzn-waf-action": ("AWS WAF", {b"challenge", b"captcha"}),
    b"cf-mitigated": ("Cloudflare", {b"challenge"}),
}
_CHALLENGE_HEADERS = frozenset(_CHALLENGES)
_LIST_ITEM = re.compile(rb"[^\s,]+")


def outcome_of(sent: Connection, server: Server, response_ms: int, hidden: Hidden, *, quotes: bool = True) -> Outcome:
    """Turn an answer into an Outcome. If `quotes` is false, the outcome has no text of the answer."""
    response = sent.response
    status, headers, excerpt = response.status, response.headers, None
    if quotes:
        content_type = headers.get(b"content-type", [b""])[-1]
        excerpt = redaction.excerpt(response.body, hidden, charset_of(content_type)) if response.body else ""
    cause = challenge_in(response)
    if 200 <= status < 300 and not cause:
        return Outcome(None, None, status, response_ms, excerpt)
    if not cause and 300 <= status < 400:
        location = quotes and redaction.excerpt(headers.get(b"location", [b""])[0], hidden)
        cause = detail("redirect_to" if location else "redirect", status=status, url=location)
    elif not cause:
        withheld = missed_certificate(sent, server)
        cause = detail("answered_without" if withheld else "answered", status=status, cause=withheld)
    retry_after = b"\n".join(headers.get(b"retry-after", [])[:4]).decode("latin-1")
    return Outcome("http_error", cause, status, response_ms, excerpt, retry_after or None)


def outcome_of_unverified(
    sent: Connection, request: Request, message: bytes, response_ms: int, hidden: Hidden
) -> Outcome:
    """Judge the answer to the ping of an unverified endpoint.

    A token that was in the request proves nothing, since any server may echo it. What a server tells the holder of the
    platform's certificate is not shown to a seller who has not proved that it is hers.
    """
    assert request.verification is not None
    token, bare_data = request.verification
    is_answered = token.encode() in _items(sent.response, b"reenvio-verification")
    asked = message.decode("latin-1"), *request.secrets  # a password is in the message only as Base64
    is_proved = is_answered and not any(token in _decoded(each) for each in asked)
    outcome = outcome_of(sent, request.server, response_ms, hidden, quotes=is_proved or not bare_data)
    if bare_data and 400 <= (status := sent.response.status) < 500 and not challenge_in(sent.response):
        return replace(outcome, detail=detail("answered_without", status=status, cause=detail("bare_ping")))
    return replace(outcome, verifies=is_proved and outcome.error is None)


def challenge_in(response: Response) -> ErrorDetail | None:
    """Return the error detail if a firewall answered with a challenge."""
    if not _CHALLENGE_HEADERS.isdisjoint(response.headers):
        for header, (firewall, values) in _CHALLENGES.items():
            if not values.isdisjoint(_items(response, header)):
                return detail("challenge", firewall=firewall, status=response.status)
    return None


def missed_certificate(sent: Connection, server: Server) -> ErrorDetail | None:
    """Return why the platform's certificate was withheld, if that may be why the request was refused.

    A server that wants one for a single path does not ask in the handshake, and answers 403.
    """
    status = sent.response.status
    return server.why_withheld if status == 403 or (sent.asked_for_certificate and 400 <= status < 500) else None


def _items(response: Response, header: bytes) -> list[bytes]:
    """Return a header's items in lower case, whether it is repeated or is a list with commas."""
    return _LIST_ITEM.findall(b",".join(response.headers.get(header, ())).lower())


def _decoded(text: str) -> str:
    """Undo percent-encoding as often as a chain of servers might."""
    for _ in range(5):
        text = unquote(text)
    return text.lower()
