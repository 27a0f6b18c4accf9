"""Running the POSTs that the core admits, many at once. It decides nothing about a delivery."""

import asyncio
import time

from reenvio.dispatcher.auto_disable import AutoDisabler
from reenvio.dispatcher.core import Core
from reenvio.dispatcher.http.request import Request
from reenvio.dispatcher.http.sender import Sender
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.result_writer import ResultWriter
from reenvio.dispatcher.state import Failed, Owned, Revoked, Sending
from reenvio.kafka.assignment import Assignment
from reenvio.model.records import Kind
from reenvio.model.times import SECOND
from reenvio.runtime import metrics
from reenvio.runtime.tasks import every, run_all

MAX_UNWRITTEN_BYTES = 48 * 1024 * 1024  # past this, no POST starts until Kafka has taken some of the results


class Executor:
    def __init__(self, core: Core, sender: Sender, results: ResultWriter, auto_disabler: AutoDisabler) -> None:
        self.assignment: Assignment | None = None  # None during a rebalance
        self.stopping = False  # no assignment will come again
        self._core = core
        self._sender = sender
        self._results = results
        self._auto_disabler = auto_disabler
        self._posts: set[asyncio.Task[None]] = set()
        self._loop = asyncio.get_running_loop()
        self._may_admit = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._failure: BaseException | None = None
        metrics.UNDER_WAY.set_function(lambda: len(self._posts))
        metrics.QUEUED.set_function(lambda: core.limits.queued)

    async def run(self) -> None:
        await run_all(self._keep_admitting(), every(0.1, self._tick), every(1, self._sweep))

    def submit(self, jobs: list[Job]) -> None:
        self._core.submit(jobs, time.monotonic())
        self.wake()

    def wake(self) -> None:
        if self._core.limits.has_ready:
            self._may_admit.set()

    async def drain(self, seconds: float) -> None:
        """Wait that long for the POSTs in progress, and then until Kafka has their results."""
        if self._posts:
            await asyncio.wait(self._posts, timeout=seconds)
        await self._results.written()

    def cancel_posts(self) -> None:
        for post in self._posts:
            post.cancel()

    def _is_owner(self) -> bool:
        """A process that may have lost its partitions starts nothing, and writes nothing of its own accord."""
        return self.assignment is not None and self.assignment.is_owned()

    def _tick(self) -> None:
        if self._is_owner():
            self._core.tick()
            if self._core.limits.has_ready or self._core.limits.wake_at:
                self._may_admit.set()

    def _sweep(self) -> None:
        if self._is_owner():
            self._core.sweep(time.monotonic())
            self.wake()

    async def _keep_admitting(self) -> None:
        """A few POSTs start in each turn of the event loop. So no turn is long, however much work is ready."""
        limits = self._core.limits
        while await self._may_admit.wait():
            self._may_admit.clear()
            if self._failure:
                raise self._failure
            if not self._is_owner() or self._sender.is_cut_off or self._results.queue.bytes > MAX_UNWRITTEN_BYTES:
                continue
            moment = time.monotonic()
            for job in self._core.admit(moment):
                post = self._loop.create_task(self._send(job))
                self._posts.add(post)
                post.add_done_callback(self._post_ended)
            if self._timer:
                self._timer.cancel()
            if limits.has_ready:
                self._may_admit.set()
                await asyncio.sleep(0)
            elif limits.wake_at is not None:
                self._timer = self._loop.call_later(limits.wake_at - moment + 0.001, self._may_admit.set)

    async def _send(self, job: Job) -> None:
        """Take a job from Sending to a final state."""
        result: Outcome | Exception
        try:
            result = await self._post(job)
        except Exception as failure:
            result = failure
        self._core.finish(job, result, time.monotonic())
        self._may_admit.set()
        if isinstance(job.state, Failed):
            self._core.advance(job, Owned() if await self._still_owns(job) else Revoked())

    def _post_ended(self, post: asyncio.Task[None]) -> None:
        self._posts.discard(post)
        if not post.cancelled() and post.exception():  # its record would stay unfinished for ever
            self._failure = post.exception()
            self._may_admit.set()

    async def _post(self, job: Job) -> Outcome:
        attempt, sending = job.attempt, job.state
        assert isinstance(sending, Sending)
        request, endpoint = sending.target.request, sending.target.endpoint
        assert isinstance(request, Request)
        if attempt.kind is Kind.FIRST:
            metrics.FIRST_ATTEMPT_DELAY.observe((sending.started_at - attempt.delivery.published_at) / SECOND)
        outcome = await self._sender.post(request, attempt, sending.started_at)
        if endpoint and endpoint.auto_disable:
            self._auto_disabler.note(attempt.delivery, endpoint, outcome)
        return outcome

    async def _still_owns(self, job: Job) -> bool:
        """It waits for a rebalance to end, since that may give the partition back."""
        while not (self.stopping or (self.assignment and self.assignment.session_is_alive())):
            await asyncio.sleep(0.1)
        assigned = self.assignment is not None and job.destination.partition in self._core.backlog.copies
        return assigned and self._core.is_current(job)
