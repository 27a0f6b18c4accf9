"""Sending one POST, and turning every way that it can end into an Outcome."""

import errno
import ssl
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache, partial

import aiohttp

from reenvio.dispatcher.http import redaction, tls
from reenvio.dispatcher.http.address_guard import Dials, guarded_socket, watch_dials
from reenvio.dispatcher.http.charsets import charset_of
from reenvio.dispatcher.http.connection import FAILURES, Exchange, Pool, exchange, pool_key
from reenvio.dispatcher.http.deadlines import Deadlines
from reenvio.dispatcher.http.resolver import Resolver
from reenvio.dispatcher.http.response import NotHttp, Response
from reenvio.dispatcher.outcome import Outcome
from reenvio.model.errors import Unavailable
from reenvio.model.times import format_duration
from reenvio.model.types import Error
from reenvio.runtime.settings import Settings

BODY_WAIT = 2  # seconds for the excerpt, once the status has decided the outcome
_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


class Sender:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._timeout = settings.delivery_timeout / 1000
        self._deadlines = Deadlines(self._timeout)
        self._pool_key = lru_cache(maxsize=5000)(pool_key)

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        resolver = Resolver(self._settings.dns_servers)
        guard = partial(guarded_socket, self._settings.allow_networks)
        new_pool = partial(Pool, resolver=resolver, socket_factory=guard, ssl=tls.receivers_context())
        self._kept_alive, self._always_new = new_pool(), new_pool(force_close=True)
        try:
            async with self._kept_alive, self._always_new:
                yield
        finally:
            await resolver.close()

    async def post(self, origin: str, message: bytes, secrets: Sequence[str]) -> Outcome:
        """Raises Unavailable only if this process has run out of sockets."""
        key, dials = self._pool_key(origin), watch_dials()
        began = time.monotonic()
        try:
            with self._deadlines:
                sent = await self._exchange(key, message, dials)
        except FAILURES as failure:
            error, detail = self._classify(failure, dials)
            return Outcome(error, detail, response_ms=round((time.monotonic() - began) * 1000))
        elapsed = time.monotonic() - began
        try:
            await sent.wait_for_body(redaction.BYTES_TO_READ, min(BODY_WAIT, self._timeout - elapsed))
        finally:
            sent.close()
        return _outcome(sent.response, round(elapsed * 1000), secrets)

    async def _exchange(self, key: aiohttp.ClientRequest, message: bytes, dials: Dials) -> Exchange:
        try:
            return await exchange(self._kept_alive, key, message, keep=redaction.BYTES_TO_READ)
        except OSError as failure:
            if dials.allowed or isinstance(failure, aiohttp.ClientConnectorError):
                raise
        # The receiver closed a kept-alive connection just as it was reused. That does not count as a failure.
        return await exchange(self._always_new, key, message, keep=redaction.BYTES_TO_READ)

    def _classify(self, failure: Exception, dials: Dials) -> tuple[Error, str]:
        """The error and its detail. The detail quotes nothing from the receiver, which could echo a signature."""
        match failure:
            case TimeoutError():
                return "timeout", f"No answer came within {format_duration(self._settings.delivery_timeout)}."
            case aiohttp.ClientConnectorDNSError():
                return "dns_error", "The host name could not be resolved."
            case _ if dials.blocked and not dials.allowed:
                return "blocked_address", "The host is not at a public address, so it was not contacted."
            case aiohttp.ClientConnectorCertificateError(certificate_error=cause):
                return "tls_error", tls.explain(cause)
            case OSError() if dials.asked_for_certificate:
                return "tls_error", tls.WANTS_CERTIFICATE
            case aiohttp.ClientSSLError(os_error=cause) | (ssl.SSLError() as cause):
                return "tls_error", tls.explain(cause)
            case aiohttp.ClientConnectorError(os_error=ConnectionResetError()):
                return "tls_error", tls.HUNG_UP
            case OSError(errno=code) if code in _OUT_OF_RESOURCES:
                raise Unavailable("Out of sockets") from failure
            case aiohttp.ClientConnectorError():
                return "connection_failed", "The connection was refused, or the host could not be reached."
            case NotHttp():
                return "invalid_response", "The answer was not valid HTTP."
            case ValueError():
                return "invalid_url", "No request can be made to this URL."
            case _:
                return "connection_failed", "The receiver closed the connection without answering."


def _outcome(response: Response, response_ms: int, secrets: Sequence[str]) -> Outcome:
    status, headers = response.status, response.headers
    content_type = headers.get(b"content-type", [b""])[-1]
    excerpt = redaction.excerpt(response.body, secrets, charset_of(content_type)) if response.body else ""
    if 200 <= status < 300:
        return Outcome(None, None, status, response_ms, excerpt)
    detail = f"The receiver answered {status}."
    if 300 <= status < 400:
        location = redaction.excerpt(headers.get(b"location", [b""])[0], secrets)
        detail = f"The receiver answered {status}; redirects are not followed.{location and f' Location: {location}'}"
    retry_after = b"\n".join(headers.get(b"retry-after", [])[:4]).decode("latin-1")
    return Outcome("http_error", detail, status, response_ms, excerpt, retry_after or None)
