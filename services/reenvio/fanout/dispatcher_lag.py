"""Whether the dispatchers keep up with what this fan-out writes to `deliveries`.

An ordered endpoint's burst cannot go to `bulk`. So it must not be routed faster than its dispatcher can put it in the
backlog, or the other sellers in that partition would wait behind it.
"""

import time
from collections.abc import Iterable
from contextlib import suppress

from aiokafka import TopicPartition

from reenvio.kafka.clients import deadline
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.group import COMMIT_EVERY
from reenvio.kafka.lag import commits_in
from reenvio.kafka.large_checkpoints import checkpoints_of
from reenvio.kafka.producer import Written
from reenvio.model.errors import Unavailable

MOST_UNREAD = 3000  # records in one partition, as far as its last commit shows


class DispatcherLag:
    def __init__(self, kafka: Kafka) -> None:
        self._kafka = kafka
        self._written: Offsets = {}
        self._reached: Offsets = {}
        self._asked_at = float("-inf")

    def note(self, batches: Iterable[Written]) -> None:
        for topic, number, offset, records in batches:
            if topic == self._kafka.topics.deliveries:
                self._reached.setdefault(partition := TopicPartition(topic, number), offset)
                self._written[partition] = offset + len(records)

    async def is_too_long(self) -> bool:
        """Answer from the dispatchers' commits, which are fetched only when the last known ones are too far behind."""
        if self._seems_too_long() and time.monotonic() - self._asked_at > COMMIT_EVERY / 2:
            group = self._kafka.topics.group("dispatcher")
            with suppress(Unavailable):
                async with deadline(0.5):
                    commits = await commits_in(self._kafka, group, list(self._written))
                    for partition, checkpoint in (await checkpoints_of(self._kafka, group, commits)).items():
                        self._reached[partition] = max(self._reached[partition], checkpoint.end)
            self._asked_at = time.monotonic()
        return self._seems_too_long()

    def _seems_too_long(self) -> bool:
        return any(end - self._reached[partition] > MOST_UNREAD for partition, end in self._written.items())
