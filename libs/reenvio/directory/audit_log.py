"""Writing to the `audit` topic.

An entry is written before its step is taken. So a crash can leave an entry whose step never took effect, but never a
step without an entry.
"""

from collections.abc import Iterable

from reenvio.kafka.connection import Kafka
from reenvio.model.audit import Actor, AuditEntry, Step
from reenvio.model.encoding import encode
from reenvio.model.topics import Outgoing
from reenvio.runtime.clock import new_id, now


async def write_audit(kafka: Kafka, actor: Actor, steps: Iterable[Step]) -> None:
    """Write an entry for each step. Raises Unavailable."""
    entries = (AuditEntry(new_id("aud"), now(), actor.name, actor.credential, *step) for step in steps)
    await kafka.writer.write_now(
        Outgoing(kafka.topics.audit, (entry.account or "").encode(), encode(entry)) for entry in entries
    )
