"""Marking an endpoint as verified, once its server has answered a ping with its token."""

import asyncio
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from reenvio.directory.changes import Edit, SaveEndpoint
from reenvio.directory.directory import Directory
from reenvio.model.accounts import Endpoint
from reenvio.model.audit import REENVIO_ITSELF
from reenvio.model.verification import place_of
from reenvio.runtime.clock import now
from reenvio.runtime.tasks import retry_outages


class Verifier:
    def __init__(self, directory: Directory) -> None:
        self._directory = directory
        self._answered: asyncio.Queue[tuple[str, Endpoint, Callable[[], object]]] = asyncio.Queue()

    def verify(self, account_id: str, pinged: Endpoint, then: Callable[[], object]) -> None:
        """Mark an endpoint as verified, and only then call `then`, so that the ping's row never appears first."""
        self._answered.put_nowait((account_id, pinged, then))

    async def run(self) -> None:
        while True:
            account_id, pinged, then = await self._answered.get()
            if (decide := partial(self._edits, account_id, pinged))():
                change = partial(self._directory.change, REENVIO_ITSELF, account_id, decide)
                await retry_outages("verify an endpoint", change)
            then()

    def _edits(self, account_id: str, pinged: Endpoint) -> list[Edit]:
        endpoint = self._directory.accounts.by_id[account_id].endpoint(pinged.mode, pinged.id)
        if endpoint is None or endpoint.is_verified or place_of(endpoint.url.shown) != place_of(pinged.url.shown):
            return []
        return [SaveEndpoint(replace(endpoint, verified=True, updated_at=now()))]
