"""The egress proxy: opening tunnels through it, and telling its outage from a receiver's."""

import asyncio
import socket
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import unquote, urlsplit

import structlog
from aiohappyeyeballs import start_connection

from reenvio.dispatcher.http.address_guard import admits
from reenvio.dispatcher.http.request import basic_auth
from reenvio.dispatcher.http.response import NotHttp, Response
from reenvio.model.addresses import IpNetwork
from reenvio.model.error_details import ErrorDetail, detail
from reenvio.model.errors import Unavailable
from reenvio.runtime import metrics

log = structlog.get_logger()

PROBE_TIMEOUT = 2  # seconds
_MOST_ADDRESSES = 4  # of one host, that are tried for one connection
_COMPARISON_INTERVAL = 1  # seconds. Each comparison is an empty connection to another seller's server


class NoTunnel(Exception):
    """The proxy opened no tunnel to the target."""

    def __init__(self, target: str = "", answer: Response | None = None) -> None:
        self.target = target  # empty if the address guard allowed no address
        self.answer = answer  # None if the proxy hung up, or did not speak HTTP

    @property
    def cause(self) -> ErrorDetail:
        if self.answer is None:
            return detail("proxy_silent")
        return detail("unreachable" if self.answer.status >= 500 else "proxy_refused")

    @property
    def asks_for_credentials(self) -> bool:
        """Tell whether the answer is a challenge. A 407 without one is how Smokescreen denies an address."""
        if self.answer is None:
            return False
        return self.answer.status == 401 or (self.answer.status == 407 and b"proxy-authenticate" in self.answer.headers)


class Proxy:
    def __init__(self, url: str, allowed_networks: Sequence[IpNetwork]) -> None:
        self.trouble: str | None = None  # why it is down
        self._is_down = asyncio.Event()
        self._url = urlsplit(url)
        self._allowed_networks = allowed_networks
        user, password = unquote(self._url.username or ""), unquote(self._url.password or "")
        self._credentials = f"Proxy-Authorization: {basic_auth(user, password)}\r\n" if user or password else ""
        self._probing = asyncio.Lock()
        self._probed_at = float("-inf")
        self._answers_probes = False  # in HTTP; some proxies hang up on them
        self._comparing = asyncio.Lock()
        self._compared_at = self._opened_at = float("-inf")  # the second is when the last opened tunnel was asked for
        self._opened: deque[str] = deque(maxlen=2)  # the latest targets that it allowed

    async def tunnel(self, addresses: list[str], port: int) -> socket.socket:
        """Open a tunnel to one of the addresses. Raises NoTunnel or Unavailable.

        The proxy is given an address that the guard has seen, and never a name that it could resolve to another.
        """
        allowed, refusal = [each for each in addresses if admits(self._allowed_networks, each)], NoTunnel()
        for address in sorted(allowed, key=lambda each: ":" in each)[:_MOST_ADDRESSES]:
            try:
                return await self._open(f"[{address}]:{port}" if ":" in address else f"{address}:{port}")
            except NoTunnel as failure:
                if failure.asks_for_credentials:
                    raise
                refusal = failure
        raise refusal

    async def require_target_at_fault(self, refusal: NoTunnel) -> None:
        """Raise Unavailable unless the refusal concerns only its target.

        A challenge or a hang-up may be a rule for one address, or what every address gets.
        """
        if refusal.asks_for_credentials:
            trouble, works = "The proxy refuses the credentials in REENVIO_EGRESS_PROXY", False
        elif refusal.target and refusal.answer is None:
            await self.require_up()
            trouble, works = "The proxy of REENVIO_EGRESS_PROXY gave no HTTP answer", self._answers_probes
        else:
            return
        if not (works or await self._opens_other_than(refusal.target)):
            self._note_trouble(trouble)
            raise Unavailable(trouble)
        if await self._opens(refusal.target):  # the proxy has recovered meanwhile
            raise Unavailable(trouble)

    async def require_up(self) -> None:
        """Raise Unavailable unless the proxy responds after this call. Concurrent callers share a probe."""
        asked_at = time.monotonic()
        async with self._probing:
            if self._probed_at < asked_at:
                self._probed_at = time.monotonic()
                self._note_trouble(await self._probe())
        if self.trouble:
            raise Unavailable(self.trouble)

    async def watch(self) -> None:
        """Probe the proxy every second while it is down, to notice when it recovers."""
        while await self._is_down.wait():
            await asyncio.sleep(1)
            if self.trouble:
                metrics.OUTAGE_RETRIES.labels("reach the proxy").inc()
                log.warning("will try again", step="reach the proxy", cause=self.trouble)
                with suppress(Unavailable):
                    await self.require_up()

    def _note_trouble(self, trouble: str | None) -> None:
        self.trouble = trouble
        (self._is_down.set if trouble else self._is_down.clear)()

    async def _opens_other_than(self, target: str) -> bool:
        """Tell whether the proxy opens a tunnel after this call. If need be, ask for one that it allowed before."""
        asked_at = time.monotonic()
        async with self._comparing:
            other = next((each for each in reversed(self._opened) if each != target), None)
            if other and max(self._compared_at, self._opened_at) < asked_at:
                await asyncio.sleep(self._compared_at + _COMPARISON_INTERVAL - time.monotonic())
                self._compared_at = time.monotonic()
                await self._opens(other)
        return self._opened_at >= asked_at

    async def _opens(self, target: str) -> bool:
        try:
            (await asyncio.wait_for(self._open(target), PROBE_TIMEOUT)).close()
        except (NoTunnel, TimeoutError):
            return False
        return True

    async def _open(self, target: str) -> socket.socket:
        asked_at = time.monotonic()
        try:
            sock = await self._connect()
        except OSError as failure:
            await self.require_up()
            raise Unavailable("The proxy of REENVIO_EGRESS_PROXY took no connection") from failure
        try:
            answer = await self._ask(sock, f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n")
        except (OSError, NotHttp):
            raise NoTunnel(target) from None
        if not 200 <= answer.status < 300:
            sock.close()
            raise NoTunnel(target, answer)
        self._opened_at = max(self._opened_at, asked_at)
        if target not in self._opened:
            self._opened.append(target)
        return sock

    async def _probe(self) -> str | None:
        """Return why the proxy is down, or None on any response, even a hang-up. The request is not forwarded."""
        host = self._url.netloc.rpartition("@")[2]
        try:
            async with asyncio.timeout(PROBE_TIMEOUT):
                with await self._connect() as sock:
                    await self._ask(sock, f"OPTIONS * HTTP/1.1\r\nHost: {host}\r\n")
            self._answers_probes = True
        except NotHttp:
            self._answers_probes = False
        except OSError as failure:
            return f"The proxy of REENVIO_EGRESS_PROXY is not answering: {str(failure) or 'timed out'}"
        return None

    async def _ask(self, sock: socket.socket, head: str) -> Response:
        """Send a request, and return the head of its answer. Raises OSError or NotHttp, and then closes the socket."""
        loop, response = asyncio.get_running_loop(), Response(0, is_reused=False)
        try:
            await loop.sock_sendall(sock, f"{head}{self._credentials}\r\n".encode())
            while not response.status:
                if not (received := await loop.sock_recv(sock, 4096)):
                    raise NotHttp
                response.feed(received)
        except BaseException:
            sock.close()
            raise
        return response

    async def _connect(self) -> socket.socket:
        loop = asyncio.get_running_loop()
        found = await loop.getaddrinfo(self._url.hostname, self._url.port or 80, type=socket.SOCK_STREAM)
        return await start_connection(found, happy_eyeballs_delay=0.25)
