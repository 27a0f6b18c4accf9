"""One POST, and every way that it can end."""

import asyncio
import errno
import socket
import ssl
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

import aiohttp
from aiohttp.http_exceptions import HttpProcessingError
from yarl import URL

from reenvio.rules import excerpts
from reenvio.rules.addresses import may_dial
from reenvio.rules.errors import Unavailable
from reenvio.rules.retries import Outcome
from reenvio.rules.times import format_duration
from reenvio.rules.words import Error
from reenvio.runtime.settings import Settings

BODY_WAIT = 2  # seconds for the excerpt, once the status has settled the outcome
_OUR_OWN_LIMITS = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_FAILURES = (aiohttp.ClientError, HttpProcessingError, OSError, ValueError)


@dataclass(slots=True)
class _Dialling:
    """What the socket factory did for one POST."""

    dialled: bool = False
    blocked: bool = False


_dialling: ContextVar[_Dialling] = ContextVar("dialling")


class Sender:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._timeout = settings.delivery_timeout / 1000

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        # The default resolver's six threads would let six slow lookups stall every host.
        resolver = aiohttp.AsyncResolver(nameservers=list(self._settings.dns_servers) or None)
        try:
            async with (
                self._session(resolver, force_close=False) as self._pooled,
                self._session(resolver, force_close=True) as self._unpooled,
            ):
                yield
        finally:
            await resolver.close()

    def _session(self, resolver: aiohttp.AsyncResolver, *, force_close: bool) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                limit=0, resolver=resolver, socket_factory=self._guarded_socket, force_close=force_close
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
            auto_decompress=False,
            skip_auto_headers=("Accept-Encoding",),
            read_bufsize=4096,
            max_line_size=65536,
            max_field_size=65536,
            max_headers=256,
        )

    def _guarded_socket(self, candidate: tuple[Any, ...]) -> socket.socket:
        """Sees every address that is really dialled, however it was spelled or resolved."""
        family, kind, protocol, _, (host, *_) = candidate
        if not may_dial(ip_address(host), self._settings.allow_networks):
            _dialling.get().blocked = True
            raise PermissionError("not a public address")
        _dialling.get().dialled = True
        return socket.socket(family, kind, protocol)

    async def post(self, url: URL, headers: dict[str, str], body: bytes, secrets: Sequence[str]) -> Outcome:
        """Raises Unavailable only if this process has run out of sockets."""
        dialling = _Dialling()
        _dialling.set(dialling)
        began = time.monotonic()
        try:
            # The loop's timers count whole milliseconds, and the receiver is owed all of its time.
            async with asyncio.timeout(self._timeout + 0.002):
                response = await self._request(url, headers, body, dialling)
        except _FAILURES as failure:
            error, detail = self._classify(failure, dialling)
            return Outcome(error, detail, response_ms=round((time.monotonic() - began) * 1000))
        elapsed = time.monotonic() - began
        try:
            answer = await _read_start(
                response, excerpts.bytes_to_read(secrets), min(BODY_WAIT, self._timeout - elapsed)
            )
        finally:
            response.release()  # closes the connection unless the whole answer has arrived
        status, excerpt = response.status, excerpts.excerpt(answer, secrets) if answer else ""
        if 200 <= status < 300:
            return Outcome(None, None, status, round(elapsed * 1000), excerpt)
        detail = f"The receiver answered {status}{'; redirects are not followed' if 300 <= status < 400 else ''}."
        return Outcome(
            "http_error", detail, status, round(elapsed * 1000), excerpt, response.headers.get("Retry-After")
        )

    async def _request(
        self, url: URL, headers: dict[str, str], body: bytes, dialling: _Dialling
    ) -> aiohttp.ClientResponse:
        try:
            return await self._pooled.post(url, data=body, headers=headers, allow_redirects=False)
        except (
            aiohttp.ServerDisconnectedError,
            aiohttp.ClientOSError,
            aiohttp.ClientConnectionResetError,
        ) as failure:
            if dialling.dialled or isinstance(failure, aiohttp.ClientConnectorError):
                raise
        # The receiver closed a kept-alive connection just as it was reused. That is no failure of its own.
        return await self._unpooled.post(url, data=body, headers=headers, allow_redirects=False)

    def _classify(self, failure: Exception, dialling: _Dialling) -> tuple[Error, str]:
        """The sentences quote nothing that the receiver sent, since it could hold a signature."""
        match failure:
            case OSError(errno=code) if code in _OUR_OWN_LIMITS and not isinstance(failure, aiohttp.ClientSSLError):
                raise Unavailable("Out of sockets") from failure
            case TimeoutError():
                return "timeout", f"No answer came within {format_duration(self._settings.delivery_timeout)}."
            case aiohttp.ClientConnectorDNSError():
                return "dns_error", "The host name could not be resolved."
            case _ if dialling.blocked and not dialling.dialled:
                return "blocked_address", "The host is not at a public address, so it was not contacted."
            case aiohttp.ClientConnectorCertificateError(certificate_error=ssl.SSLCertVerificationError() as cause):
                return "tls_error", f"The certificate was refused: {cause.verify_message.rstrip('.')}."
            case aiohttp.ClientSSLError() | ssl.SSLError():
                return "tls_error", "The TLS handshake failed."
            case aiohttp.ClientConnectorError():
                return "connection_failed", "The connection was refused, or the host could not be reached."
            case aiohttp.ClientResponseError() | HttpProcessingError():
                return "invalid_response", "The answer was not valid HTTP."
            case ValueError():
                return "invalid_url", "No request can be made to this URL."
            case _:
                return "connection_failed", "The receiver closed the connection without answering."


async def _read_start(response: aiohttp.ClientResponse, size: int, seconds: float) -> bytes:
    """As much of the body's first `size` bytes as comes in time. Whatever it does, the status stands."""
    answer, content = b"", response.content
    with suppress(*_FAILURES):
        answer = content.read_nowait(size)
        if not content.is_eof():
            async with asyncio.timeout(seconds):
                while len(answer) < size and (more := await content.read(size - len(answer))):
                    answer += more
    return answer
