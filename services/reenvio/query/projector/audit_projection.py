"""Copying the `audit` topic to Postgres. Projectors do it in the background, and the API before it lists entries."""

from contextlib import aclosing

import msgspec
import structlog

from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.audit import AuditEntry
from reenvio.postgres import audit, positions
from reenvio.postgres.database import Connection, Database
from reenvio.runtime.jobs import Job

log = structlog.get_logger()

EVERY = 10  # seconds
_entries = msgspec.json.Decoder(AuditEntry)


def audit_job(kafka: Kafka, database: Database) -> Job:
    async def project() -> None:
        async with database.connection() as connection:
            await project_audit(kafka, connection)

    return Job("audit", EVERY, project)


async def project_audit(kafka: Kafka, connection: Connection) -> None:
    """Return once Postgres has every entry that Kafka has now. Several may run at once. Raises Unavailable."""
    [partition] = kafka.partitions(topic := kafka.topics.audit)
    end = (await kafka.ends([partition]))[partition]
    while (position := (await positions.read_versioned(connection, topic))[0]) < end:
        async with aclosing(kafka.read({partition: position}, {partition: end})) as batches:
            async for batch in batches:
                async with connection.transaction():
                    if not await positions.advance(connection, topic, {0: position}, {0: batch[-1].offset + 1}):
                        break  # another process, or a restore, has moved it
                    await audit.insert(connection, list(filter(None, map(_entry, batch))))
                position = batch[-1].offset + 1
            else:
                await positions.advance(connection, topic, {0: position}, {0: end})  # past any that have expired


def _entry(record: KafkaRecord) -> AuditEntry | None:
    try:
        return _entries.decode(record.value or b"")
    except (ValueError, RecursionError):
        log.warning("passed over a record that is no audit entry", topic=record.topic, offset=record.offset)
        return None
