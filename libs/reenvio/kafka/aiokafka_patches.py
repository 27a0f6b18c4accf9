"""The only module that uses aiokafka's internals: it fixes its connections, its reading and its group requests."""

import asyncio
import time
from collections.abc import Collection, Container, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import structlog
from aiokafka import AIOKafkaConsumer, TopicPartition, client, conn, errors
from aiokafka.consumer import fetcher
from aiokafka.protocol.commit import OffsetFetchRequest
from aiokafka.protocol.fetch import FetchRequest
from aiokafka.protocol.group import HeartbeatRequest, SyncGroupRequest
from aiokafka.protocol.metadata import MetadataRequest
from aiokafka.record._crecords import default_records

from reenvio.kafka.fetched_batches import FetchedBatches
from reenvio.kafka.partition_lists import patch_partition_lists
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.trouble import REFUSALS, trouble
from reenvio.model.types import Millis
from reenvio.model.zstd import zstd
from reenvio.runtime.errors import Fatal

log = structlog.get_logger()

_MOVED = (errors.GroupCoordinatorNotAvailableError, errors.NotCoordinatorForGroupError)
_STILL_A_MEMBER = (errors.NoError, errors.RebalanceInProgressError)
_LONGEST_POLL = 2  # seconds. A quiet group's first fetch after a rebalance or a seek may wait that long
_READ_ERRORS = {  # a broker's, when it has a partition and cannot give its batches
    -1: "UNKNOWN_SERVER_ERROR",
    2: "CORRUPT_MESSAGE",
    56: "KAFKA_STORAGE_ERROR",
    76: "UNSUPPORTED_COMPRESSION_TYPE",
}


