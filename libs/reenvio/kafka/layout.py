"""How many partitions of each topic are in use.

An operator can add partitions at any time, and each client notices at another. Where it matters which partition a key
is in, the number in use is therefore a stored fact, in the first partition of `started`:

- The dispatchers raise the number of their five topics once all five have more, and then hand over the work of each
  destination that has moved. See `dispatcher/hand_over.py`.
- `events` and `history` keep the number that they had at first, since a key that moved there would lose its order.
"""

import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta

from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.encoding import Record, encode
from reenvio.model.topics import Outgoing, Topics

# Seconds for which a writer may rely on a layout that it has confirmed. A hand-over waits that long for such writes.
LEASE = 4

_Count = Annotated[int, Meta(ge=1)]


class PartitionsInUse(Record, tag="partitions_in_use/1", frozen=True):
    """The stored numbers of partitions in use. Of several such records, the one with the most `deliveries` counts."""

    events: _Count
    history: _Count
    deliveries: _Count  # and the other co-partitioned topics

    @property
    def key(self) -> str:
        return f"in use {self.deliveries}"


class HandedOver(Record, tag="handed_over/1", frozen=True):
    """A partition has no more work that belongs in another, when `of` partitions are in use."""

    partition: int
    of: int

    @property
    def key(self) -> str:
        return f"handed over {self.partition} of {self.of}"


_records = msgspec.json.Decoder(PartitionsInUse | HandedOver)


class Layout:
    def __init__(
        self, topics: Topics, existing: Mapping[str, int], read_news: Callable[[], Awaitable[Iterable[KafkaRecord]]]
    ) -> None:
        """Take `read_news`, which returns the records that `started` has gained since its last call."""
        self.topics = topics
        self.existing = dict(existing)  # how many partitions each topic has
        self.in_use = dict(existing)
        self.stored: PartitionsInUse | None = None
        self.confirmed_at = float("-inf")  # on the monotonic clock. Nothing newer had been stored by then
        self.grown_at = float("-inf")  # on the same clock: when this process learnt of the last growth
        self._read_news = read_news
        self._handed_over: set[HandedOver] = set()
        self._count_in_use()

    async def refresh(self) -> None:
        """Read what has been stored since the last call. Raises Unavailable."""
        asked_at = time.monotonic()
        for record in await self._read_news():
            with suppress(ValueError, RecursionError):  # a start marker
                self._apply(_records.decode(record.value or b""))
        self.confirmed_at = max(self.confirmed_at, asked_at)

    def note_existing(self, counts: Mapping[str, int]) -> bool:
        """Return whether a topic has grown. None can shrink, so a lower count is from a broker that is behind."""
        grown = {topic: count for topic, count in counts.items() if count > self.existing[topic]}
        self.existing |= grown
        self._count_in_use()
        return bool(grown)

    def readable(self, topic: str) -> int:
        """Return how many of a topic's partitions may have records of Reenvio's, or soon will."""
        if topic in self.topics.co_partitioned:
            return max(self.in_use[topic], self._common)
        return self.existing[topic] if topic in (self.topics.events, self.topics.started) else self.in_use[topic]

    def lane_of(self, partition: int) -> int:
        """Return the partition of `events` that gets what is redriven from this partition of a platform's topic."""
        return partition % self.in_use[self.topics.events]

    def has_handed_over(self, partition: int, of: int) -> bool:
        return HandedOver(partition, of) in self._handed_over

    def first(self) -> PartitionsInUse:
        """Return what to store in an installation that has stored nothing yet."""
        return PartitionsInUse(self.existing[self.topics.events], self.existing[self.topics.history], self._common)

    def outgoing(self, record: PartitionsInUse | HandedOver) -> Outgoing:
        # Each has a key of its own, so that compaction cannot let a late writer undo a newer one.
        return Outgoing(self.topics.started, record.key.encode(), encode(record))

    def unused(self) -> list[str]:
        """Return a sentence for each topic that has partitions to which Reenvio does not write."""
        return [
            f"{topic} has {count} partitions, and Reenvio writes to {self.in_use[topic]}: {cause}"
            for topic, count in self.existing.items()
            if count > self.in_use[topic] and (cause := self._why_unused(topic))
        ]

    def waiting(self) -> list[str]:
        """Return a sentence for each of the platform's topics that does not exist yet."""
        return [
            f"Waiting for the topic {topic}, which {self.topics.setting_of(topic)} names: "
            "it does not exist yet, or an ACL hides it"
            for topic in self.topics.foreign
            if not self.existing[topic]
        ]

    @property
    def _common(self) -> int:
        return min(self.existing[topic] for topic in self.topics.co_partitioned)

    def _why_unused(self, topic: str) -> str | None:
        """Return why a topic's extra partitions are unused, or None if the dispatchers are about to use them."""
        together = self.topics.co_partitioned
        if topic not in together:
            return "it keeps to those, so that no key's records are parted"
        behind = [each for each in together if self.existing[each] < self.existing[topic]]
        return f"add as many to {', '.join(behind)}" if behind else None

    def _apply(self, record: PartitionsInUse | HandedOver) -> None:
        if isinstance(record, HandedOver):
            self._handed_over.add(record)
            return
        if self.stored and record.deliveries != self.stored.deliveries:
            self.grown_at = time.monotonic()
        if self.stored is None or record.deliveries > self.stored.deliveries:
            self.stored = record
            self._count_in_use()

    def _count_in_use(self) -> None:
        topics, stored = self.topics, self.stored or self.first()
        self.in_use |= self.existing | topics.fixed_sizes | {topics.started: 1}
        self.in_use |= dict.fromkeys(topics.co_partitioned, stored.deliveries)
        self.in_use[topics.events] = min(stored.events, self.existing[topics.events])
        self.in_use[topics.history] = min(stored.history, self.existing[topics.history])
