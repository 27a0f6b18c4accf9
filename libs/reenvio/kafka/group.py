"""The consumer loop that every role uses. A role supplies `work`, which is run again for each assignment.

The contract between this module and `work(assignment)`:

- Start. `work` calls `assignment.resume()` or `assignment.start_at()`; nothing is fetched before that.
- Backpressure. `work` polls when it can take more. Heartbeats go on meanwhile.
- Progress. Whatever `assignment.progress()` returns is committed, five times a second and at the end.
- Draining. On a rebalance or a stop, `poll` returns None. `work` then has DRAIN seconds to return,
  or it is cancelled: a rebalance never waits for a receiver or a database.
- Zombies. `assignment.is_owned()` turns false before the group could have given the partitions away.
- Growth. Added partitions cause a rebalance, after which all members have the same `assignment.counts`.
- A position that is out of range or has vanished raises Halt. Nothing is skipped or resent silently.
"""

import asyncio
from collections.abc import Callable, Collection, Coroutine
from typing import Any

import structlog
from aiokafka import ConsumerRebalanceListener, TopicPartition, errors

from reenvio.kafka.aiokafka_patches import Coordinator, poll_longer_while_quiet, set_prefetch_wait
from reenvio.kafka.assignment import Assignment
from reenvio.kafka.assignor import Assignor
from reenvio.kafka.clients import started
from reenvio.kafka.connection import Kafka
from reenvio.model.times import DAY
from reenvio.runtime.health import Health
from reenvio.runtime.release import RELEASE
from reenvio.runtime.tasks import background, every

log = structlog.get_logger()

DRAIN = 3  # seconds
COMMIT_EVERY = 0.2  # seconds
_MIN_REBALANCE_TIMEOUT = 10_000  # ms to learn of a rebalance, drain and commit, however short the session timeout is

Work = Callable[[Assignment], Coroutine[Any, Any, None]]


async def consume(
    kafka: Kafka, role: str, work: Work, health: Health, prefetch_wait: float = 0.1, **options: Any
) -> None:
    """Be a member of the role's group until cancelled, then drain, commit and leave."""
    group, session_timeout = kafka.topics.group(role), kafka.clients.session_timeout
    rebalance_timeout = max(session_timeout, _MIN_REBALANCE_TIMEOUT)
    assignor = Assignor(kafka.layout)
    consumer = kafka.clients.consumer(
        group_id=group,
        client_id=RELEASE,
        partition_assignment_strategy=[assignor],
        session_timeout_ms=session_timeout,
        rebalance_timeout_ms=rebalance_timeout,
        request_timeout_ms=rebalance_timeout + 5000,  # a request to join waits for the slowest member
        heartbeat_interval_ms=min(1000, session_timeout // 4),
        max_poll_interval_ms=DAY,  # a role that is waiting for an outage to end stays in its group
        **options,
    )
    async with started(consumer):
        set_prefetch_wait(consumer, prefetch_wait)
        poll_longer_while_quiet(consumer)
        member = _Member(kafka, Coordinator(consumer, group, session_timeout), assignor, work)
        health.watch(role, member.trouble)
        consumer.subscribe(kafka.topics.read_by[role], listener=member)
        try:
            await member.watch()
        finally:
            await member.leave()


class _Member(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, kafka: Kafka, coordinator: Coordinator, assignor: Assignor, work: Work) -> None:
        self._kafka = kafka
        self._coordinator = coordinator
        self._assignor = assignor
        self._work = work
        self._current: tuple[Assignment, asyncio.Task[None]] | None = None
        self._leaving = False
        # aiokafka swallows what a listener raises, so failures reach `watch` through this future.
        self._failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def on_partitions_assigned(self, assigned: Collection[TopicPartition]) -> None:
        self._coordinator.consumer.pause(*assigned)
        if not self._leaving:
            log.info("joined", group=self._coordinator.group, partitions=len(assigned))
            assignment = Assignment(self._kafka, self._coordinator, assigned, self._assignor.counts)
            self._current = assignment, asyncio.create_task(self._serve(assignment))

    async def on_partitions_revoked(self, _revoked: Collection[TopicPartition]) -> None:
        if self._current is None:
            return
        assignment, task = self._current
        assignment.revoke()
        await asyncio.wait([task], timeout=DRAIN if assignment.started else 0)
        task.cancel()
        await asyncio.wait([task])
        await assignment.commit()
        self._current = None

    async def leave(self) -> None:
        self._leaving = True
        await self.on_partitions_revoked(())

    async def watch(self) -> None:
        while not self._failure.done():
            await asyncio.wait([self._failure], timeout=1)
            try:
                self._coordinator.raise_errors()
            except errors.KafkaError as error:
                await self._coordinator.wait_or_raise(error)
            if self._current and not self._current[0].revoked and self._assignor.is_outdated:
                await self._coordinator.rejoin()
        self._failure.result()

    def trouble(self) -> str | None:
        if self._current is None or not self._current[0].started:
            return "joining its group"
        return None if self._current[0].is_owned() else "out of touch with its group"

    async def _serve(self, assignment: Assignment) -> None:
        try:
            async with background(every(COMMIT_EVERY, assignment.commit)):
                await self._work(assignment)
        except Exception as failure:
            if not self._failure.done():
                self._failure.set_exception(failure)
