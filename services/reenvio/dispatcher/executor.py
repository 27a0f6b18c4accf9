"""Running many jobs at once, as admission allows."""

import asyncio
import time
from collections import Counter
from functools import partial

import structlog

from reenvio.directory.directory import Directory
from reenvio.directory.vault import Unreadable
from reenvio.dispatcher.called_off import CalledOffList
from reenvio.dispatcher.courier import Courier, Report
from reenvio.dispatcher.limits import Admission, Priority
from reenvio.dispatcher.offsets import Books, Job
from reenvio.dispatcher.result_writer import Journal
from reenvio.dispatcher.retries import Outcome
from reenvio.dispatcher.targets import Request, Target, Targets
from reenvio.kafka.assignment import Share
from reenvio.kafka.connection import Kafka
from reenvio.kafka.writer import Outgoing
from reenvio.model.accounts import DEFAULT_MAX_CONCURRENCY
from reenvio.model.errors import Unavailable
from reenvio.runtime import metrics
from reenvio.runtime.clock import now

log = structlog.get_logger()


class Runner:
    def __init__(
        self,
        kafka: Kafka,
        directory: Directory,
        targets: Targets,
        called_off: CalledOffList,
        courier: Courier,
    ) -> None:
        self.books = Books()
        self.journal = Journal(kafka.writer)
        self.admission: Admission[Job] = Admission(timeout=kafka.settings.delivery_timeout / 1000)
        self._kafka = kafka
        self._accounts = directory.accounts.by_id
        self._targets = targets
        self._called_off = called_off
        self._courier = courier
        self._posts: set[asyncio.Task[None]] = set()
        self._repeating: Counter[str] = Counter()  # deliveries with a later attempt under way
        self._loop = asyncio.get_running_loop()
        self._next_round: asyncio.Handle | None = None
        self._timer: asyncio.TimerHandle | None = None
        metrics.UNDER_WAY.set_function(lambda: len(self._posts))
        metrics.QUEUED.set_function(lambda: self.admission.queued)

    def offer(self, jobs: list[Job]) -> None:
        moment = time.monotonic()
        for job in jobs:
            try:
                target = self._aim(job)
            except Exception as failure:
                self._put_off(job, failure)
                continue
            if target:
                endpoint = target.endpoint
                cap = endpoint.max_concurrency if endpoint else DEFAULT_MAX_CONCURRENCY
                self.admission.offer(job, moment, cap=cap, rate_limit=endpoint.rate_limit if endpoint else None)
        self._round()

    def sweep(self) -> None:
        if self.books.share and self.books.share.held():
            self.admission.sweep(time.monotonic())
            self._round()

    async def drain(self, seconds: float) -> None:
        """Wait that long for the POSTs under way, and then for Kafka to have what they left."""
        if self._posts:
            await asyncio.wait(self._posts, timeout=seconds)
        await self.journal.written()

    def abandon(self) -> None:
        for post in self._posts:
            post.cancel()

    def _round(self) -> None:
        """Carry out what admission has decided. A process that may have lost its partitions waits."""
        self._next_round = None
        share = self.books.share
        if share is None or not share.held():
            return
        moment = time.monotonic()
        starting, parking = self.admission.decide(moment)
        for job in starting:
            self.books.take(job)
            post = self._loop.create_task(self._run(job, share))
            self._posts.add(post)
            post.add_done_callback(self._posts.discard)
        for job, seconds in parking:
            self._park(job, seconds)
        if self._timer:
            self._timer.cancel()
        if (wake_at := self.admission.wake_at) is not None:
            self._timer = self._loop.call_later(wake_at - moment + 0.001, self._round)

    def _aim(self, job: Job) -> Target | None:
        """The job's target if a POST is to be made now. Otherwise the job is dealt with here."""
        attempt = job.attempt
        if self._called_off.stops(attempt):
            self._leave(job, self._courier.withdraw(attempt))
            return None
        try:
            target = self._targets.find(attempt, self._accounts.get(attempt.delivery.account))
        except Unreadable:
            log.error("REENVIO_SECRET_KEY cannot open a secret; its attempts wait", code=attempt.delivery.code)
            self._park(job, 60)
            return None
        if isinstance(target.request, Outcome):
            self._leave(job, self._courier.report(attempt, target, now(), target.request).records)
        elif attempt.delivery.code in self._repeating and job.priority is not Priority.URGENT:
            self._park(job, 1)  # if the other one succeeds, this one is called off
        else:
            return target
        return None

    async def _run(self, job: Job, share: Share) -> None:
        outcome, report = None, None
        try:
            if not (share.held() or await share.until_held()):
                self.books.release(job)
            elif (target := self._aim(job)) and isinstance(target.request, Request):
                started_at = now()
                outcome = await self._post(job, target.request, started_at)
                report = self._courier.report(job.attempt, target, started_at, outcome)
        except Exception as failure:
            self._put_off(job, failure)
        self._free_slot(job, outcome)
        if report:
            await self._file(job, report)

    async def _post(self, job: Job, request: Request, started_at: int) -> Outcome:
        attempt = job.attempt
        if attempt.number == 1 and attempt.id is None:
            return await self._courier.post(attempt, request, started_at)
        code = attempt.delivery.code
        self._repeating[code] += 1
        try:
            return await self._courier.post(attempt, request, started_at)
        finally:
            self._repeating[code] -= 1
            if not self._repeating[code]:
                del self._repeating[code]

    def _free_slot(self, job: Job, outcome: Outcome | None) -> None:
        latency = None if outcome is None or outcome.response_ms is None else outcome.response_ms / 1000
        timed_out = outcome is not None and outcome.error == "timeout"
        self.admission.finish(job, time.monotonic(), latency=latency, timed_out=timed_out)
        if self._next_round is None and self.admission.queued:
            self._next_round = self._loop.call_soon(self._round)

    async def _file(self, job: Job, report: Report) -> None:
        if report.retry is None:
            self._leave(job, report.records)
        elif await self.books.is_ours(job):
            self._leave(job, [*report.records, report.retry])
        else:  # the partition's next owner repeats this attempt, and one chain of retries is enough
            self.books.release(job)
            self.journal.add(report.records, lambda: None)

    def _put_off(self, job: Job, failure: Exception) -> None:
        """Our fault, so no attempt is spent. One record's trouble must not stop the others."""
        log.error("could not make an attempt", code=job.attempt.delivery.code, exc_info=failure)
        self._park(job, 1 if isinstance(failure, Unavailable) else 60)

    def _park(self, job: Job, seconds: float) -> None:
        metrics.PARKED.inc()
        moment = now()
        self._leave(
            job,
            [self._kafka.due_at(moment + max(round(seconds * 1000), 250), moment, job.destination, job.value)],
        )

    def _leave(self, job: Job, records: list[Outgoing]) -> None:
        """The job is done once Kafka has these."""
        self.books.take(job)
        self.journal.add(records, partial(self.books.finish, job.place))