class _Connection(conn.AIOKafkaConnection):  # type: ignore[misc]
    _throttled_until = float("-inf")

    async def send(self, request: Any, expect_response: bool = True) -> Any:
        # A broker enforces a quota by ignoring the connection for as long as its last answer said. A request that was
        # sent meanwhile would time out, be sent again, and so be written twice.
        if (wait := self._throttled_until - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        # Writing to a socket that uvloop has just closed raises RuntimeError. aiokafka expects only OSError, so that
        # would end whichever of its background tasks was sending, and the client would hang for good.
        if self._writer is not None and self._writer.is_closing():
            self.close(reason=conn.CloseReason.CONNECTION_BROKEN)
        response = await super().send(request, expect_response)
        if throttle := getattr(response, "throttle_time_ms", 0):
            self._throttled_until = time.monotonic() + throttle / 1000
            trouble.throttled_until = max(trouble.throttled_until, self._throttled_until)
        if isinstance(request, FetchRequest):
            _pass_on_read_errors(response.topics)
        return response


def _pass_on_read_errors(topics: list[tuple[str, list[tuple[Any, ...]]]]) -> None:
    """Replace a partition's batches with its read error, if any. aiokafka would only retry, at once and for ever."""
    for _, partitions in topics:
        for place, (number, code, *offsets, _) in enumerate(partitions):
            if code in _READ_ERRORS:
                partitions[place] = (number, 0, *offsets, f"the broker answers {_READ_ERRORS[code]}")


class _Content(NamedTuple):
    """One partition's part of an answer to a fetch, in place of aiokafka's MemoryRecords."""

    batches: bytes | str

    def has_next(self) -> bool:
        return bool(self.batches)  # given only a part of a batch, aiokafka would skip a record

    def size_in_bytes(self) -> int:
        return len(self.batches or b"")


def _fetched_batches(
    partition: TopicPartition, content: _Content, aborted: list[tuple[int, int]] | None, position: int, *_: Any
) -> FetchedBatches:
    return FetchedBatches(partition, content.batches, aborted or (), position)


_plan_fetches = fetcher.Fetcher._get_actions_per_node


def _plan_without_stalling(inner: Any, assignment: Any) -> Any:
    """Plan again at once if a broker still counts as busy with a fetch that has ended. Nothing else would wake it."""
    fetches, resets, timeout, *rest = _plan_fetches(inner, assignment)
    return fetches, resets, 0 if len(inner._in_flight) > len(inner._pending_tasks) else timeout, *rest


def patch_aiokafka() -> None:
    """Patch aiokafka for this whole process, so that every consumer returns KafkaRecords."""
    conn.AIOKafkaConnection = _Connection
    fetcher.MemoryRecords, fetcher.PartitionRecords = _Content, _fetched_batches
    fetcher.Fetcher._get_actions_per_node = _plan_without_stalling
    patch_partition_lists()
    # By default, a broker makes any topic that a client asks about, with the wrong number of partitions.
    client.MetadataRequest = partial(MetadataRequest, allow_auto_topic_creation=False)
    errors.kafka_errors.update({each.errno: each for each in REFUSALS})  # it has no name for some
    # It makes a zstd context for each batch, at level 3. On events, 1 takes half the time and no more space.
    default_records.zstd_encode = partial(zstd.ZstdCompressor(1).compress, mode=zstd.ZstdCompressor.FLUSH_FRAME)


async def check_topics(consumer: AIOKafkaConsumer, known: Mapping[str, int]) -> dict[str, int]:
    """Return each topic's number of partitions, given the numbers that are `known`.

    Raise if one that had some has been deleted, or hidden by an ACL. A group would only stop reading it, silently.
    """
    request = MetadataRequest(list(known), allow_auto_topic_creation=False)
    answer = await consumer._client.send(consumer._client.get_random_node(), request)
    for code, topic, *_ in answer.topics:
        if code and known[topic]:
            raise errors.for_code(code)(topic)
    return {topic: len(partitions) for _, topic, _, partitions, *_ in answer.topics}


class Prefetched:
    """What a consumer has fetched and not yet handed out. Unlike its `getmany`, this can count bytes and take turns."""

    def __init__(self, consumer: AIOKafkaConsumer) -> None:
        self._consumer, self._fetcher, self._subscription = consumer, consumer._fetcher, consumer._subscription

    async def partitions(self, wanted: Container[TopicPartition], wait: float) -> list[TopicPartition]:
        """Return those that have records or an error, in the order of their turns. If none has, wait for a fetch."""
        if (task := self._fetcher.error_future).done():  # the consumer would only return no records, for ever
            task.result()
            raise errors.ConsumerStoppedError
        self._consumer._coordinator.check_errors()
        with self._subscription.fetch_context():
            if wait > 0 and not any(each in wanted for each in self._fetcher._records):
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._fetcher._create_fetch_waiter()
            if self._subscription.reassignment_in_progress:
                await self._subscription.wait_for_assignment()
        return [each for each in self._fetcher._records if each in wanted]

    def has_failed(self, partition: TopicPartition) -> bool:
        return isinstance(self._fetcher._records[partition], fetcher.FetchError)

    def take(self, partition: TopicPartition, limit: int, max_bytes: int) -> tuple[list[KafkaRecord], int]:
        """Return records and their size, and move the position past them. If the partition has failed, raise."""
        result, records, size = self._fetcher._records.pop(partition), [], 0
        if isinstance(result, fetcher.FetchResult) and result.check_assignment(partition):
            records, size = result._partition_records.take(limit, max_bytes)
            result._update_position()
        if len(records) == limit or size >= max_bytes:
            self._fetcher._records[partition] = result  # behind the others
        else:
            self._fetcher._notify(self._fetcher._wait_consume_future)
        if isinstance(result, fetcher.FetchError):
            result.check_raise()
        return records, size


def discard_fetched(consumer: AIOKafkaConsumer) -> None:
    """Free a stopped consumer's records. The consumer itself waits for a garbage collection, which is rare."""
    if consumer._fetcher is not None:
        consumer._fetcher._records.clear()


def track_topics(consumer: AIOKafkaConsumer, partitions: Collection[TopicPartition]) -> None:
    """Register topics before an offset query. Otherwise aiokafka learns of them one by one, at 100 ms each."""
    for topic in {partition.topic for partition in partitions}:
        consumer._client.add_topic(topic)


def set_prefetch_wait(consumer: AIOKafkaConsumer, seconds: float) -> None:
    """Set how long a partition's unconsumed records delay the next fetch from its broker."""
    consumer._fetcher._prefetch_backoff = seconds


def poll_longer_while_quiet(consumer: AIOKafkaConsumer) -> None:
    """Let a fetch wait at the broker for a quarter of the time that every partition has had nothing.

    The usual wait is short since a partition that is left out of a fetch, being paused or unconsumed, must sit it out.
    """
    inner, plan = consumer._fetcher, consumer._fetcher._get_actions_per_node
    quiet_since, quiet_assignment = 0.0, None

    def plan_with_wait(assignment: Any) -> Any:
        nonlocal quiet_since, quiet_assignment
        requests, *_, paused = actions = plan(assignment)
        if inner._records or paused or assignment is not quiet_assignment:
            quiet_since, quiet_assignment = time.monotonic(), assignment
        wait = min((time.monotonic() - quiet_since) / 4, _LONGEST_POLL)
        for _, request in requests:
            request._max_wait_ms = max(request._max_wait_ms, int(wait * 1000))
        return actions

    inner._get_actions_per_node = plan_with_wait


class Coordinator:
    """A wrapper of a consumer's group coordinator. The consumer must be started, and not yet subscribed."""

    def __init__(self, consumer: AIOKafkaConsumer, group: str, session_timeout: Millis) -> None:
        self.consumer = consumer
        self.group = group
        self._lease = 0.9 * session_timeout / 1000
        self._inner = consumer._coordinator
        self._send = self._inner._send_req
        self._inner._send_req = self._send_checked
        self._confirmed_at = float("-inf")

    def session_is_alive(self) -> bool:
        """Return True only while the group cannot yet have expired this member's session."""
        return time.monotonic() - self._confirmed_at < self._lease

    @property
    def generation(self) -> int:
        """Return the group's generation, which grows by one with each rebalance."""
        return int(self._inner.generation)

    async def rejoin(self) -> None:
        """Ask for a rebalance, with the topics' partitions as they are now."""
        await self.consumer._client.force_metadata_update()
        self._inner.request_rejoin()

    def raise_errors(self) -> None:
        """Raise the coordinator's last error, if any. aiokafka stops coordinating until that has been raised."""
        self._inner.check_errors()

    async def wait_or_raise(self, error: errors.KafkaError) -> None:
        """Pause briefly after an error that may pass, or that a change to an ACL ends. Raise for any other."""
        if isinstance(error, errors.InvalidSessionTimeoutError):
            raise Fatal("REENVIO_KAFKA_SESSION_TIMEOUT is outside what the brokers allow")
        if isinstance(error, errors.GroupAuthorizationFailedError):
            raise Fatal(f"Kafka does not let REENVIO_KAFKA_USERNAME work as {self.group}: {error}")
        if isinstance(error, errors.TopicAuthorizationFailedError):
            trouble.note_refusal(f"let {self.group} read", error)
        if self._inner._coordination_task.done() or self.consumer._fetcher.error_future.done():
            raise error
        log.warning("will try again", step=f"consume as {self.group}", cause=str(error))
        await asyncio.sleep(0.2)

    async def committed(self, partitions: Collection[TopicPartition]) -> dict[TopicPartition, tuple[int, str]]:
        """Return the group's commits with their metadata, which the consumer's own `committed` drops."""
        return dict(await self._inner.fetch_committed_offsets(list(partitions)))

    async def _send_checked(self, request: Any) -> Any:
        # Taken before sending: a reply that is read after a long freeze does not show that the session is still alive.
        sent_at = time.monotonic()
        response = await self._send(request)
        error = errors.for_code(getattr(response, "error_code", 0))
        if isinstance(request, HeartbeatRequest | SyncGroupRequest) and error in _STILL_A_MEMBER:
            self._confirmed_at = sent_at
        # aiokafka ignores this code, and so reads "ask another broker" as "nothing was committed".
        if isinstance(request, OffsetFetchRequest) and error is not errors.NoError:
            if error in _MOVED:
                self._inner.coordinator_dead()
            raise error()
        return response
