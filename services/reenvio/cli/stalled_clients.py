"""Closing the connection of a client that stops sending or reading. aiohttp's server would wait for ever."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import cast

from aiohttp import web

REQUEST_SECONDS = 30  # from a connection's start, or a request's first byte, to the end of the request's body
RESPONSE_SECONDS = 60  # for the client to take an answer
IDLE_SECONDS = 620  # between requests; longer than any load balancer's, so that it is the one to close


class TimeLimited(asyncio.Protocol):
    """A wrapper of one connection's protocol, which aborts it if a request or a response takes too long."""

    def __init__(self, inner: asyncio.Protocol) -> None:
        self._inner = inner
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def start(self, phase: str, seconds: float) -> None:
        if phase not in self._timers:
            self._timers[phase] = asyncio.get_running_loop().call_later(seconds, self._transport.abort)

    def stop(self, phase: str) -> None:
        if timer := self._timers.pop(phase, None):
            timer.cancel()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.start("request", REQUEST_SECONDS)
        self._inner.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self.start("request", REQUEST_SECONDS)
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self.start("response", RESPONSE_SECONDS)
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self.stop("response")
        self._inner.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        for phase in list(self._timers):
            self.stop(phase)
        self._inner.connection_lost(error)


@web.middleware
async def note_whole_requests(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    if request.transport and isinstance(connection := request.transport.get_protocol(), TimeLimited):
        connection.start("request", REQUEST_SECONDS)  # it may have come in one packet with the request before
        if request.content.is_eof():
            connection.stop("request")
        else:
            request.content.on_eof(lambda: connection.stop("request"))
    return await handler(request)
