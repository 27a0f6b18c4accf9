"""Fetching attempts: from which topics, and only as fast as this process can send or hold them."""

import time
from functools import partial

from aiokafka import TopicPartition

from reenvio.dispatcher.core import Core
from reenvio.dispatcher.hand_over import HandOver
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.write_queue import WriteQueue
from reenvio.kafka.assignment import Assignment
from reenvio.kafka.connection import Offsets
from reenvio.kafka.fetching import Batches
from reenvio.kafka.rejects import reject
from reenvio.model import records
from reenvio.model.topics import Topics

BATCH = 250  # from each topic
MAX_UNWRITTEN_TO_FETCH = 16 * 1024 * 1024  # `bulk` stops at half of this
# A topic is not fetched while this much work is waiting for the CPU. In `deliveries` an account counts only up to
# FROM_ONE_ACCOUNT, so it cannot stop that topic: its excess is held. A slow receiver's work is held and stops neither.
ENOUGH_FOR_BULK = 750
ENOUGH_FOR_DELIVERIES, FROM_ONE_ACCOUNT = 800, 100
BULK_AT_LEAST_EVERY = 1  # seconds
BULK_IN_ONE_OF = 8  # fetches, while `deliveries` has more than a BATCH unread


class Intake:
    """The fetching of attempts, for one assignment."""

    def __init__(
        self, assignment: Assignment, topics: Topics, core: Core, writes: WriteQueue, hand_over: HandOver, ends: Offsets
    ) -> None:
        """Take the end offsets of the assigned partitions of `deliveries` as `ends`."""
        self._assignment = assignment
        self._topics = topics
        self._core = core
        self._writes = writes
        self._hand_over = hand_over
        self._unread = dict(ends)
        self._urgent, self._deliveries, self._bulk = (
            [each for each in assignment.partitions if each.topic == topic]
            for topic in (topics.urgent, topics.deliveries, topics.bulk)
        )
        self._bulk_fetched_at = 0.0
        self._fetches_behind = 0  # in a row

    async def fetch(self) -> list[Job] | None:
        """Return the next jobs, an empty list after a short wait, or None once the assignment is revoked."""
        topics = self._open_topics()
        batches = await self._assignment.poll_each(topics, BATCH, wait=1 if len(topics) == 3 else 0.02)
        if batches is None:
            return None
        is_behind = await self._assignment.unread(self._deliveries) > BATCH
        self._fetches_behind = self._fetches_behind + 1 if is_behind else 0
        return self._decode(batches)

    async def note_progress(self) -> None:
        """Note how far `deliveries` has been read. Call it once the fetched jobs have been submitted."""
        await self._hand_over.note_progress()
        for partition, end in list(self._unread.items()):
            if await self._assignment.position(partition) >= end:
                del self._unread[partition]
                self._core.backlog.copies[partition.partition].finish_rereading()

    def _open_topics(self) -> list[list[TopicPartition]]:
        limits, unwritten, moment = self._core.limits, self._writes.bytes, time.monotonic()
        topics = [self._urgent]
        is_overloaded = (
            limits.queued >= ENOUGH_FOR_DELIVERIES
            and limits.waiting_for_cpu(held=False, per_account=FROM_ONE_ACCOUNT) >= ENOUGH_FOR_DELIVERIES
        )
        if unwritten < MAX_UNWRITTEN_TO_FETCH and not is_overloaded:
            topics.append(self._deliveries)
        if unwritten < MAX_UNWRITTEN_TO_FETCH / 2 and (
            moment - self._bulk_fetched_at > BULK_AT_LEAST_EVERY
            or (
                self._fetches_behind % BULK_IN_ONE_OF == 0
                and limits.waiting_for_cpu(held=True, per_account=ENOUGH_FOR_BULK) < ENOUGH_FOR_BULK
            )
        ):
            self._bulk_fetched_at = moment
            topics.append(self._bulk)
        return topics

    def _decode(self, batches: Batches) -> list[Job]:
        jobs, offsets = [], self._core.offsets
        for partition, batch in batches.items():
            is_within_share = partition.topic == self._topics.deliveries
            for record in batch:
                is_new = offsets.begin(place := (partition, record.offset))
                if not (is_new or offsets.is_unfinished(place)):
                    continue
                value = record.value or b""
                try:
                    attempt = records.attempts.decode(value)
                except (ValueError, RecursionError) as error:
                    rejected = reject(self._topics, record, f"Not an attempt: {error}", role="dispatcher")
                    self._writes.add([rejected], then=partial(offsets.finish, place))
                    continue
                job = Job(partition.partition, record.key or b"", value, attempt, place)
                if not self._core.is_at_home(job):  # also if its POST is in progress, as after any rebalance
                    self._writes.add([self._hand_over.forwarded(record, job)], then=partial(offsets.finish, place))
                elif is_new:
                    job.is_within_share = is_within_share
                    jobs.append(job)
        return jobs
