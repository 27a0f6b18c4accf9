"""Carrying out `auto_disable`. It needs only the directory, so it works with Postgres down."""

import asyncio
from dataclasses import dataclass
from functools import partial

from reenvio.directory.changes import Edit, SaveEndpoint
from reenvio.directory.directory import Directory
from reenvio.dispatcher import notices
from reenvio.dispatcher.auto_disable_rule import after_outcome
from reenvio.dispatcher.retries import Outcome
from reenvio.kafka.connection import Kafka
from reenvio.model.accounts import Endpoint
from reenvio.model.records import Delivery
from reenvio.model.times import HOUR
from reenvio.model.types import NOTICES, Millis
from reenvio.runtime.clock import now
from reenvio.runtime.tasks import persist

# The directory is kept for ever, so an endpoint that flaps may note a first failure only this often.
NOTE_FAILING_EVERY = HOUR


@dataclass(frozen=True)
class _Sighting:
    delivery: Delivery
    endpoint: Endpoint
    outcome: Outcome
    at: Millis


class Disabler:
    def __init__(self, kafka: Kafka, directory: Directory) -> None:
        self._kafka = kafka
        self._directory = directory
        self._sightings: asyncio.Queue[_Sighting] = asyncio.Queue()
        self._noted_failing: dict[str, Millis] = {}

    def note(self, delivery: Delivery, endpoint: Endpoint, outcome: Outcome) -> None:
        """Outcomes are judged in turn, since each may change what the next one means."""
        self._sightings.put_nowait(_Sighting(delivery, endpoint, outcome, now()))

    async def run(self) -> None:
        while True:
            sighting = await self._sightings.get()
            if (changed := self._changed(sighting)) is None or self._too_soon(changed):
                continue
            await persist("disable an endpoint", partial(self._apply, sighting))
            await self._tell_seller(sighting)

    def _too_soon(self, changed: Endpoint) -> bool:
        if changed.failing_since is None:
            return False
        if changed.failing_since - self._noted_failing.get(changed.id, 0) < NOTE_FAILING_EVERY:
            return True
        self._noted_failing[changed.id] = changed.failing_since
        return False

    async def _apply(self, sighting: _Sighting) -> None:
        await self._directory.change(sighting.delivery.account, partial(self._edits, sighting))

    async def _tell_seller(self, sighting: _Sighting) -> None:
        endpoint, delivery = self._endpoint(sighting), sighting.delivery
        if endpoint and endpoint.disabled_reason and delivery.event_type not in NOTICES:
            notice = notices.endpoint_disabled(delivery.account, endpoint)
            await self._kafka.writer.write([self._kafka.publication(notice)])

    def _edits(self, sighting: _Sighting) -> list[Edit]:
        return [SaveEndpoint(changed)] if (changed := self._changed(sighting)) else []

    def _changed(self, sighting: _Sighting) -> Endpoint | None:
        """The endpoint as the outcome leaves it, unless that is as it is now."""
        endpoint = self._endpoint(sighting)
        if endpoint is None or endpoint.url != sighting.endpoint.url:  # that was another server's answer
            return None
        changed = after_outcome(endpoint, sighting.outcome, sighting.at)
        return None if changed is endpoint else changed

    def _endpoint(self, sighting: _Sighting) -> Endpoint | None:
        account = self._directory.accounts.by_id[sighting.delivery.account]
        return account.endpoint(sighting.endpoint.mode, sighting.endpoint.id)
