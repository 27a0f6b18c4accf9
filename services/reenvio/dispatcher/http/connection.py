"""HTTP/1.1 on aiohttp's connector and parser, and the only module that uses their internals.

A ClientSession would triple the cost of a POST, and only to do things that a webhook sender must not:
follow redirects, keep cookies, decompress, rewrite the URL.
"""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from functools import partial
from typing import Any

from aiohttp import ClientError, ClientRequest, ClientTimeout, StreamReader, TCPConnector
from aiohttp.client_proto import ResponseHandler
from aiohttp.client_reqrep import ConnectionKey
from aiohttp.connector import Connection
from aiohttp.http import HttpProcessingError, RawResponseMessage
from yarl import URL

FAILURES = (ClientError, HttpProcessingError, OSError, ValueError)
MAX_IDLE = 2000  # connections that are kept open for another POST
_NO_TIMEOUT = ClientTimeout()
_END_OF_HEAD = b"\r\n\r\n"


def pool_key(origin: str) -> ClientRequest:
    """aiohttp's connector finds a connection by a request. This one is never sent."""
    return ClientRequest("POST", URL(origin, encoded=True), loop=asyncio.get_running_loop())


class _Handler(ResponseHandler):
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(loop)
        # One parser serves the connection's every response. After a malformed one, the connection is dropped.
        self.set_response_params(
            read_until_eof=True,
            auto_decompress=False,
            read_bufsize=4096,
            max_line_size=65536,
            max_field_size=65536,
            max_headers=256,
        )

    def data_received(self, data: bytes) -> None:
        """Parse the head by itself: the parser drops a good status if bad bytes follow in the same packet."""
        head, end, rest = data.partition(_END_OF_HEAD)
        super().data_received(head + end)
        if rest and self.exception() is None:
            super().data_received(rest)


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
        if protocol.is_connected():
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


class Response:
    """A response whose head has arrived. It must be closed."""

    __slots__ = ("_body", "_connection", "headers", "status")

    def __init__(self, connection: Connection, head: RawResponseMessage, body: StreamReader) -> None:
        self.status = head.code
        self.headers = head.headers
        self._connection = connection
        self._body = body

    async def read_start(self, size: int, seconds: float) -> bytes:
        """As much of the body's first `size` bytes as arrives in time. It never raises."""
        start = b""
        with suppress(*FAILURES):
            start = self._body.read_nowait(size)
            if not self._body.is_eof():
                async with asyncio.timeout(seconds):
                    while len(start) < size and (more := await self._body.read(size - len(start))):
                        start += more
        return start

    def close(self) -> None:
        protocol, transport = self._connection.protocol, self._connection.transport
        if protocol is None or transport is None or protocol.should_close or transport.get_write_buffer_size():
            _abort(self._connection)
        else:
            self._connection.release()


async def exchange(pool: Pool, key: ClientRequest, message: bytes) -> Response:
    """Send a request and wait for the head of its final response. Raises one of FAILURES."""
    connection = await pool.connect(key, [], _NO_TIMEOUT)
    try:
        protocol, transport = connection.protocol, connection.transport
        if protocol is None or transport is None or transport.is_closing() or protocol.should_close:
            raise ConnectionResetError
        pool.reuse(protocol)
        transport.write(message)
        while True:
            head, body = await protocol.read()
            if head.code // 100 != 1 or head.code == 101:
                return Response(connection, head, body)
    except BaseException:
        _abort(connection)
        raise


def _abort(connection: Connection) -> None:
    # A graceful close would keep the socket until the receiver had read the rest, which it may never do.
    if connection.transport:
        connection.transport.abort()
    connection.close()
