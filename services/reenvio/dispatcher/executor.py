"""Carrying out what the state machine decides, for many attempts at once. It decides nothing about a delivery."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial

import structlog

from reenvio.directory.vault import Unreadable
from reenvio.dispatcher.auto_disable import AutoDisabler
from reenvio.dispatcher.http.request import Request
from reenvio.dispatcher.http.sender import Sender
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.limits import Limits
from reenvio.dispatcher.offsets import Offsets
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.result_writer import ResultWriter
from reenvio.dispatcher.state import (
    FINISHED,
    HOLD_AFTER_FAULT,
    RELEASED,
    Admitted,
    Answered,
    Deferred,
    Due,
    Effect,
    Event,
    Failed,
    Hold,
    Owned,
    Queued,
    Revoked,
    Sending,
    StateMachine,
)
from reenvio.dispatcher.targets import Target, Targets
from reenvio.dispatcher.telemetry import Telemetry
from reenvio.kafka.assignment import Assignment
from reenvio.model.accounts import DEFAULT_MAX_CONCURRENCY
from reenvio.model.errors import Unavailable
from reenvio.model.records import AttemptFinished, Kind
from reenvio.model.times import SECOND
from reenvio.model.topics import Outgoing, Topics
from reenvio.runtime import metrics
from reenvio.runtime.clock import now

log = structlog.get_logger()


class Executor:
    def __init__(
        self,
        *,
        machine: StateMachine,
        targets: Targets,
        limits: Limits[Job],
        sender: Sender,
        results: ResultWriter,
        offsets: Offsets,
        auto_disabler: AutoDisabler,
        topics: Topics,
    ) -> None:
        self.assignment: Assignment | None = None  # None during a rebalance
        self.stopping = False  # no assignment will come again
        self._machine = machine
        self._targets = targets
        self._limits = limits
        self._sender = sender
        self._results = results
        self._offsets = offsets
        self._auto_disabler = auto_disabler
        self._topics = topics
        self._telemetry = Telemetry()
        self._posts: set[asyncio.Task[None]] = set()
        self._loop = asyncio.get_running_loop()
        self._next_admission: asyncio.Handle | None = None
        self._timer: asyncio.TimerHandle | None = None
        metrics.UNDER_WAY.set_function(lambda: len(self._posts))
        metrics.QUEUED.set_function(lambda: limits.queued)

    def submit(self, jobs: list[Job]) -> None:
        moment = time.monotonic()
        for job in jobs:
            self._advance(job, Due(self._resolve_target(job)))
            if isinstance(job.state, Queued):
                endpoint = job.state.target.endpoint
                cap = endpoint.max_concurrency if endpoint else DEFAULT_MAX_CONCURRENCY
                self._limits.offer(job, moment, cap=cap, rate_limit=endpoint.rate_limit if endpoint else None)
        self._admit()

    def sweep(self) -> None:
        """Defer what has been queued for too long."""
        if self.assignment and self.assignment.is_owned():
            self._limits.sweep(time.monotonic())
            self._admit()

    async def drain(self, seconds: float) -> None:
        """Wait that long for the POSTs in progress, and then until Kafka has their results."""
        if self._posts:
            await asyncio.wait(self._posts, timeout=seconds)
        await self._results.written()

    def cancel_posts(self) -> None:
        for post in self._posts:
            post.cancel()

    def _admit(self) -> None:
        """Start and defer what the limits say. A process that may have lost its partitions does neither."""
        self._next_admission = None
        assignment = self.assignment
        if assignment is None or not assignment.is_owned():
            return
        moment = time.monotonic()
        starting, parking = self._limits.decide(moment)
        for job in starting:
            self._offsets.claim(job.place)
            post = self._loop.create_task(self._run(job, assignment))
            self._posts.add(post)
            post.add_done_callback(self._posts.discard)
        for job, seconds in parking:
            self._advance(job, Deferred(round(seconds * SECOND)))
        if self._timer:
            self._timer.cancel()
        if (wake_at := self._limits.wake_at) is not None:
            self._timer = self._loop.call_later(wake_at - moment + 0.001, self._admit)

    async def _run(self, job: Job, assignment: Assignment) -> None:
        """Take an admitted job to a final state."""
        owned = assignment.is_owned() or await assignment.wait_until_owned()
        self._advance(job, Admitted(self._resolve_target(job)) if owned else Revoked())
        outcome = None
        if isinstance(job.state, Sending):
            try:
                outcome = await self._post(job, job.state)
            except Exception as failure:
                self._advance(job, _fault(job, failure))
            else:
                self._advance(job, Answered(outcome))
        self._free_slot(job, outcome)
        if isinstance(job.state, Failed):
            self._advance(job, Owned() if await self._still_owns(job) else Revoked())

    def _advance(self, job: Job, event: Event) -> None:
        try:
            job.state, effects = self._machine.transition(job.attempt, job.state, event)
        except Exception as failure:
            job.state, effects = self._machine.transition(job.attempt, job.state, _fault(job, failure))
        if job.state is FINISHED:
            self._offsets.claim(job.place)
            self._results.add(self._records(job, effects), then=partial(self._offsets.finish, job.place))
        elif job.state is RELEASED:
            self._offsets.release(job.place)
            self._results.add(self._records(job, effects), then=lambda: None)

    def _records(self, job: Job, effects: Sequence[Effect]) -> list[Outgoing]:
        """The records to write. Attempts and holds are counted on the way."""
        records, moment = [], now()
        for effect in effects:
            if isinstance(effect, AttemptFinished):
                self._telemetry.report(effect, job.attempt.traceparent)
            elif isinstance(effect, Hold):
                metrics.PARKED.inc()
            records.append(job.record_of(effect, self._topics, moment))
        return records

    def _resolve_target(self, job: Job) -> Target | None:
        try:
            return self._targets.resolve(job.attempt)
        except Unreadable:
            log.error("REENVIO_SECRET_KEY cannot open a secret; its attempts wait", code=job.attempt.delivery.code)
        except Exception as failure:
            _fault(job, failure)
        return None

    async def _post(self, job: Job, sending: Sending) -> Outcome:
        attempt, request, endpoint = job.attempt, sending.target.request, sending.target.endpoint
        assert isinstance(request, Request)
        if attempt.kind is Kind.FIRST:
            metrics.FIRST_ATTEMPT_DELAY.observe((sending.started_at - attempt.delivery.published_at) / SECOND)
        outcome = await self._sender.post(request.origin, *request.render(attempt, sending.started_at))
        if endpoint and endpoint.auto_disable:
            self._auto_disabler.note(attempt.delivery, endpoint, outcome)
        return outcome

    def _free_slot(self, job: Job, outcome: Outcome | None) -> None:
        latency = None if outcome is None or outcome.response_ms is None else outcome.response_ms / SECOND
        timed_out = outcome is not None and outcome.error == "timeout"
        self._limits.finish(job, time.monotonic(), latency=latency, timed_out=timed_out)
        if self._next_admission is None and self._limits.queued:
            self._next_admission = self._loop.call_soon(self._admit)

    async def _still_owns(self, job: Job) -> bool:
        """It waits for a rebalance to end, since that may give the partition back."""
        while not (self.stopping or (self.assignment and self.assignment.session_is_alive())):
            await asyncio.sleep(0.1)
        partition, _ = job.place
        assigned = self.assignment is not None and partition in self.assignment.partitions
        return assigned and self._offsets.is_unfinished(job.place)


def _fault(job: Job, failure: Exception) -> Deferred:
    """Log a failure of our own. The attempt is tried again later, and the other attempts go on."""
    log.error("could not make an attempt", code=job.attempt.delivery.code, exc_info=failure)
    return Deferred(SECOND if isinstance(failure, Unavailable) else HOLD_AFTER_FAULT)
