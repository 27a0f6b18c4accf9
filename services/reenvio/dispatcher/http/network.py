"""Connecting to sellers' servers: name lookup, the address guard, the proxy, TLS and kept connections."""

import asyncio
import errno
import ssl
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import lru_cache, partial

import aiohttp
import structlog

from reenvio.dispatcher.http import connection, tls
from reenvio.dispatcher.http.address_guard import current_dials, guarded_socket, watch_dials
from reenvio.dispatcher.http.connection import Connection, Pool, PoolKey, TunnelPool, pool_key
from reenvio.dispatcher.http.proxy import NoTunnel, Proxy
from reenvio.dispatcher.http.request import Server
from reenvio.dispatcher.http.resolver import Resolver
from reenvio.dispatcher.http.response import NotHttp
from reenvio.model.error_details import ErrorDetail, detail
from reenvio.model.errors import Unavailable
from reenvio.model.times import format_duration
from reenvio.model.types import Error, Millis
from reenvio.runtime import metrics
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import background, every

log = structlog.get_logger()

FAILURES = (*connection.FAILURES, NoTunnel)
_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_RENEWING = "load the renewed client certificate"


class Network:
    def __init__(self, settings: Settings) -> None:
        self.proxy = Proxy(settings.egress_proxy, settings.allow_networks) if settings.egress_proxy else None
        self._settings = settings
        self._building = asyncio.Lock()
        self._use(tls.Contexts(settings))

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as opened:
            opened.push_async_callback((resolver := Resolver(self._settings.dns_servers)).close)
            new_pool: Callable[..., Pool]
            new_pool = partial(Pool, socket_factory=partial(guarded_socket, self._settings.allow_networks))
            if self.proxy:
                new_pool = partial(TunnelPool, self.proxy.tunnel)
                await opened.enter_async_context(background(self.proxy.watch()))
            self._pool = new_pool(resolver=resolver)
            await opened.enter_async_context(self._pool)
            if self._contexts.file_contents:
                await opened.enter_async_context(background(every(2, self._follow_renewal)))
            yield

    def send_if_connected(self, server: Server, message: bytes, *, keep: int) -> Connection | None:
        """Send a request on an idle connection and return that connection, or None if there is none."""
        if not (server.certificate or server.authorities):
            key = self._usual_key(server)
        elif server in self._own_keys:
            self._own_keys.move_to_end(server)
            key = self._own_keys[server]
        else:
            return None
        if (idle := self._pool.take(key)) is not None:
            idle.send(message, keep=keep)
        return idle

    async def exchange(
        self, server: Server, message: bytes, *, keep: int, sent: Connection | None = None
    ) -> Connection:
        """Send a request, unless it was `sent` already, and wait for the head of its answer.

        Raises one of FAILURES, or Unavailable.
        """
        watch_dials()
        if kept := sent or self.send_if_connected(server, message, keep=keep):
            # The receiver may close a kept connection just as it is reused. That does not count as a failure.
            with suppress(OSError):
                await kept.wait_for_head()
                return kept
        is_own = server.certificate or server.authorities
        new = await self._pool.dial(await self._own_key(server) if is_own else self._usual_key(server))
        new.send(message, keep=keep)
        await new.wait_for_head()
        tls.stop_watching(new.transport)
        new.asked_for_certificate = current_dials().asked_for_certificate
        return new

    async def explain(self, failure: Exception, server: Server, timeout: Millis) -> tuple[Error, ErrorDetail]:
        """Return the error and its detail for a failure of the calling task's last exchange.

        The detail quotes nothing from the receiver, which could echo a signature. Raises Unavailable if the fault is
        ours.
        """
        error, cause = self._classify(failure, server, timeout)
        if self.proxy and isinstance(failure, NoTunnel):
            await self.proxy.require_target_at_fault(failure)
        elif self.proxy and isinstance(failure, OSError) and error != "dns_error":
            await self.proxy.require_up()
        return error, cause

    def _use(self, contexts: tls.Contexts) -> None:
        self._contexts = contexts
        self._usual_key = lru_cache(maxsize=5000)(lambda server: pool_key(server.origin, contexts.usual(server)))
        self._own_keys: OrderedDict[Server, PoolKey] = OrderedDict()

    async def _follow_renewal(self) -> None:
        """Load the platform's certificates again if their files have changed. Until that works, the old ones stay."""
        if await asyncio.to_thread(tls.certificate_files, self._settings) == self._contexts.file_contents:
            return
        try:
            self._use(await asyncio.to_thread(tls.Contexts, self._settings))
        except Fatal as failure:
            metrics.OUTAGE_RETRIES.labels(_RENEWING).inc()
            log.warning("will try again", step=_RENEWING, cause=str(failure))

    async def _own_key(self, server: Server) -> PoolKey:
        keys = self._own_keys
        if server not in keys:
            async with self._building:
                if server not in keys:
                    keys[server] = pool_key(server.origin, await asyncio.to_thread(self._contexts.build, server))
                if len(keys) > self._contexts.most_kept:
                    keys.popitem(last=False)
        keys.move_to_end(server)
        return keys[server]

    def _classify(self, failure: Exception, server: Server, timeout: Millis) -> tuple[Error, ErrorDetail]:
        if isinstance(failure, TimeoutError):
            return "timeout", detail("timeout", duration=format_duration(timeout))
        dials = current_dials()
        match failure:
            case aiohttp.ClientConnectorDNSError():
                return "dns_error", detail("unresolved")
            case _ if dials.blocked and not dials.allowed:
                return "blocked_address", detail("not_public")
            case NoTunnel():
                return "connection_failed", failure.cause
            case aiohttp.ClientConnectorCertificateError(certificate_error=cause):
                return "tls_error", tls.explain(cause)
            case OSError() if dials.asked_for_certificate:
                code = "tls_refuses_certificate" if server.is_offered_certificate else "tls_wants_certificate"
                return "tls_error", server.why_withheld or detail(code)
            case aiohttp.ClientSSLError(os_error=cause) | (ssl.SSLError() as cause):
                return "tls_error", tls.explain(cause)
            case aiohttp.ClientConnectorError(os_error=ConnectionResetError()):
                return "tls_error", detail("tls_hung_up")
            case OSError(errno=code) if code in _OUT_OF_RESOURCES:
                raise Unavailable("Out of sockets") from failure
            case aiohttp.ClientConnectorError():
                return "connection_failed", detail("unreachable")
            case NotHttp():
                return "invalid_response", detail("not_http")
            case ValueError():
                return "invalid_url", detail("no_request")
            case _:
                return "connection_failed", detail("closed")
