"""Getting and keeping the OAuth 2 tokens of endpoints."""

import asyncio
import re
import time
from dataclasses import dataclass
from functools import lru_cache

from reenvio.dispatcher.http.answers import challenge_in, missed_certificate
from reenvio.dispatcher.http.network import FAILURES, Network
from reenvio.dispatcher.http.request import TokenRequest
from reenvio.dispatcher.http.response import Response
from reenvio.model.error_details import ErrorDetail, detail
from reenvio.model.errors import Invalid
from reenvio.model.token_grants import GrantedToken, read_grant
from reenvio.model.types import Millis

MAX_ANSWER_BYTES = 32 * 1024
USUAL_LIFE = 3600  # seconds, for a token whose server does not say
_MOST_KEPT = 20_000
# Besides 401, receivers answer a lapsed token with these, or redirect to a sign-in page.
_MAY_REFUSE_TOKEN = frozenset({302, 303, 400, 403, 419, 440, 498})
_LONGEST_LEAST_LIFE = 300  # seconds
# Those of RFC 6749. Nothing else is quoted from an answer, since it could echo the client's secret.
_ERROR = re.compile(rb'"(invalid_(?:request|client|grant|scope)|unauthorized_client|unsupported_grant_type)"')


class NoToken(Exception):
    def __init__(self, cause: ErrorDetail, *, timed_out: bool = False) -> None:
        self.detail = detail("no_token", cause)
        self.timed_out = timed_out


@dataclass(slots=True, repr=False)
class _Kept:
    token: str = ""
    asked_at: float = 0  # on the monotonic clock
    until: float = float("-inf")
    least_life: float = 0  # how long it is used even if it seems to be refused
    next_least_life: float = 0  # of the token after it. It is 0 until this one seems to be refused
    renewal: asyncio.Task[str] | None = None


class EndpointTokens:
    def __init__(self, network: Network, timeout: Millis) -> None:
        self._network = network
        self._timeout = timeout
        self._kept = lru_cache(maxsize=_MOST_KEPT)(lambda _: _Kept())

    async def get(self, request: TokenRequest, *, refused: str | None = None) -> str:
        """Return a token other than `refused`. Concurrent callers share one request. Raises NoToken or Unavailable."""
        kept = self._kept(request)
        if kept.token != refused and time.monotonic() < kept.until:
            return kept.token
        if kept.renewal is None or kept.renewal.done():
            kept.until, kept.renewal = float("-inf"), asyncio.create_task(self._renew(request, kept))
            kept.renewal.add_done_callback(lambda task: task.cancelled() or task.exception())  # nobody may be waiting
        return await asyncio.shield(kept.renewal)

    def note_answer(self, request: TokenRequest, token: str, status: int) -> None:
        """Expire a token that the receiver seems to refuse. While new ones do not help, each is kept twice as long."""
        if status in _MAY_REFUSE_TOKEN and (kept := self._kept(request)).token == token and not kept.next_least_life:
            kept.until = min(kept.until, kept.asked_at + kept.least_life)
            was_new = time.monotonic() < kept.until
            kept.next_least_life = min(2 * kept.least_life, _LONGEST_LEAST_LIFE) if was_new else 1

    async def _renew(self, request: TokenRequest, kept: _Kept) -> str:
        asked_at = time.monotonic()
        grant = _read_grant(await self._ask(request))
        life = grant.life or USUAL_LIFE
        kept.token, kept.asked_at, kept.until = grant.token, asked_at, asked_at + life - min(life / 10, 30)
        kept.least_life, kept.next_least_life = kept.next_least_life, 0
        return kept.token

    async def _ask(self, request: TokenRequest) -> Response:
        try:
            async with asyncio.timeout(self._timeout / 1000):
                sent = await self._network.exchange(request.server, request.message, keep=MAX_ANSWER_BYTES)
                try:
                    await sent.wait_for_body(MAX_ANSWER_BYTES, None)
                    if withheld := missed_certificate(sent, request.server):
                        raise NoToken(detail("token_refused_without", status=sent.response.status, cause=withheld))
                    return sent.response
                finally:
                    sent.release()
        except FAILURES as failure:
            error, cause = await self._network.explain(failure, request.server, self._timeout)
            raise NoToken(cause, timed_out=error == "timeout") from None


def _read_grant(response: Response) -> GrantedToken:
    if challenge := challenge_in(response):
        raise NoToken(challenge)
    if not 200 <= response.status < 300:
        error = _ERROR.search(response.body)
        code, reason = ("token_refused_with", error[1].decode()) if error else ("token_refused", None)
        raise NoToken(detail(code, status=response.status, reason=reason))
    try:
        return read_grant(response.body)
    except Invalid as refusal:
        raise NoToken(detail(str(refusal.reason))) from None
