"""HTTP/1.1 on aiohttp's connector, and the only module that uses its internals.

A ClientSession would triple the cost of a POST, and only to do things that a webhook sender must not:
follow redirects, keep cookies, decompress, rewrite the URL.
"""

import asyncio
import socket
import ssl
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from aiohttp import ClientError, ClientRequest, ClientTimeout, TCPConnector
from aiohttp.client_proto import ResponseHandler
from aiohttp.client_reqrep import ConnectionKey
from aiohttp.connector import Connection
from yarl import URL

from reenvio.dispatcher.http.response import NotHttp, Response

FAILURES = (ClientError, NotHttp, OSError, ValueError)
MAX_IDLE = 2000  # connections that are kept open for another POST
MAX_AGE = 30  # seconds after which a connection gets no further POST, so that a change in DNS is followed
_NO_TIMEOUT = ClientTimeout()


def pool_key(origin: str, tls: ssl.SSLContext) -> ClientRequest:
    """aiohttp's connector finds a connection by a request's origin and TLS context. This one is never sent."""
    return ClientRequest("POST", URL(origin, encoded=True), ssl=tls, loop=asyncio.get_running_loop())


class _Handler(ResponseHandler):
    """Gives what arrives to a Response, and not to aiohttp's parser."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(loop)
        self.was_used = False
        self.response: Response | None = None  # None between POSTs
        self._retires_at = time.monotonic() + MAX_AGE
        self._failure: BaseException | None = None
        self._arrival: asyncio.Future[None] | None = None

    def is_connected(self) -> bool:
        """The connector asks this before it reuses a connection."""
        return super().is_connected() and time.monotonic() < self._retires_at

    async def next_arrival(self) -> None:
        """Raises if the connection has failed."""
        if self._failure:
            raise self._failure
        self._arrival = self._loop.create_future()
        await self._arrival

    def data_received(self, data: bytes) -> None:
        try:
            if self.response is None:  # nothing was asked, or it is the rest of an answer that seemed to have ended
                raise NotHttp
            self.response.feed(data)
        except NotHttp as failure:
            self._failure = failure
            self.abort()
        self._wake()

    def connection_lost(self, error: BaseException | None) -> None:
        try:
            if self.response and not self._failure:
                self.response.end()
        except NotHttp as failure:
            error = failure
        self._failure = self._failure or (error if isinstance(error, FAILURES) else ConnectionResetError())
        self._wake()
        super().connection_lost(None)

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)


class Pool(TCPConnector):
    """aiohttp keeps any number of idle connections, and uses them in turn, so that all that a burst opened stay open.

    This reuses the newest, and past MAX_IDLE closes the one that has been idle longest.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(limit=0, **options)
        handler: type[ResponseHandler] = _Handler
        self._factory = partial(handler, loop=self._loop)
        self._idle: OrderedDict[ResponseHandler, ConnectionKey] = OrderedDict()  # some may have been closed since

    def reuse(self, protocol: ResponseHandler) -> None:
        self._idle.pop(protocol, None)

    def _release(self, key: ConnectionKey, protocol: ResponseHandler, *, should_close: bool = False) -> None:
        super()._release(key, protocol, should_close=should_close)
        if protocol.transport is not None:
            self._idle[protocol] = key
            self._conns[key].rotate()
        if len(self._idle) > MAX_IDLE:
            oldest, its_key = self._idle.popitem(last=False)
            same_host = self._conns.get(its_key)
            if same_host and same_host[-1][0] is oldest:  # unless aiohttp has closed it
                same_host.pop()
                oldest.abort()
                if not same_host:
                    del self._conns[its_key]


class TunnelPool(Pool):
    """Its connections come from `tunnel`, which is given the host's addresses and the port.

    aiohttp's own proxy support passes on the host's name, so the address guard would never see the address.
    """

    def __init__(self, tunnel: Callable[[list[str], int], Awaitable[socket.socket]], **options: Any) -> None:
        super().__init__(**options)
        self._tunnel = tunnel

    async def _wrap_create_connection(
        self, *factory: Any, addr_infos: list[Any], **options: Any
    ) -> tuple[asyncio.Transport, ResponseHandler]:
        sock = await self._tunnel([info[4][0] for info in addr_infos], addr_infos[0][4][1])
        return await self._wrap_existing_connection(*factory, sock=sock, **options)


class Exchange:
    """A request whose answer's head has arrived. It must be closed."""

    __slots__ = ("_connection", "_handler", "response")

    def __init__(self, connection: Connection, handler: _Handler, response: Response) -> None:
        self.response = response
        self._connection = connection
        self._handler = handler

    async def wait_for_body(self, size: int, seconds: float | None) -> None:
        """Until it has ended, or `size` bytes of it have arrived, or the time is over."""
        if not self.response.is_complete:
            with suppress(*FAILURES):
                async with asyncio.timeout(seconds):
                    while not self.response.is_complete and len(self.response.body) < size:
                        await self._handler.next_arrival()

    def close(self) -> None:
        response, transport = self.response, self._connection.transport
        self._handler.response = None
        is_clean = response.is_complete and response.keeps_connection
        if is_clean and transport and not transport.get_write_buffer_size() and self._handler.is_connected():
            self._connection.release()
        else:
            _abort(self._connection)


async def exchange(pool: Pool, key: ClientRequest, message: bytes, *, keep: int) -> Exchange:
    """Send a request and wait for the head of its final answer. Raises one of FAILURES."""
    connection = await pool.connect(key, [], _NO_TIMEOUT)
    try:
        handler, transport = cast(_Handler, connection.protocol), connection.transport
        response = handler.response = Response(keep, is_reused=handler.was_used)
        handler.was_used = True
        pool.reuse(handler)
        if transport is not None and not transport.is_closing():
            transport.write(message)
        while not response.status:
            await handler.next_arrival()
        return Exchange(connection, handler, response)
    except BaseException:
        _abort(connection)
        raise


def _abort(connection: Connection) -> None:
    # A graceful close would keep the socket until the receiver had read the rest, which it may never do.
    if connection.transport:
        connection.transport.abort()
    connection.close()
