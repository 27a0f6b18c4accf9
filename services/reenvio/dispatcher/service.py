"""The dispatcher role: its parts, and what it does for each assignment."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing, suppress
from importlib.metadata import version

import structlog

from reenvio.controls.follower import Controls
from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.dispatcher.auto_disable import AutoDisabler
from reenvio.dispatcher.backlog import reporting
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.backlog.loading import Loader
from reenvio.dispatcher.backlog.restore import restore
from reenvio.dispatcher.called_off_topic import CalledOffReader
from reenvio.dispatcher.core import Core
from reenvio.dispatcher.executor import Executor
from reenvio.dispatcher.failing_destinations import FailingDestinations
from reenvio.dispatcher.hand_over import HandOver
from reenvio.dispatcher.http.sender import Sender
from reenvio.dispatcher.intake import Intake
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.outages import Outages
from reenvio.dispatcher.result_writer import ResultWriter
from reenvio.dispatcher.state import StateMachine
from reenvio.dispatcher.targets import Targets
from reenvio.dispatcher.telemetry import Telemetry
from reenvio.dispatcher.verifier import Verifier
from reenvio.kafka.assignment import Assignment
from reenvio.kafka.clients import DEADLINE
from reenvio.kafka.connection import Kafka
from reenvio.kafka.group import consume
from reenvio.kafka.producer import Written
from reenvio.runtime.clock import new_guessable_id, now
from reenvio.runtime.errors import Fatal
from reenvio.runtime.health import Health
from reenvio.runtime.platform_certificates import platform_certificates
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import background, retry_outages
from reenvio.runtime.traces.spans import Tracer

log = structlog.get_logger()

POSTS_DRAIN = 2  # seconds that a rebalance waits for POSTs in progress
RESTORE_WAIT = 1  # seconds that fetching waits for the backlog, so that a small one is known before any POST
# aiokafka fetches from a broker again only when its last fetch has returned. So `bulk` must come in small pieces, or it
# would delay the other topics, and must not wait long behind a fetch of those when they are empty.
_FETCHING = {"fetch_max_wait_ms": 200, "max_partition_fetch_bytes": 256 * 1024, "prefetch_wait": 0.02}


def targets_of(settings: Settings, directory: Directory, vault: Vault) -> Targets:
    return Targets(
        directory.accounts.by_id,
        directory.accounts.formats,
        vault.open,
        retry_schedule=settings.retry_schedule,
        allow_http=settings.allow_http,
        auto_recover=settings.auto_recover,
        certificates=platform_certificates(settings),
        user_agent=f"Reenvio/{version('reenvio')}",
    )


class Dispatcher:
    def __init__(
        self,
        settings: Settings,
        kafka: Kafka,
        directory: Directory,
        controls: Controls,
        vault: Vault,
        tracer: Tracer | None,
    ) -> None:
        known, accounts = KnownDeliveries(), directory.accounts.by_id
        self._kafka = kafka
        self._directory = directory
        self._controls = controls
        self._timeout = settings.delivery_timeout / 1000
        self._called_off = CalledOffReader(kafka, known)
        self._sender = Sender(settings)
        self._results = ResultWriter(kafka.writer, self._note_written)
        self._auto_disabler = AutoDisabler(kafka, directory, Outages(known, accounts))
        failing = FailingDestinations(known, accounts, settings.failing_after)
        self._core = Core(
            machine=StateMachine(known, now=now, new_id=new_guessable_id, note_death=failing.note_death),
            targets=targets_of(settings, directory, vault),
            accounts=accounts,
            suspended=accounts.suspended,
            rules=controls.rules,
            failing=failing,
            topics=kafka.topics,
            writes=self._results.queue,
            observer=Telemetry(tracer),
            disk=Disk(settings.backlog_disk),
            retention=settings.retention,
            now=now,
        )
        self._executor = Executor(self._core, self._sender, self._results, self._auto_disabler, Verifier(directory))
        self._loader = Loader(kafka, self._core.backlog, self._executor.wake)
        self._disk_reporter = reporting.DiskReporter(self._core.backlog.disk)

    async def run(self, health: Health) -> None:
        try:
            tempfile.gettempdir()
        except FileNotFoundError as error:
            log.warning("TMPDIR is full or not writable, so the backlog's index is in memory", cause=str(error))
        try:
            with closing(self._core.backlog):
                await self._serve(health)
        except sqlite3.OperationalError as error:
            raise Fatal(f"The backlog's local copy in TMPDIR has failed: {error}") from None

    async def _serve(self, health: Health) -> None:
        tasks = self._results.run(), self._auto_disabler.run(), self._executor.run()
        backlog_tasks = self._loader.run(), self._executor.timers.every(1, self._tend_disk)
        async with background(*tasks, *backlog_tasks), self._sender.open(), self._called_off.following():
            try:
                await consume(self._kafka, "dispatcher", self._work, health, **_FETCHING)
            finally:
                # Other processes have the partitions by now, but each POST in progress still needs its row.
                self._executor.stopping = True
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._timeout + DEADLINE):
                        await self._executor.drain(self._timeout + 1)

    def _note_written(self, batch: Written) -> None:
        if batch.topic == self._kafka.topics.backlog:
            self._core.backlog.note_written(batch.partition, batch.offset, batch.records)

    def _tend_disk(self) -> bool:
        may_shrink = self._core.backlog.disk.tidy()
        self._disk_reporter.report()
        return may_shrink

    async def _work(self, assignment: Assignment) -> None:
        core, topics, timers = self._core, self._kafka.topics, self._executor.timers
        deliveries = [partition for partition in assignment.partitions if partition.topic == topics.deliveries]
        count = assignment.counts[topics.deliveries]
        core.assign({each.partition for each in deliveries}, assignment.generation, count)
        timers.resume()
        if not await retry_outages("store which partitions are in use", lambda: self._kafka.use_partitions(count)):
            return  # the group is about to rebalance
        hand_over = HandOver(self._kafka, assignment, self._results)
        restored = asyncio.Event()
        reporter = reporting.SizeReporter(core.backlog, topics, self._results.queue)

        def report() -> bool:
            """Report the sizes, or return True to be called again."""
            if is_owned := assignment.is_owned():
                reporter.report()
            return not is_owned

        async with background(self._restore(hand_over, restored), timers.every(reporting.EVERY, report)):
            await retry_outages("read what was called off", self._called_off.catch_up)
            await retry_outages("read the controls", self._controls.catch_up)
            await retry_outages("read the directory", self._directory.catch_up)  # to see a suspension after a stall
            ends = await retry_outages("find the end of deliveries", lambda: self._kafka.ends(deliveries))
            core.offsets.resume((await assignment.resume()).items())
            assignment.progress = lambda: {each: core.offsets.checkpoint(each) for each in assignment.partitions}
            intake = Intake(assignment, topics, core, self._results.queue, hand_over, ends)
            self._executor.assignment = assignment
            try:
                await intake.note_progress()
                with suppress(TimeoutError):
                    await asyncio.wait_for(restored.wait(), RESTORE_WAIT)
                await self._fetch_until_revoked(assignment, intake)
                await self._executor.drain(POSTS_DRAIN)
            finally:
                core.revoke()
                self._executor.assignment = None

    async def _restore(self, hand_over: HandOver, restored: asyncio.Event) -> None:
        await hand_over.run()
        await self._results.written()  # or the topic could lack what this process put in an earlier copy
        await restore(self._kafka, self._core.backlog.copies.values())
        restored.set()
        self._executor.wake()

    async def _fetch_until_revoked(self, assignment: Assignment, intake: Intake) -> None:
        while (jobs := await intake.fetch()) is not None:
            offset = self._directory.offset
            if any(job.attempt.directory_offset > offset for job in jobs):
                await retry_outages("read the directory", self._directory.catch_up)
            if await assignment.wait_until_owned():
                self._executor.submit(jobs)
                await intake.note_progress()
