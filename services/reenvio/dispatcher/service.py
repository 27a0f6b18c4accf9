"""The dispatcher role: taking in due records as fast as they can be dealt with."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from aiokafka import TopicPartition

from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.dispatcher.auto_disable import Disabler
from reenvio.dispatcher.called_off import CalledOffList
from reenvio.dispatcher.courier import Courier
from reenvio.dispatcher.executor import Runner
from reenvio.dispatcher.http.sender import Sender
from reenvio.dispatcher.offsets import Job
from reenvio.dispatcher.targets import Targets
from reenvio.kafka import clients
from reenvio.kafka.assignment import Batches, Share
from reenvio.kafka.connection import Kafka
from reenvio.kafka.group import consume
from reenvio.kafka.rejects import set_aside
from reenvio.model import records
from reenvio.runtime.health import Health
from reenvio.runtime.tasks import background, every, persist

BATCH = 250
DRAIN = 2  # seconds that a rebalance waits for POSTs under way
ENOUGH_WORK = 250  # for quick receivers; more only adds to their latency


class Dispatcher:
    def __init__(self, kafka: Kafka, directory: Directory, vault: Vault) -> None:
        self._kafka = kafka
        self._directory = directory
        self._sender = Sender(kafka.settings)
        self._called_off = CalledOffList(kafka)
        self._disabler = Disabler(kafka, directory)
        courier = Courier(kafka, self._sender, self._called_off, self._disabler)
        self._runner = Runner(kafka, directory, Targets(kafka.settings, vault), self._called_off, courier)

    async def run(self, health: Health) -> None:
        runner = self._runner
        chores = (
            runner.journal.run(),
            self._disabler.run(),
            every(1, runner.sweep),
            every(60, lambda: runner.admission.forget_idle(time.monotonic())),
        )
        async with background(*chores), self._sender.open(), self._called_off.following():
            try:
                await consume(self._kafka, "dispatcher", self._work, health)
            finally:
                # The partitions have moved on, but a POST that is still under way is owed its row.
                runner.books.closed = True
                timeout = self._kafka.settings.delivery_timeout / 1000
                with suppress(TimeoutError):
                    async with asyncio.timeout(timeout + clients.DEADLINE):
                        await runner.drain(timeout + 1)
                runner.abandon()

    async def _work(self, share: Share) -> None:
        runner = self._runner
        urgent = [partition for partition in share.partitions if partition.topic == self._kafka.topics.urgent]
        await persist("read what was called off", self._called_off.catch_up)
        await runner.books.open(share)
        try:
            while (batches := await self._poll(share, urgent)) is not None:
                jobs = self._read(batches)
                if any(job.attempt.stamp > self._directory.stamp for job in jobs):
                    await persist("read the directory", self._directory.catch_up)
                if await share.until_held():
                    runner.offer(jobs)
                    await self._catch_breath(share)
            await runner.drain(DRAIN)
        finally:
            runner.admission.drop_queued(time.monotonic())
            runner.books.share = None

    async def _poll(self, share: Share, urgent: list[TopicPartition]) -> Batches | None:
        return await share.poll(BATCH, wait=0, only=urgent) or await share.poll(BATCH)

    def _read(self, batches: Batches) -> list[Job]:
        jobs, books = [], self._runner.books
        for partition, batch in batches.items():
            for record in batch:
                if not books.begin(partition, record.offset):
                    continue
                try:
                    jobs.append(Job(partition, record, records.attempts.decode(record.value or b"")))
                except (ValueError, RecursionError) as error:
                    reject = set_aside(self._kafka, record, f"Not an attempt: {error}", role="dispatcher")
                    self._runner.journal.add([reject], partial(books.finish, (partition, record.offset)))
        return jobs

    async def _catch_breath(self, share: Share) -> None:
        """Hold off the next batch while the bottleneck is ours. A slow receiver never causes this."""
        while self._runner.journal.backed_up and not share.ending:
            await asyncio.sleep(0.02)
        admission = self._runner.admission
        if admission.queued + admission.under_way <= ENOUGH_WORK:
            return
        # A short sleep that ends on time shows that the process has nothing else to do.
        began, on_time = time.monotonic(), 0
        while (
            on_time < 3 and (moment := time.monotonic()) < began + 0.25 and admission.brisk_load(moment) > ENOUGH_WORK
        ):
            await asyncio.sleep(0.002)
            on_time = on_time + 1 if time.monotonic() - moment < 0.004 else 0
