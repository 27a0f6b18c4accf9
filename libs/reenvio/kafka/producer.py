"""Sending records to their partitions' leaders, in place of aiokafka's producer, which costs far more for a batch.

A broker gets one request at a time. The records of all who call meanwhile share the next request and its batches.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from aiokafka import TopicPartition, errors
from aiokafka.protocol.produce import ProduceRequest
from aiokafka.record.default_records import DefaultRecordBatchBuilder

from reenvio.kafka.clients import BATCH_BYTES, REQUEST_TIMEOUT, Clients, deadline
from reenvio.model.topics import Outgoing
from reenvio.model.types import Millis
from reenvio.runtime.clock import now

_MANY_CALLS, _LINGER = 8, 0.015  # after a request that so many shared, the next waits for them up to these seconds
_CODECS = ("NONE", "GZIP", "SNAPPY", "LZ4", "ZSTD")  # by Kafka's number
_ALL_REPLICAS = _NO_LEADER = -1

ByPartition = dict[TopicPartition, list[Outgoing]]


class Written(NamedTuple):
    """Records that Kafka has, one after another from `offset`."""

    topic: str
    partition: int
    offset: int
    records: list[Outgoing]


class WriteFailure(NamedTuple):
    topic: str
    error: errors.KafkaError


class _Call(NamedTuple):
    """One caller's records for one broker. The outcomes cover as many of them as one request had room for."""

    unsent: ByPartition
    outcomes: asyncio.Future[list[Written | WriteFailure]]


class _Batch:
    def __init__(self, codec: int) -> None:
        # It has no producer id, so it is not idempotent. A retried batch may be written twice.
        self.builder = DefaultRecordBatchBuilder(2, codec, False, -1, -1, 0, BATCH_BYTES)
        self._count = 0

    def add(self, records: list[Outgoing], moment: Millis) -> tuple[int, list[Outgoing]]:
        """Add the first records, as many as fit. Return their place in the batch, and those records."""
        first, append = self._count, self.builder.append
        for _, key, value, headers, _ in records:
            if append(self._count, moment, key, value, [*headers]) is None:
                break
            self._count += 1
        return first, records[: self._count - first]


