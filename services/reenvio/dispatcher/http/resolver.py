"""Looking up host names with c-ares. The default resolver has six threads, so six slow lookups would stall all."""

import socket
import time
from collections.abc import Sequence
from functools import partial

from aiohttp import AsyncResolver
from aiohttp.abc import AbstractResolver, ResolveResult

RENEW_AFTER = 10  # seconds


class Resolver(AbstractResolver):
    """A c-ares resolver whose channel is replaced often, which bounds its cache and follows address changes soon.

    c-ares caches any number of answers for up to an hour, and a seller can name any number of hosts. The old channel
    is freed when its last lookup has ended.
    """

    def __init__(self, servers: Sequence[str]) -> None:
        self._new = partial(AsyncResolver, nameservers=list(servers) or None)
        self._current, self._made_at = self._new(), time.monotonic()

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        if time.monotonic() - self._made_at > RENEW_AFTER:
            self._current, self._made_at = self._new(), time.monotonic()
        return await self._current.resolve(host, port, family)

    async def close(self) -> None:
        await self._current.close()
