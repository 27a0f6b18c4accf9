"""Going through the batches that a fetch returned for one partition, without ever raising.

aiokafka's own reader raises in the middle of a poll, after it has moved other partitions past records that it then
drops. It also raises on a transaction's marker that compaction has emptied.
"""

import struct
import weakref
from collections.abc import Iterable, Iterator
from itertools import islice

from aiokafka import TopicPartition
from aiokafka.record.memory_records import MemoryRecords

from reenvio.kafka.record_format import KafkaRecord, read_batch

_FRAME = struct.Struct(">qi")  # a batch's first offset, and the length of the rest. Its checksum covers neither
_FORMAT_AT, _LATEST_TIME = 16, slice(35, 43)


class Damage(KafkaRecord, frozen=True, gc=False):
    """A placeholder for a corrupt batch. It ends a partition's records, and the position stays at its offset."""


class FetchedBatches:
    """An iterator of the committed records from a position on, in place of aiokafka's PartitionRecords."""

    def __init__(
        self, partition: TopicPartition, content: bytes | str, aborted: Iterable[tuple[int, int]], position: int
    ) -> None:
        """Take the batches, or the broker's error, as `content`. `aborted` has producer ids and first offsets."""
        self.next_fetch_offset = position  # after all that has been handed over, and any batch without such a record
        self._topic, self._partition = partition
        self._aborted = sorted(aborted, key=lambda each: each[1], reverse=True)
        self._aborting: set[int] = set()  # producers whose open transaction ends in an abort
        self._records: Iterator[KafkaRecord]
        if isinstance(content, str):
            self._records = iter([self._damage(content)])
        else:  # with no cycle, or what a seek discards would keep its megabytes until a rare garbage collection
            self._records = FetchedBatches._read(weakref.proxy(self), content)

    def __iter__(self) -> Iterator[KafkaRecord]:
        return self

    def __next__(self) -> KafkaRecord:
        return next(self._records)

    def take(self, limit: int, max_bytes: int) -> tuple[list[KafkaRecord], int]:
        """Return the next records and their size: all that are left, unless they reach one of these limits."""
        records, size = [], 0
        for record in islice(self._records, limit):
            records.append(record)
            size += record.size
            if size >= max_bytes:
                break
        return records, size

    def _read(self, content: bytes) -> Iterator[KafkaRecord]:
        batch = b""
        try:
            for batch, following in _split(content):
                records, end = self._open(batch)
                if following is not None and following < end:
                    raise ValueError("its offsets overlap those of the next batch")
                for record in records:
                    if record.offset >= self.next_fetch_offset:
                        self.next_fetch_offset = record.offset + 1
                        yield record
                self.next_fetch_offset = max(self.next_fetch_offset, end)  # compaction may have removed its last ones
        except Exception as error:  # aiokafka's decoders raise many kinds
            yield self._damage(str(error) or type(error).__name__, int.from_bytes(batch[_LATEST_TIME]))

    def _open(self, batch: bytes) -> tuple[Iterable[KafkaRecord], int]:
        """Return the batch's committed records, and the offset after it."""
        head = MemoryRecords(batch).next_batch()
        if batch[_FORMAT_AT] > 2 or not head.validate_crc():
            raise ValueError("its checksum is wrong")
        if batch[_FORMAT_AT] < 2:  # written before Kafka 0.11
            records = [
                KafkaRecord(self._topic, self._partition, each.offset, time, time, each.key, each.value)
                for each in head
                for time in [each.timestamp or -1]
            ]
            return records, head.next_offset
        while self._aborted and self._aborted[-1][1] <= head.base_offset:
            self._aborting.add(self._aborted.pop()[0])
        if head.is_control_batch:  # whatever it says, if compaction has left it a record, it ends the transaction
            self._aborting.discard(head.producer_id)
            return (), head.next_offset
        if head.is_transactional and head.producer_id in self._aborting:
            return (), head.next_offset
        return read_batch(self._topic, self._partition, batch), head.next_offset

    def _damage(self, cause: str, time: int = 0) -> Damage:
        return Damage(self._topic, self._partition, self.next_fetch_offset, time, time, unreadable_because=cause)


def _split(content: bytes) -> Iterator[tuple[bytes, int | None]]:
    """Yield each whole batch, and the first offset of the next if any. A fetch may end in the middle of one."""
    start = 0
    while start + _FRAME.size <= len(content):
        end = start + _FRAME.size + max(_FRAME.unpack_from(content, start)[1], 0)
        if end > len(content):
            return
        yield content[start:end], _FRAME.unpack_from(content, end)[0] if end + _FRAME.size <= len(content) else None
        start = end
