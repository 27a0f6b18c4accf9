"""Carrying out `auto_disable`. It needs only the directory, so it works with Postgres down."""

import asyncio
from dataclasses import dataclass
from functools import partial

from reenvio.directory.directory import Directory
from reenvio.kafka.cluster import Kafka
from reenvio.rules import notices
from reenvio.rules.accounts import Endpoint
from reenvio.rules.changes import Edit, SaveEndpoint
from reenvio.rules.disabling import after_outcome
from reenvio.rules.records import Delivery
from reenvio.rules.retries import Outcome
from reenvio.rules.times import HOUR
from reenvio.rules.words import NOTICES, Millis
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
        sighting = _Sighting(delivery, endpoint, outcome, now())
        changed = after_outcome(endpoint, outcome, sighting.at)
        if changed is endpoint:
            return
        if changed.failing_since is not None:
            if sighting.at - self._noted_failing.get(endpoint.id, 0) < NOTE_FAILING_EVERY:
                return
            self._noted_failing[endpoint.id] = sighting.at
        self._sightings.put_nowait(sighting)

    async def run(self) -> None:
        while True:
            sighting = await self._sightings.get()
            # Most of a burst finds the change made by its first.
            if self._edits(sighting):
                await persist("disable an endpoint", partial(self._apply, sighting))
                await self._tell_seller(sighting)

    async def _apply(self, sighting: _Sighting) -> None:
        await self._directory.change(sighting.delivery.account, partial(self._edits, sighting))

    async def _tell_seller(self, sighting: _Sighting) -> None:
        endpoint, delivery = self._endpoint(sighting), sighting.delivery
        if endpoint and endpoint.disabled_reason and delivery.event_type not in NOTICES:
            notice = notices.endpoint_disabled(delivery.account, endpoint)
            await self._kafka.writer.write([self._kafka.publication(notice)])

    def _edits(self, sighting: _Sighting) -> list[Edit]:
        endpoint = self._endpoint(sighting)
        if endpoint is None or endpoint.url != sighting.endpoint.url:  # that was another server's answer
            return []
        changed = after_outcome(endpoint, sighting.outcome, sighting.at)
        return [] if changed is endpoint else [SaveEndpoint(changed)]

    def _endpoint(self, sighting: _Sighting) -> Endpoint | None:
        account = self._directory.accounts.by_id[sighting.delivery.account]
        return account.endpoint(sighting.endpoint.mode, sighting.endpoint.id)
