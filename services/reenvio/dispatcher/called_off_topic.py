"""Following the `called-off` topic, which names the retries, replays and notices that must not be sent."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.tail import Tail
from reenvio.model import records
from reenvio.runtime.clock import now
from reenvio.runtime.tasks import background, every


class CalledOffReader:
    def __init__(self, kafka: Kafka, known: KnownDeliveries) -> None:
        self._known = known
        self._tail = Tail(kafka, kafka.topics.called_off, self._apply)
        self.catch_up = self._tail.catch_up

    @asynccontextmanager
    async def following(self) -> AsyncIterator[None]:
        async with self._tail.following(), background(every(600, lambda: self._known.forget_expired(now()))):
            yield

    def _apply(self, record: KafkaRecord) -> None:
        with suppress(ValueError, RecursionError):  # at worst, something is sent once more
            entry = records.called_off.decode(record.value or b"")
            if entry.until > now():
                self._known.call_off(entry)
            else:
                self._known.lift(entry.subject)
