"""Disabling endpoints that have `auto_disable` on. It needs only the directory, so it works with Postgres down."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from reenvio.directory.changes import Edit, SaveEndpoint
from reenvio.directory.directory import Directory
from reenvio.dispatcher import seller_notices
from reenvio.dispatcher.auto_disable_rule import after_outcome
from reenvio.dispatcher.outages import NoticeStep, Outages, record_of
from reenvio.dispatcher.outcome import Outcome
from reenvio.kafka.connection import Kafka
from reenvio.model.accounts import Endpoint
from reenvio.model.audit import REENVIO_ITSELF
from reenvio.model.records import Delivery, endpoint_destination
from reenvio.model.times import HOUR
from reenvio.model.types import NOTICES, Millis
from reenvio.runtime.clock import now
from reenvio.runtime.tasks import retry_outages

# Every process reads every change, so the start of a run of failures is written at most this often for each endpoint.
NOTE_FAILING_EVERY = HOUR


@dataclass(frozen=True)
class _Observation:
    delivery: Delivery
    endpoint: Endpoint
    outcome: Outcome
    at: Millis


class AutoDisabler:
    def __init__(self, kafka: Kafka, directory: Directory, outages: Outages) -> None:
        self._kafka = kafka
        self._directory = directory
        self._outages = outages
        self._observations: asyncio.Queue[_Observation] = asyncio.Queue()
        self._noted_failing: dict[tuple[str, str], Millis] = {}  # by account and endpoint

    def note(self, delivery: Delivery, endpoint: Endpoint, outcome: Outcome) -> None:
        """Queue an outcome. They are applied one at a time, since each may change what the next one means."""
        self._observations.put_nowait(_Observation(delivery, endpoint, outcome, now()))

    async def run(self) -> None:
        while True:
            observation = await self._observations.get()
            if (changed := self._changed(observation)) is None or self._too_soon(observation.delivery, changed):
                continue
            if not changed.enabled:  # first, so that the seller gets her mail even if this process is killed
                await self._write(self._outage(observation))
            await retry_outages("disable an endpoint", partial(self._apply, observation))
            await self._notify_seller(observation)

    def _too_soon(self, delivery: Delivery, changed: Endpoint) -> bool:
        if changed.failing_since is None:
            return False
        if changed.failing_since - self._noted_failing.get((delivery.account, changed.id), 0) < NOTE_FAILING_EVERY:
            return True
        self._noted_failing[delivery.account, changed.id] = changed.failing_since
        return False

    async def _apply(self, observation: _Observation) -> None:
        await self._directory.change(REENVIO_ITSELF, observation.delivery.account, partial(self._edits, observation))

    async def _notify_seller(self, observation: _Observation) -> None:
        endpoint, delivery = self._endpoint(observation), observation.delivery
        if endpoint and endpoint.disabled_reason and delivery.event_type not in NOTICES:
            await self._write([seller_notices.endpoint_disabled(delivery.account, endpoint)])

    def _outage(self, observation: _Observation) -> Sequence[NoticeStep]:
        delivery, endpoint, at = observation.delivery, observation.endpoint, observation.at
        name, since = endpoint_destination(delivery.account, endpoint.id), endpoint.failing_since or at
        return self._outages.mark(name, delivery, endpoint.url.shown, observation.outcome, since=since, at=at)

    async def _write(self, steps: Sequence[NoticeStep]) -> None:
        for step in steps:
            await self._kafka.writer.write([record_of(self._kafka.topics, step)])

    def _edits(self, observation: _Observation) -> list[Edit]:
        return [SaveEndpoint(changed)] if (changed := self._changed(observation)) else []

    def _changed(self, observation: _Observation) -> Endpoint | None:
        """Return the endpoint after the outcome, or None if the outcome changes nothing."""
        endpoint = self._endpoint(observation)
        if endpoint is None or endpoint.url != observation.endpoint.url:  # the outcome came from its earlier URL
            return None
        changed = after_outcome(endpoint, observation.outcome, observation.at)
        return None if changed is endpoint else changed

    def _endpoint(self, observation: _Observation) -> Endpoint | None:
        account = self._directory.accounts.by_id[observation.delivery.account]
        return account.endpoint(observation.endpoint.mode, observation.endpoint.id)