class Producer:
    def __init__(self, clients: Clients) -> None:
        self.client = clients.for_producer()
        self._new_batch = partial(_Batch, _CODECS.index(clients.compression))
        self._topics: set[str] = set()  # whose leaders the client follows
        self._calls: dict[int, list[_Call]] = defaultdict(list)  # by broker
        self._sending: dict[int, asyncio.Task[None]] = {}

    async def start(self) -> None:
        await self.client.bootstrap()

    async def stop(self) -> None:
        for task in self._sending.values():
            task.cancel()
        await self.client.close()

    async def send(self, unsent: ByPartition, written: list[Written]) -> list[WriteFailure]:
        """Try once to send up to a batch of each partition's records, and move those that Kafka has to `written`.

        Raise Unavailable if a broker does not answer in time.
        """
        if _NO_LEADER in (by_leader := self._by_leader(unsent)):
            await self._find_leaders(by_leader[_NO_LEADER])
            by_leader = self._by_leader(unsent)
        failures = [self._why_leaderless(topic) for topic, _ in by_leader.pop(_NO_LEADER, ())]
        answers = [self._enqueue(*each) for each in by_leader.items()]
        try:
            for answer in answers:
                await answer
        finally:  # also if one broker hangs, or what the others have would be written again
            for answer in answers:
                answer.cancel()
                for outcome in () if answer.cancelled() or answer.exception() else answer.result():
                    if isinstance(outcome, WriteFailure):
                        failures.append(outcome)
                    else:
                        written.append(outcome)
                        _remove(unsent, outcome)
        return failures

    def _by_leader(self, unsent: ByPartition) -> dict[int, ByPartition]:
        by_leader: dict[int, ByPartition] = defaultdict(dict)
        for partition, records in unsent.items():
            leader = self.client.cluster.leader_for_partition(partition)
            by_leader[_NO_LEADER if leader is None else leader][partition] = records
        return by_leader

    async def _find_leaders(self, unsent: ByPartition) -> None:
        self._topics.update(topic for topic, _ in unsent)
        self.client.set_topics(self._topics)
        async with deadline():
            await self.client.force_metadata_update()

    def _why_leaderless(self, topic: str) -> WriteFailure:
        if topic in self.client.cluster.unauthorized_topics:
            return WriteFailure(topic, errors.TopicAuthorizationFailedError(topic))
        is_known = self.client.cluster.partitions_for_topic(topic)
        return WriteFailure(
            topic, (errors.LeaderNotAvailableError if is_known else errors.UnknownTopicOrPartitionError)()
        )

    def _enqueue(self, broker: int, unsent: ByPartition) -> asyncio.Future[list[Written | WriteFailure]]:
        loop = asyncio.get_running_loop()
        self._calls[broker].append(call := _Call(unsent, loop.create_future()))
        if broker not in self._sending:
            self._sending[broker] = loop.create_task(self._serve(broker))
        return call.outcomes

    async def _serve(self, broker: int) -> None:
        try:
            while calls := self._unanswered(broker):
                try:
                    async with deadline():
                        await self._request(broker, calls)
                except Exception as error:
                    for call in self._unanswered(broker):
                        call.outcomes.set_exception(error)
                if len(calls) >= _MANY_CALLS:
                    await self._wait_for_more(broker, len(calls))
        finally:
            del self._sending[broker]

    def _unanswered(self, broker: int) -> list[_Call]:
        """Return the calls that are waiting, and forget the others. One that found no room keeps its place."""
        self._calls[broker] = [call for call in self._calls[broker] if not call.outcomes.done()]
        return self._calls[broker].copy()

    async def _wait_for_more(self, broker: int, count: int) -> None:
        """Give those who were just answered time to call again. A broker pays for each batch, however small."""
        enough, ends_at = len(self._calls[broker]) + count, time.monotonic() + _LINGER
        while len(self._calls[broker]) < enough and time.monotonic() < ends_at:
            await asyncio.sleep(0.001)

    async def _request(self, broker: int, calls: Sequence[_Call]) -> None:
        batches: dict[TopicPartition, _Batch] = defaultdict(self._new_batch)
        moment = now()
        added = [
            [(partition, *batches[partition].add(records, moment)) for partition, records in call.unsent.items()]
            for call in calls
        ]
        try:
            offsets = await self._produce(broker, batches)
        except errors.KafkaError as error:  # later calls get it too, or each would wait as long again
            for call in self._unanswered(broker):
                call.outcomes.set_result([WriteFailure(topic, error) for topic, _ in call.unsent])
            return
        for call, parts in zip(calls, added, strict=True):
            outcomes = [
                Written(topic, number, at + place, records) if isinstance(at, int) else WriteFailure(topic, at)
                for (topic, number), place, records in parts
                for at in [offsets[topic, number]]
                if records
            ]
            if outcomes and not call.outcomes.done():
                call.outcomes.set_result(outcomes)

    async def _produce(
        self, broker: int, batches: dict[TopicPartition, _Batch]
    ) -> dict[tuple[str, int], int | errors.KafkaError]:
        """Return each batch's first offset, or its error."""
        topics = defaultdict(list)
        for (topic, partition), batch in batches.items():
            topics[topic].append((partition, batch.builder.build()))
        request = ProduceRequest(None, _ALL_REPLICAS, REQUEST_TIMEOUT * 1000, list(topics.items()))
        answer = await self.client.send(broker, request)
        return {
            (topic, partition): errors.for_code(code)(topic) if code else offset
            for topic, partitions in answer.topics
            for partition, code, offset, *_ in partitions
        }


def _remove(unsent: ByPartition, written: Written) -> None:
    partition = TopicPartition(written.topic, written.partition)
    if rest := unsent[partition][len(written.records) :]:
        unsent[partition] = rest
    else:
        del unsent[partition]
