"""The egress proxy: opening tunnels through it, and telling its outage from a receiver's."""

import asyncio
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import unquote, urlsplit

import structlog
from aiohappyeyeballs import start_connection

from reenvio.dispatcher.http.address_guard import admits
from reenvio.dispatcher.http.request import basic_auth
from reenvio.dispatcher.http.response import NotHttp, Response
from reenvio.model.addresses import IpNetwork
from reenvio.model.errors import Unavailable
from reenvio.runtime import metrics

log = structlog.get_logger()

PROBE_TIMEOUT = 2  # seconds
_MOST_ADDRESSES = 4  # of one host, that are tried for one connection


class NoTunnel(Exception):
    """The proxy works, but the receiver cannot be reached through it."""

    def __init__(self, status: int) -> None:
        self.status = status  # the proxy's answer, or 0 if the address guard allowed no address


class Proxy:
    def __init__(self, url: str, allowed_networks: Sequence[IpNetwork]) -> None:
        self.trouble: str | None = None  # why it is down
        self._url = urlsplit(url)
        self._allowed_networks = allowed_networks
        user, password = unquote(self._url.username or ""), unquote(self._url.password or "")
        self._credentials = f"Proxy-Authorization: {basic_auth(user, password)}\r\n" if user or password else ""
        self._probing = asyncio.Lock()
        self._probed_at = float("-inf")

    async def tunnel(self, addresses: list[str], port: int) -> socket.socket:
        """Open a tunnel to one of the addresses. Raises NoTunnel or Unavailable.

        The proxy is given an address that the guard has seen, and never a name that it could resolve to another.
        """
        allowed, status = [each for each in addresses if admits(self._allowed_networks, each)], 0
        for address in sorted(allowed, key=lambda each: ":" in each)[:_MOST_ADDRESSES]:
            target = f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
            try:
                sock, status = await self._ask(f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n")
            except (OSError, NotHttp) as failure:
                await self.require_up()
                raise Unavailable("The proxy of REENVIO_EGRESS_PROXY gave no HTTP answer") from failure
            if 200 <= status < 300:
                return sock
            sock.close()
            if status in (401, 407):
                self.trouble = "The proxy refuses the credentials in REENVIO_EGRESS_PROXY"
                raise Unavailable(self.trouble)
        raise NoTunnel(status)

    async def require_up(self) -> None:
        """Raise Unavailable unless the proxy responds after this call. Concurrent callers share a probe."""
        asked_at = time.monotonic()
        async with self._probing:
            if self._probed_at < asked_at:
                self._probed_at = time.monotonic()
                self.trouble = await self._probe()
        if self.trouble:
            raise Unavailable(self.trouble)

    async def check_again(self) -> None:
        """Probe the proxy if it is down, to notice when it recovers. Call it every second."""
        if self.trouble:
            metrics.OUTAGE_RETRIES.labels("reach the proxy").inc()
            log.warning("will try again", step="reach the proxy", cause=self.trouble)
            with suppress(Unavailable):
                await self.require_up()

    async def _probe(self) -> str | None:
        """Return why the proxy is down, or None on any response, even a hang-up. The request is not forwarded."""
        host = self._url.netloc.rpartition("@")[2]
        try:
            async with asyncio.timeout(PROBE_TIMEOUT):
                with suppress(NotHttp):
                    sock, _ = await self._ask(f"OPTIONS * HTTP/1.1\r\nHost: {host}\r\n")
                    sock.close()
        except OSError as failure:
            return f"The proxy of REENVIO_EGRESS_PROXY is not answering: {str(failure) or 'timed out'}"
        return None

    async def _ask(self, head: str) -> tuple[socket.socket, int]:
        """Send a request on a new connection, and return its socket and the status. Raises OSError or NotHttp."""
        loop, sock, response = asyncio.get_running_loop(), await self._connect(), Response(0, is_reused=False)
        try:
            await loop.sock_sendall(sock, f"{head}{self._credentials}\r\n".encode())
            while not response.status:
                if not (received := await loop.sock_recv(sock, 4096)):
                    raise NotHttp
                response.feed(received)
        except BaseException:
            sock.close()
            raise
        return sock, response.status

    async def _connect(self) -> socket.socket:
        loop = asyncio.get_running_loop()
        found = await loop.getaddrinfo(self._url.hostname, self._url.port or 80, type=socket.SOCK_STREAM)
        return await start_connection(found, happy_eyeballs_delay=0.25)
