"""The job that notices a charge whose events are in two partitions of one input topic, where they have no order.

Different fan-outs and projectors may each see one of them, so it asks Postgres, after the events are committed.
"""

import time
from collections.abc import Iterable
from itertools import chain

import structlog

from reenvio.history.session import History
from reenvio.kafka.connection import Kafka
from reenvio.model.ordering import input_of
from reenvio.model.records import EventAccepted, Fact
from reenvio.model.tracing import trace_id_of
from reenvio.runtime import metrics
from reenvio.runtime.jobs import BackgroundJob

log = structlog.get_logger()

SAMPLE = 200  # events that a step checks, of those that are keyed by their charge, and as many of the others
LOG_EVERY = 60  # seconds, for each topic


class SplitCharges:
    def __init__(self, kafka: Kafka, history: History) -> None:
        self.job = BackgroundJob("split charges", 1, self._check)
        self._kafka = kafka
        self._history = history
        self._keyed_by_charge: list[EventAccepted] = []
        self._others: list[EventAccepted] = []
        self._logged_at: dict[str, float] = {}
        for topic in kafka.topics.inputs:
            metrics.SPLIT_CHARGES.labels(topic)  # or `increase` would miss the first

    def note(self, committed: Iterable[Fact]) -> None:
        for fact in committed:
            if isinstance(fact, EventAccepted) and fact.charge_code and not fact.child:
                sample = self._keyed_by_charge if fact.record_key is None else self._others
                if len(sample) < SAMPLE:
                    sample.append(fact)

    async def _check(self) -> None:
        if not (self._others or self._keyed_by_charge):
            return
        partitions = self._kafka.partitions(*self._kafka.topics.inputs)
        place_of = {input_of(*each): each for each in partitions}
        events = [each for each in chain(self._others, self._keyed_by_charge) if each.input in place_of]
        self._others, self._keyed_by_charge = [], []
        async with self._history.session() as session:
            found = await session.projection.inputs_of_charges(events)
        for event, inputs in zip(events, found, strict=True):
            topic = place_of[event.input].topic
            places = [place_of[each] for each in {event.input, *inputs} & place_of.keys()]
            if len(numbers := sorted(each.partition for each in places if each.topic == topic)) > 1:
                self._report(event, topic, numbers)

    def _report(self, event: EventAccepted, topic: str, partitions: list[int]) -> None:
        metrics.SPLIT_CHARGES.labels(topic).inc()
        if time.monotonic() - self._logged_at.get(topic, -LOG_EVERY) >= LOG_EVERY:
            self._logged_at[topic] = time.monotonic()
            log.warning(
                "a charge is in several partitions",
                topic=topic,
                partitions=partitions,
                account=event.account,
                mode=event.mode,
                charge_code=event.charge_code,
                key=event.charge_code if event.record_key is None else event.record_key,
                trace_id=trace_id_of(event.traceparent),
                advice="Use the charge's code as each record's key. In Debezium, set message.key.columns",
            )
