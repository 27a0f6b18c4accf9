"""Which of the dispatcher's records are done, across the shares that come and go."""

import asyncio

from aiokafka import ConsumerRecord, TopicPartition

from reenvio.dispatcher.limits import Priority
from reenvio.kafka.assignment import Checkpoints, Share
from reenvio.kafka.offsets import Ledger
from reenvio.model.records import Attempt

_BYTES_PER_SLOT = 16 * 1024


class Job:
    """A record that is due, from its fetch until Kafka has all that it left."""

    __slots__ = ("attempt", "destination", "place", "priority", "value", "weight")

    def __init__(self, partition: TopicPartition, record: ConsumerRecord, attempt: Attempt) -> None:
        self.place: tuple[TopicPartition, int] = partition, record.offset
        self.attempt = attempt
        self.value: bytes = record.value
        self.destination: bytes = record.key or b""
        self.weight = 1 + len(self.value) // _BYTES_PER_SLOT
        self.priority = Priority.REPLAY if attempt.replay_id else Priority.URGENT if attempt.id else Priority.FRESH


class Books:
    """A POST may outlive the share that began it. If its partition comes back, it is not begun again."""

    def __init__(self) -> None:
        self.share: Share | None = None
        self.closed = False  # no share will come again
        self._ledgers: dict[TopicPartition, Ledger] = {}
        self._taken: set[tuple[TopicPartition, int]] = set()

    async def open(self, share: Share) -> None:
        for partition, start in (await share.resume()).items():
            self._ledgers[partition] = Ledger(start, self._ledgers.get(partition))
        self.share = share

        def progress() -> Checkpoints:
            return {partition: self._ledgers[partition].checkpoint() for partition in share.partitions}

        share.progress = progress

    def begin(self, partition: TopicPartition, offset: int) -> bool:
        """Note a fetched record. False if it is done already, or still under way from an earlier share."""
        return self._ledgers[partition].begin(offset) and (partition, offset) not in self._taken

    def take(self, job: Job) -> None:
        """From here on the job will be finished or released, whatever happens to the share."""
        self._taken.add(job.place)

    def release(self, job: Job) -> None:
        """Leave the job undone, for whoever has its partition next."""
        self._taken.discard(job.place)

    def finish(self, place: tuple[TopicPartition, int]) -> None:
        self._taken.discard(place)
        self._ledgers[place[0]].finish(place[1])

    async def is_ours(self, job: Job) -> bool:
        """Whether finishing the job here will count. If not, another process makes the attempt again."""
        while not (self.closed or (self.share and self.share.in_touch())):  # a rebalance may give it back
            await asyncio.sleep(0.1)
        partition, offset = job.place
        held = self.share is not None and partition in self.share.partitions
        return held and self._ledgers[partition].is_unfinished(offset)
