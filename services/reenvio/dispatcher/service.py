"""The dispatcher role: fetching due attempts as fast as this process can send them."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from importlib.metadata import version

from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.dispatcher.auto_disable import AutoDisabler
from reenvio.dispatcher.called_off_topic import CalledOffReader
from reenvio.dispatcher.executor import Executor
from reenvio.dispatcher.http.sender import Sender
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.limits import Limits
from reenvio.dispatcher.offsets import Offsets
from reenvio.dispatcher.result_writer import ResultWriter
from reenvio.dispatcher.state import StateMachine
from reenvio.dispatcher.targets import Targets
from reenvio.kafka.assignment import Assignment, Batches
from reenvio.kafka.clients import DEADLINE
from reenvio.kafka.connection import Kafka
from reenvio.kafka.group import consume
from reenvio.kafka.rejects import reject
from reenvio.model import records
from reenvio.runtime.clock import new_id, now
from reenvio.runtime.health import Health
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import background, every, retry_outages

BATCH = 250
DRAIN = 2  # seconds that a rebalance waits for POSTs in progress
ENOUGH_WORK = 250  # attempts in memory for fast receivers; more would only add to their latency


class Dispatcher:
    def __init__(self, settings: Settings, kafka: Kafka, directory: Directory, vault: Vault) -> None:
        known = KnownDeliveries()
        self._kafka = kafka
        self._directory = directory
        self._timeout = settings.delivery_timeout / 1000
        self._called_off = CalledOffReader(kafka, known)
        self._limits: Limits[Job] = Limits(timeout=self._timeout)
        self._sender = Sender(settings)
        self._results = ResultWriter(kafka.writer)
        self._offsets = Offsets()
        self._auto_disabler = AutoDisabler(kafka, directory)
        self._executor = Executor(
            machine=StateMachine(known, now=now, new_id=new_id),
            targets=Targets(
                directory.accounts.by_id,
                vault.open,
                retry_schedule=settings.retry_schedule,
                allow_http=settings.allow_http,
                user_agent=f"Reenvio/{version('reenvio')}",
            ),
            limits=self._limits,
            sender=self._sender,
            results=self._results,
            offsets=self._offsets,
            auto_disabler=self._auto_disabler,
            topics=kafka.topics,
        )

    async def run(self, health: Health) -> None:
        tasks = (
            self._results.run(),
            self._auto_disabler.run(),
            every(1, self._executor.sweep),
            every(60, lambda: self._limits.forget_idle(time.monotonic())),
        )
        async with background(*tasks), self._sender.open(), self._called_off.following():
            try:
                await consume(self._kafka, "dispatcher", self._work, health)
            finally:
                # Other processes have the partitions by now, but each POST in progress still needs its row.
                self._executor.stopping = True
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._timeout + DEADLINE):
                        await self._executor.drain(self._timeout + 1)
                self._executor.cancel_posts()

    async def _work(self, assignment: Assignment) -> None:
        await retry_outages("read what was called off", self._called_off.catch_up)
        self._offsets.resume((await assignment.resume()).items())
        assignment.progress = lambda: {each: self._offsets.checkpoint(each) for each in assignment.partitions}
        self._executor.assignment = assignment
        try:
            await self._fetch_until_revoked(assignment)
            await self._executor.drain(DRAIN)
        finally:
            self._limits.drop_queued(time.monotonic())
            self._executor.assignment = None

    async def _fetch_until_revoked(self, assignment: Assignment) -> None:
        urgent = [partition for partition in assignment.partitions if partition.topic == self._kafka.topics.urgent]
        while (
            batches := await assignment.poll(BATCH, wait=0, only=urgent) or await assignment.poll(BATCH)
        ) is not None:
            jobs = self._decode(batches)
            if any(job.attempt.directory_offset > self._directory.offset for job in jobs):
                await retry_outages("read the directory", self._directory.catch_up)
            if await assignment.wait_until_owned():
                self._executor.submit(jobs)
                await self._apply_backpressure(assignment)

    def _decode(self, batches: Batches) -> list[Job]:
        jobs = []
        for partition, batch in batches.items():
            for record in batch:
                if not self._offsets.begin(place := (partition, record.offset)):
                    continue
                value = record.value or b""
                try:
                    jobs.append(Job(place, record.key or b"", value, records.attempts.decode(value)))
                except (ValueError, RecursionError) as error:
                    rejected = reject(self._kafka.topics, record, f"Not an attempt: {error}", role="dispatcher")
                    self._results.add([rejected], then=partial(self._offsets.finish, place))
        return jobs

    async def _apply_backpressure(self, assignment: Assignment) -> None:
        """Delay the next fetch while this process is the bottleneck. A slow receiver never causes this."""
        while self._results.backed_up and not assignment.revoked:
            await asyncio.sleep(0.02)
        limits = self._limits
        if limits.queued + limits.in_flight <= ENOUGH_WORK:
            return
        # Three short sleeps in a row that end on time show that the process has CPU to spare.
        deadline, on_time = time.monotonic() + 0.25, 0
        while on_time < 3 and (began := time.monotonic()) < deadline:
            if limits.work_for_fast_receivers(began) <= ENOUGH_WORK:
                return
            await asyncio.sleep(0.002)
            on_time = on_time + 1 if time.monotonic() - began < 0.004 else 0
