"""Running the POSTs that the core admits, many at once. It decides nothing about a delivery."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from reenvio.dispatcher.auto_disable import AutoDisabler
from reenvio.dispatcher.core import Core
from reenvio.dispatcher.destination import Priority
from reenvio.dispatcher.http.request import Request
from reenvio.dispatcher.http.sender import Post, Result, Sender
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.result_writer import ResultWriter
from reenvio.dispatcher.state import Failed, Owned, Revoked, Sending
from reenvio.dispatcher.timers import LONGEST_REST, Timers
from reenvio.dispatcher.verifier import Verifier
from reenvio.kafka.assignment import Assignment
from reenvio.model.times import SECOND
from reenvio.runtime import metrics
from reenvio.runtime.tasks import run_all

MAX_UNWRITTEN_BYTES = 48 * 1024 * 1024  # past this, no POST starts until Kafka has taken some of the results
_FRESH = Priority.FRESH  # that of first attempts


class Executor:
    def __init__(
        self, core: Core, sender: Sender, results: ResultWriter, auto_disabler: AutoDisabler, verifier: Verifier
    ) -> None:
        self.assignment: Assignment | None = None  # None during a rebalance
        self.stopping = False  # no assignment will come again
        self.timers = Timers(lambda: self._under_way > 0 or core.has_work())
        self._core = core
        self._sender = sender
        self._results = results
        self._auto_disabler = auto_disabler
        self._verifier = verifier
        self._under_way = 0  # jobs that are Sending or Failed
        self._none_under_way = asyncio.Event()
        self._ended: list[tuple[Job, Result]] = []
        self._failed: list[Job] = []  # waiting to learn whether this process still owns them
        self._loop = asyncio.get_running_loop()
        self._has_work = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        metrics.UNDER_WAY.set_function(lambda: self._under_way)
        metrics.QUEUED.set_function(lambda: core.limits.queued)

    async def run(self) -> None:
        every = self.timers.every
        await run_all(self._keep_working(), self._verifier.run(), every(0.1, self._tick), every(1, self._sweep))

    def submit(self, jobs: list[Job]) -> None:
        if jobs:
            self._core.submit(jobs, time.monotonic())
            self.wake()

    def wake(self) -> None:
        if self._core.limits.has_ready:
            self._has_work.set()
        self.timers.resume()

    async def drain(self, seconds: float) -> None:
        """Wait that long for the POSTs in progress, and then until Kafka has their results."""
        if self._under_way:
            self._none_under_way.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._none_under_way.wait(), seconds)
        await self._results.written()

    def _is_owner(self) -> bool:
        """Tell whether this process surely has its partitions. If not, it starts no POST and no write of its own."""
        return self.assignment is not None and self.assignment.is_owned()

    def _tick(self) -> None:
        if self._failed:
            self._has_work.set()
        if self._is_owner():
            self._core.tick()
            if self._core.limits.has_ready or self._core.limits.wake_at:
                self._has_work.set()

    def _sweep(self) -> bool:
        """Sweep, and return whether a notice may fall due during a rest."""
        if self._is_owner():
            self._core.sweep(time.monotonic())
            if self._core.limits.has_ready:
                self._has_work.set()
        return self._core.has_notice_within(2 * LONGEST_REST * SECOND)

    async def _keep_working(self) -> None:
        """Finish and start POSTs, a few in each turn of the event loop, so that no turn is long."""
        limits = self._core.limits
        while await self._has_work.wait():
            self._has_work.clear()
            moment = time.monotonic()
            self._finish_ended(moment)
            if not self._is_owner() or self._sender.is_cut_off or self._results.queue.bytes > MAX_UNWRITTEN_BYTES:
                continue
            self._sender.start([self._post(job) for job in self._core.admit(moment)])
            if self._timer:
                self._timer.cancel()
            if limits.has_ready:
                self._has_work.set()
                await asyncio.sleep(0)
            elif limits.wake_at is not None:
                self._timer = self._loop.call_later(limits.wake_at - moment + 0.001, self._has_work.set)

    def _post(self, job: Job) -> Post:
        attempt, sending = job.attempt, job.state
        assert isinstance(sending, Sending)
        assert isinstance(sending.target.request, Request)
        if job.priority is _FRESH:
            since = attempt.recorded_at or attempt.delivery.published_at
            metrics.FIRST_ATTEMPT_DELAY.observe((sending.started_at - since) / SECOND)
        self._under_way += 1
        then = self._verify_and_note_end if sending.target.request.verification else self._note_end
        return Post(sending.target.request, attempt, sending.started_at, partial(then, job))

    def _verify_and_note_end(self, job: Job, result: Result) -> None:
        assert isinstance(job.state, Sending)
        if isinstance(result, Outcome) and result.verifies and (endpoint := job.state.target.endpoint):
            self._verifier.verify(job.attempt.delivery.account, endpoint, partial(self._note_end, job, result))
        else:
            self._note_end(job, result)

    def _note_end(self, job: Job, result: Result) -> None:
        self._ended.append((job, result))
        self._has_work.set()

    def _finish_ended(self, moment: float) -> None:
        """Take jobs from Sending to a final state."""
        ended, self._ended = self._ended, []
        for job, result in ended:
            assert isinstance(job.state, Sending)
            if (endpoint := job.state.target.endpoint) and endpoint.auto_disable and isinstance(result, Outcome):
                self._auto_disabler.note(job.attempt.delivery, endpoint, result)
        self._core.finish(ended, moment)
        failed = [job for job, _ in ended if type(job.state) is Failed]
        self._failed += failed
        self._under_way -= len(ended) - len(failed)
        # Failed jobs wait for a rebalance to end, since that may give their partitions back.
        if self._failed and (self.stopping or (self.assignment and self.assignment.session_is_alive())):
            failed, self._failed = self._failed, []
            for job in failed:
                self._core.advance(job, Owned() if self._still_owns(job) else Revoked())
            self._under_way -= len(failed)
        if not self._under_way:
            self._none_under_way.set()

    def _still_owns(self, job: Job) -> bool:
        assigned = self.assignment is not None and job.destination.partition in self._core.backlog.copies
        return assigned and self._core.is_current(job)
