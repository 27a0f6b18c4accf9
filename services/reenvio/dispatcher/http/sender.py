"""One POST, and every way that it can end."""

import asyncio
import errno
import socket
import ssl
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

import aiohttp
from aiohttp.http import HttpProcessingError

from reenvio.dispatcher.http import redaction
from reenvio.dispatcher.http.connection import FAILURES, Answer, Pool, Route, exchange
from reenvio.dispatcher.retries import Outcome
from reenvio.model.addresses import may_dial
from reenvio.model.errors import Unavailable
from reenvio.model.times import format_duration
from reenvio.model.types import Error
from reenvio.runtime.settings import Settings

BODY_WAIT = 2  # seconds for the excerpt, once the status has settled the outcome
_OUR_OWN_LIMITS = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_HUNG_UP = (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError, ConnectionError)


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
                Pool(resolver=resolver, socket_factory=self._guarded_socket) as self._kept_alive,
                Pool(resolver=resolver, socket_factory=self._guarded_socket, force_close=True) as self._always_new,
            ):
                yield
        finally:
            await resolver.close()

    def _guarded_socket(self, candidate: tuple[Any, ...]) -> socket.socket:
        """Sees every address that is really dialled, however it was spelled or resolved."""
        family, kind, protocol, _, (host, *_) = candidate
        if not may_dial(ip_address(host), self._settings.allow_networks):
            _dialling.get().blocked = True
            raise PermissionError("not a public address")
        _dialling.get().dialled = True
        return socket.socket(family, kind, protocol)

    async def post(self, route: Route, message: bytes, secrets: Sequence[str]) -> Outcome:
        """Raises Unavailable only if this process has run out of sockets."""
        dialling = _Dialling()
        _dialling.set(dialling)
        began = time.monotonic()
        try:
            # The loop's timers count whole milliseconds, and the receiver is owed all of its time.
            async with asyncio.timeout(self._timeout + 0.002):
                answer = await self._exchange(route, message, dialling)
        except FAILURES as failure:
            error, detail = self._classify(failure, dialling)
            return Outcome(error, detail, response_ms=round((time.monotonic() - began) * 1000))
        elapsed = time.monotonic() - began
        try:
            start = await answer.read_start(redaction.BYTES_TO_READ, min(BODY_WAIT, self._timeout - elapsed))
        finally:
            answer.close()
        status, response_ms = answer.status, round(elapsed * 1000)
        excerpt = redaction.excerpt(start, secrets) if start else ""
        if 200 <= status < 300:
            return Outcome(None, None, status, response_ms, excerpt)
        detail = f"The receiver answered {status}{'; redirects are not followed' if 300 <= status < 400 else ''}."
        return Outcome("http_error", detail, status, response_ms, excerpt, answer.headers.get("Retry-After"))

    async def _exchange(self, route: Route, message: bytes, dialling: _Dialling) -> Answer:
        try:
            return await exchange(self._kept_alive, route, message)
        except _HUNG_UP as failure:
            if dialling.dialled or isinstance(failure, aiohttp.ClientConnectorError):
                raise
        # The receiver closed a kept-alive connection just as it was reused. That is no failure of its own.
        return await exchange(self._always_new, route, message)

    def _classify(self, failure: Exception, dialling: _Dialling) -> tuple[Error, str]:
        """The sentences quote nothing that the receiver sent, since it could hold a signature."""
        match failure:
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
            case OSError(errno=code) if code in _OUR_OWN_LIMITS:
                raise Unavailable("Out of sockets") from failure
            case aiohttp.ClientConnectorError():
                return "connection_failed", "The connection was refused, or the host could not be reached."
            case HttpProcessingError():
                return "invalid_response", "The answer was not valid HTTP."
            case ValueError():
                return "invalid_url", "No request can be made to this URL."
            case _:
                return "connection_failed", "The receiver closed the connection without answering."
