"""The catalogue of event types, in a compacted topic that only API processes follow. A tombstone removes a type."""

from contextlib import suppress

from msgspec import Raw

from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.tail import Tail
from reenvio.model.encoding import Record, encode
from reenvio.model.surrogates import Decoder


class EventType(Record, tag="event_type/1", frozen=True):
    """An entry of the catalogue. This is a stored format."""

    type: str
    description: str
    example: Raw  # an event's `data`


_entries: Decoder[EventType] = Decoder(EventType)


class Catalogue:
    def __init__(self, kafka: Kafka) -> None:
        self.by_type: dict[str, EventType] = {}
        self.tail = Tail(kafka, kafka.topics.event_types, self._apply)

    def in_order(self) -> list[EventType]:
        return [self.by_type[name] for name in sorted(self.by_type)]

    async def find(self, name: str) -> EventType | None:
        """Return a type's entry or None, catching up first in case another process has just saved it."""
        if name not in self.by_type:
            await self.tail.catch_up()
        return self.by_type.get(name)

    async def save(self, entry: EventType) -> None:
        """Save an entry. Like `remove`, this returns once it applies in this process, and raises Unavailable."""
        await self.tail.append(entry.type, encode(entry))

    async def remove(self, name: str) -> None:
        await self.tail.append(name, None)

    def _apply(self, record: KafkaRecord) -> None:
        # Compaction keeps only a key's last record, so any record ends the earlier entry of its key.
        self.by_type.pop((record.key or b"").decode(errors="replace"), None)
        with suppress(ValueError, RecursionError):  # a tombstone, or junk
            entry = _entries.decode(record.value or b"")
            self.by_type[entry.type] = entry
