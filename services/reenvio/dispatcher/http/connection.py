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
from itertools import takewhile
from typing import Any, cast

from aiohttp import ClientError, ClientRequest, ClientTimeout, TCPConnector
from aiohttp.client_proto import ResponseHandler
from aiohttp.connector import Connection as Lease
from yarl import URL

from reenvio.dispatcher.http.response import NotHttp, Response

FAILURES = (ClientError, NotHttp, OSError, ValueError)
MAX_IDLE_CONNECTIONS = 2000  # connections that are kept open for another POST
MAX_IDLE_TIME = 15  # seconds
MAX_AGE = 30  # seconds after which a connection gets no further POST, so that a change in DNS is followed
_NO_TIMEOUT = ClientTimeout()

PoolKey = ClientRequest


def pool_key(origin: str, tls: ssl.SSLContext) -> PoolKey:
    """Build a request that is never sent. aiohttp's connector dials by its origin and TLS context."""
    return ClientRequest("POST", URL(origin, encoded=True), ssl=tls, loop=asyncio.get_running_loop())


class Connection(ResponseHandler):
    """A connection that carries one request at a time, and feeds `response` in place of aiohttp's parser.

    After `send`, the caller must call `release`.
    """

    key: PoolKey
    response: Response

    def __init__(self, pool: "Pool", loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(loop)
        self.on_arrival: Callable[[], object] | None = None  # called once, when bytes arrive or the connection fails
        self.lease: Lease | None = None  # by which the connector closes it
        self.retires_at = time.monotonic() + MAX_AGE
        self.asked_for_certificate = False  # the server did, before its first answer
        self._pool = pool
        self._is_busy = self._was_used = False
        self._failure: BaseException | None = None

    def __bool__(self) -> bool:
        return True  # aiohttp's class is also a queue, and would be false when that is empty

    def send(self, message: bytes, *, keep: int) -> None:
        """Write a request. `response` keeps the first `keep` bytes of the answer's body."""
        self.response = Response(keep, is_reused=self._was_used)
        self._is_busy = self._was_used = True
        if (transport := self.transport) and not transport.is_closing():
            transport.write(message)

    async def wait_for_head(self) -> None:
        """Wait for the final answer's head. After one of FAILURES or a cancellation, no `release` is needed."""
        try:
            while not self.response.status:
                await self._next_arrival()
        except BaseException:
            self.abort()
            raise

    async def wait_for_body(self, size: int, seconds: float | None) -> None:
        """Wait until the body has ended, `size` bytes of it have arrived, or `seconds` have passed."""
        if not self.response.is_complete:
            with suppress(*FAILURES):
                async with asyncio.timeout(seconds):
                    while not self.response.is_complete and len(self.response.body) < size:
                        await self._next_arrival()

    def release(self) -> None:
        response, transport = self.response, self.transport
        self._is_busy, self.on_arrival = False, None
        if response.is_complete and response.keeps_connection and transport and not transport.get_write_buffer_size():
            self._pool.keep(self)
        else:
            self.abort()  # a graceful close would wait until the receiver had read the rest, which it may never do

    def data_received(self, data: bytes) -> None:
        try:
            if not self._is_busy:  # nothing was asked, or it is the rest of an answer that seemed to have ended
                raise ConnectionResetError if self._was_used else NotHttp
            self.response.feed(data)
        except (NotHttp, ConnectionResetError) as failure:
            self._failure = failure
            self.abort()
        self._announce()

    def connection_lost(self, error: BaseException | None) -> None:
        try:
            if self._is_busy and not self._failure:
                self.response.end()
        except NotHttp as failure:
            error = failure
        self._failure = self._failure or (error if isinstance(error, FAILURES) else ConnectionResetError())
        super().connection_lost(None)
        self._pool.forget(self)
        if self.lease:
            self.lease.close()
        self._announce()

    def _announce(self) -> None:
        if on_arrival := self.on_arrival:
            self.on_arrival = None
            on_arrival()

    async def _next_arrival(self) -> None:
        """Wait for more bytes, or raise if the connection has failed."""
        if self._failure:
            raise self._failure
        arrival = asyncio.Event()
        self.on_arrival = arrival.set
        await arrival.wait()


class Pool(TCPConnector):
    """A pool that reuses the newest idle connection, and past MAX_IDLE closes the one that has been idle longest.
    aiohttp's connector only dials: it would keep every connection that a burst had opened, by using them in turn.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(limit=0, **options)
        handler: Callable[..., ResponseHandler] = Connection
        self._factory = partial(handler, self, loop=self._loop)
        self._idle: dict[PoolKey, dict[Connection, None]] = {}  # none is empty
        self._idle_since: OrderedDict[Connection, float] = OrderedDict()
        self._closing: asyncio.TimerHandle | None = None  # of unused connections, while any is idle

    async def dial(self, key: PoolKey) -> Connection:
        """Open a new connection. Raises one of FAILURES."""
        lease = await self.connect(key, [], _NO_TIMEOUT)
        connection = cast(Connection, lease.protocol)
        connection.key, connection.lease = key, lease
        if connection.transport is None:  # it has been lost already
            lease.close()
        return connection

    def take(self, key: PoolKey) -> Connection | None:
        while same_key := self._idle.get(key):
            connection, _ = same_key.popitem()
            del self._idle_since[connection]
            if not same_key:
                del self._idle[key]
            if connection.is_connected() and time.monotonic() < connection.retires_at:
                return connection
            connection.close()
        return None

    def keep(self, connection: Connection) -> None:
        self._idle.setdefault(connection.key, {})[connection] = None
        self._idle_since[connection] = time.monotonic()
        if self._closing is None:
            self._closing = self._loop.call_later(1, self._close_unused)
        if len(self._idle_since) > MAX_IDLE_CONNECTIONS:
            self.forget(oldest := next(iter(self._idle_since)))
            oldest.abort()

    def forget(self, connection: Connection) -> None:
        if self._idle_since.pop(connection, None) is not None:
            same_key = self._idle[connection.key]
            del same_key[connection]
            if not same_key:
                del self._idle[connection.key]

    def _close_unused(self) -> None:
        before = time.monotonic() - MAX_IDLE_TIME
        for connection, _ in list(takewhile(lambda each: each[1] < before, self._idle_since.items())):
            self.forget(connection)
            connection.close()
        self._closing = self._loop.call_later(1, self._close_unused) if self._idle_since else None


class TunnelPool(Pool):
    """A pool whose connections come from `tunnel`, which is given the host's addresses and the port.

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
