"""Sending one POST, and turning every way that it can end into an Outcome."""

import time

from reenvio.dispatcher.http import redaction
from reenvio.dispatcher.http.charsets import charset_of
from reenvio.dispatcher.http.connection import Exchange
from reenvio.dispatcher.http.deadlines import Deadlines
from reenvio.dispatcher.http.network import FAILURES, Network
from reenvio.dispatcher.http.oauth2 import NoToken, Tokens
from reenvio.dispatcher.http.redaction import BYTES_TO_READ, Hidden
from reenvio.dispatcher.http.request import Request, TokenRequest
from reenvio.dispatcher.http.response import Response
from reenvio.dispatcher.outcome import Outcome
from reenvio.model.error_details import detail
from reenvio.model.records import Attempt
from reenvio.model.types import Millis
from reenvio.runtime.settings import Settings

BODY_WAIT = 2  # seconds for the excerpt, once the status has decided the outcome


class Sender:
    def __init__(self, settings: Settings) -> None:
        self._timeout = settings.delivery_timeout
        self._deadlines = Deadlines(self._timeout / 1000)
        self._network = Network(settings)
        self._tokens = Tokens(self._network, self._timeout // 2)  # which leaves time for the POST
        self.open = self._network.open

    @property
    def is_cut_off(self) -> bool:
        """The proxy is down, so no POST should start."""
        return self._network.proxy is not None and self._network.proxy.trouble is not None

    async def post(self, request: Request, attempt: Attempt, now: Millis) -> Outcome:
        """Raises Unavailable if the fault is ours: the proxy is down, or this process has run out of sockets."""
        began = time.monotonic()
        message, hidden = request.message(attempt, now)
        try:
            with self._deadlines:
                if request.token_request:
                    sent, hidden = await self._exchange_with_token(request, request.token_request, attempt, now)
                else:
                    sent = await self._network.exchange(request.server, message, keep=BYTES_TO_READ)
        except NoToken as failure:
            return Outcome("auth_failed", str(failure), None, _millis_since(began), token_timed_out=failure.timed_out)
        except FAILURES as failure:
            response_ms = _millis_since(began)
            return Outcome(*await self._network.explain(failure, request.server, self._timeout), None, response_ms)
        response_ms = _millis_since(began)
        try:
            await sent.wait_for_body(BYTES_TO_READ, min(BODY_WAIT, (self._timeout - response_ms) / 1000))
        finally:
            sent.close()
        return _outcome(sent.response, response_ms, hidden)

    async def _exchange_with_token(
        self, request: Request, token_request: TokenRequest, attempt: Attempt, now: Millis
    ) -> tuple[Exchange, Hidden]:
        """A 401 may mean that the token was revoked, so the POST is made once more with a new one."""
        tokens = [await self._tokens.get(token_request)]
        while True:
            message, hidden = request.message(attempt, now, *tokens)
            sent = await self._network.exchange(request.server, message, keep=BYTES_TO_READ)
            if sent.response.status != 401 or len(tokens) > 1:
                return sent, hidden
            sent.close()
            tokens.append(await self._tokens.get(token_request, refused=tokens[0]))


def _millis_since(began: float) -> int:
    return round((time.monotonic() - began) * 1000)


def _outcome(response: Response, response_ms: int, hidden: Hidden) -> Outcome:
    status, headers = response.status, response.headers
    content_type = headers.get(b"content-type", [b""])[-1]
    excerpt = redaction.excerpt(response.body, hidden, charset_of(content_type)) if response.body else ""
    if 200 <= status < 300:
        return Outcome(None, None, status, response_ms, excerpt)
    cause = detail("answered", status=status)
    if 300 <= status < 400:
        location = redaction.excerpt(headers.get(b"location", [b""])[0], hidden)
        cause = detail("redirect_to" if location else "redirect", status=status, location=location)
    retry_after = b"\n".join(headers.get(b"retry-after", [])[:4]).decode("latin-1")
    return Outcome("http_error", cause, status, response_ms, excerpt, retry_after or None)
