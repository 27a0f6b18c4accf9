"""Copies the `audit` topic to Postgres. Projectors do it in the background, and the API before it lists entries."""

from contextlib import aclosing

import msgspec
import structlog

from reenvio.history.session import Session
from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.audit import AuditEntry

log = structlog.get_logger()

_entries = msgspec.json.Decoder(AuditEntry)


async def copy_audit(kafka: Kafka, session: Session) -> None:
    """Return once Postgres has every entry that Kafka has now. Several may run at once. Raises Unavailable."""
    [partition] = kafka.partitions(topic := kafka.topics.audit)
    end = (await kafka.ends([partition]))[partition]
    while (position := (await session.positions.read_versioned(topic))[0]) < end:
        async with aclosing(kafka.read({partition: position}, {partition: end})) as batches:
            async for batch in batches:
                async with session.transaction():
                    if not await session.positions.advance(topic, {0: position}, {0: batch[-1].offset + 1}):
                        break  # another process, or a restore, has moved it
                    await session.projection.add_audit(filter(None, map(_entry, batch)))
                position = batch[-1].offset + 1
            else:
                await session.positions.advance(topic, {0: position}, {0: end})  # past any that have expired


def _entry(record: KafkaRecord) -> AuditEntry | None:
    try:
        return _entries.decode(record.value or b"")
    except (ValueError, RecursionError):
        log.warning("passed over a record that is no audit entry", topic=record.topic, offset=record.offset)
        return None
