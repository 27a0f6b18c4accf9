"""Sending POSTs, and turning every way that one can end into an Outcome.

Most go out on an idle connection and are answered in one piece. Those need no task, which would be a fifth of their
cost. Any other POST gets a task at the point where it stops being so simple.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial

from reenvio.dispatcher.http.answers import outcome_of, outcome_of_unverified
from reenvio.dispatcher.http.connection import Connection
from reenvio.dispatcher.http.deadlines import Deadlines
from reenvio.dispatcher.http.network import FAILURES, Network
from reenvio.dispatcher.http.oauth2 import EndpointTokens, NoToken
from reenvio.dispatcher.http.request import Request, TokenRequest
from reenvio.dispatcher.outcome import Outcome, format_failed
from reenvio.model.records import Attempt
from reenvio.model.redaction import BYTES_TO_READ, Hidden
from reenvio.model.templates import FormatFailed
from reenvio.model.types import Millis
from reenvio.runtime.settings import Settings

BODY_WAIT = 2  # seconds for the excerpt, once the status has decided the outcome
_TIMER_STEP = 0.001  # uvloop's timers may fire this much early

# An exception if the fault is ours. It is Unavailable if the proxy is down, or this process has run out of sockets.
Result = Outcome | Exception


class Post:
    """One POST in progress. `then` is called once with its result, and must not raise."""

    __slots__ = ("attempt", "began", "hidden", "message", "now", "request", "sent", "then")
    message: bytes
    hidden: Hidden

    def __init__(self, request: Request, attempt: Attempt, now: Millis, then: Callable[[Result], object]) -> None:
        self.request, self.attempt, self.now, self.then = request, attempt, now, then
        self.began = time.monotonic()
        self.sent: Connection | None = None


class Sender:
    def __init__(self, settings: Settings) -> None:
        self._timeout = settings.delivery_timeout
        self._network = Network(settings)
        self._tokens = EndpointTokens(self._network, self._timeout // 2)  # which leaves time for the POST
        self._without_task = Deadlines(self._timeout / 1000, self._give_task)
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """Open the network for the block. A POST that is still in progress at the end gets no result."""
        async with self._network.open():
            try:
                yield
            finally:
                for post in self._without_task.remove_all():
                    assert post.sent is not None
                    post.sent.release()
                for task in self._tasks:
                    task.cancel()

    @property
    def is_cut_off(self) -> bool:
        """Tell whether the proxy is down, in which case no POST should start."""
        return self._network.proxy is not None and self._network.proxy.trouble is not None

    def start(self, posts: Iterable[Post]) -> None:
        """Sign all the POSTs and then write them, since each write gives the CPU to the kernel and the receiver."""
        signed = []
        for post in posts:
            try:
                post.message, post.hidden = post.request.message(post.attempt, post.now)
                signed.append(post)
            except FormatFailed as failure:
                post.then(format_failed(post.attempt.delivery, failure))
            except Exception as failure:
                post.then(failure)
        for post in signed:
            try:
                self._send(post)
            except Exception as failure:
                post.then(failure)

    def _send(self, post: Post) -> None:
        if not post.request.token_request:
            post.sent = self._network.send_if_connected(post.request.server, post.message, keep=BYTES_TO_READ)
        if post.sent is None:
            self._give_task(post)
        else:
            post.sent.on_arrival = partial(self._arrived, post, post.sent)
            self._without_task.add(post)

    def _arrived(self, post: Post, sent: Connection) -> None:
        self._without_task.remove(post)
        if not (sent.response.status and sent.response.is_complete):
            self._give_task(post)
            return
        sent.release()
        result: Result
        try:
            result = _outcome(post, sent, _millis_since(post.began))
        except Exception as failure:
            result = failure
        post.then(result)

    def _give_task(self, post: Post) -> None:
        if post.sent:
            post.sent.on_arrival = None
        self._tasks.add(task := asyncio.create_task(self._complete(post)))
        task.add_done_callback(self._tasks.discard)

    async def _complete(self, post: Post) -> None:
        result: Result
        try:
            result = await self._wait_for_outcome(post)
        except Exception as failure:
            result = failure
        post.then(result)

    async def _wait_for_outcome(self, post: Post) -> Outcome:
        request, began = post.request, post.began
        try:
            async with asyncio.timeout(began + self._timeout / 1000 - time.monotonic() + _TIMER_STEP):
                if request.token_request:
                    sent = await self._exchange_with_token(post, request.token_request)
                else:
                    sent = await self._network.exchange(
                        request.server, post.message, keep=BYTES_TO_READ, sent=post.sent
                    )
        except NoToken as failure:
            return Outcome("auth_failed", failure.detail, None, _millis_since(began), token_timed_out=failure.timed_out)
        except FAILURES as failure:
            response_ms = _millis_since(began)
            return Outcome(*await self._network.explain(failure, request.server, self._timeout), None, response_ms)
        response_ms = _millis_since(began)
        try:
            await sent.wait_for_body(BYTES_TO_READ, min(BODY_WAIT, (self._timeout - response_ms) / 1000))
        finally:
            sent.release()
        return _outcome(post, sent, response_ms)

    async def _exchange_with_token(self, post: Post, token_request: TokenRequest) -> Connection:
        """POST with a token, and once more with a new one after a 401, since the first may have been revoked."""
        tokens = [await self._tokens.get(token_request)]
        while True:
            post.message, post.hidden = post.request.message(post.attempt, post.now, *tokens)
            sent = await self._network.exchange(post.request.server, post.message, keep=BYTES_TO_READ)
            if sent.response.status != 401 or len(tokens) > 1:
                self._tokens.note_answer(token_request, tokens[-1], sent.response.status)
                return sent
            sent.release()
            tokens.append(await self._tokens.get(token_request, refused=tokens[0]))


def _millis_since(began: float) -> int:
    return round((time.monotonic() - began) * 1000)


def _outcome(post: Post, sent: Connection, response_ms: int) -> Outcome:
    if post.request.verification:
        return outcome_of_unverified(sent, post.request, post.message, response_ms, post.hidden)
    return outcome_of(sent, post.request.server, response_ms, post.hidden)
