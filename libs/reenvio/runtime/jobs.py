"""Background jobs, and the one runner that logs and counts their failures and exports their last success.

A job's step may return *parts*, such as one for each replay. Each part runs in a task of its own, so one that fails
or hangs keeps no other from running. A failed part backs off (its *rest*), and is then tried beside the others.
"""

import asyncio
import time
import traceback
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import structlog

from reenvio.model.errors import Unavailable
from reenvio.runtime import metrics
from reenvio.runtime.errors import Fatal
from reenvio.runtime.tasks import task_group

log = structlog.get_logger()
T = TypeVar("T")

PATIENCE = 1  # seconds for which a job waits for the parts that it has started, before its next step
SHORTEST_REST, LONGEST_REST = 1, 30  # seconds after a failure. Only a part's rest grows


class Postponed(Exception):
    """The work must wait for something outside Reenvio. That is logged, and is neither a failure nor a success."""


class Part(NamedTuple):
    name: str
    step: Callable[[], Awaitable[bool | None]]  # true if it has more to do, after the other parts have had a turn
    group: Hashable = None  # parts of one group would only wait for each other, so one runs at a time


@dataclass(frozen=True)
class BackgroundJob:
    name: str
    interval: float  # seconds between steps
    step: Callable[[], Awaitable[Sequence[Part] | None]]
    busy_interval: float | None = None  # after a step that started a part, if that differs
    at_once: int = 1  # parts. One more may run, of those that have failed

    async def run(self) -> None:
        metrics.JOB_FAILURES.labels(self.name)
        metrics.JOB_SUCCEEDED_AT.labels(self.name).set_to_current_time()
        try:
            async with task_group() as tasks:
                parts, pause = _Parts(self, tasks), self.interval
                while True:
                    await asyncio.sleep(pause)
                    pause = await self._take_step(parts)
        finally:
            metrics.JOB_SUCCEEDED_AT.remove(self.name)  # another process may have the job now

    async def _take_step(self, parts: "_Parts") -> float:
        """Run one step, and return the seconds until the next."""
        try:
            wanted = await self.step()
        except Exception as error:
            _note_failure(self.name, error)
            return max(self.interval, SHORTEST_REST)
        is_busy = await parts.start(wanted or ())
        if not parts.resting:
            metrics.JOB_SUCCEEDED_AT.labels(self.name).set_to_current_time()
        return self.busy_interval if is_busy and self.busy_interval is not None else self.interval


class OnDemand(Generic[T]):
    """A job that measures something, only while somebody asks. Times are in seconds."""

    def __init__(
        self, name: str, measure: Callable[[], Awaitable[T]], *, fresh_for: float, usable_for: float, wait: float
    ) -> None:
        self.has_failed = False
        self._name, self._measure = name, measure
        self._fresh_for, self._usable_for, self._wait = fresh_for, usable_for, wait
        self._latest: T | None = None
        self._measured_at = float("-inf")
        self._wanted, self._ended = asyncio.Event(), asyncio.Event()

    async def latest(self) -> T | None:
        """Start a measurement unless the last is fresh. Return the last if it is usable, or else wait a little."""
        if (age := time.monotonic() - self._measured_at) > self._fresh_for:
            self._wanted.set()
        if age > self._usable_for:
            self._latest, self.has_failed = None, False
            self._ended.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), self._wait)
        return self._latest

    async def run(self) -> None:
        while await self._wanted.wait():
            try:
                self._latest, self.has_failed = await self._measure(), False
            except Exception as error:
                _note_failure(self._name, error)
                self._latest, self.has_failed = None, True
            self._measured_at = time.monotonic()
            self._wanted.clear()
            self._ended.set()


def _note_failure(job: str, error: Exception, **about: str) -> None:
    """Log and count a job's failure, or raise it if Fatal. Outages count too, since a wrong query can look like one."""
    if isinstance(error, Fatal):
        raise error
    if isinstance(error, Postponed):
        log.warning("a background job is postponed", job=job, **about, cause=str(error))
        return
    metrics.JOB_FAILURES.labels(job).inc()
    cause = error.__cause__ if isinstance(error, Unavailable) and error.__cause__ else error
    if not isinstance(error, Unavailable):
        about["traceback"] = "".join(traceback.format_tb(error.__traceback__))
    summary = str(cause).partition("\n")[0]  # Postgres's further lines may quote a row
    log.error("a background job failed", job=job, **about, cause=f"{type(cause).__name__}: {summary}")


class _Rest(NamedTuple):
    seconds: float
    ends_at: float


class _Parts:
    def __init__(self, job: BackgroundJob, tasks: asyncio.TaskGroup) -> None:
        self.resting: dict[str, _Rest] = {}  # each part whose latest run failed
        self._job = job
        self._tasks = tasks
        self._running: set[str] = set()
        self._slots, self._slot_of_failed = asyncio.Semaphore(job.at_once), asyncio.Semaphore(1)
        self._groups: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def start(self, parts: Sequence[Part]) -> bool:
        """Start those that are not running or resting. Return whether any of them was healthy."""
        self.resting = {part.name: self.resting[part.name] for part in parts if part.name in self.resting}
        healthy = []
        for part in parts:
            rest = self.resting.get(part.name)
            if part.name in self._running or (rest and rest.ends_at > time.monotonic()):
                continue
            self._running.add(part.name)
            task = self._tasks.create_task(self._run(part, rest))
            if not rest:
                healthy.append(task)
        if healthy:
            await asyncio.wait(healthy, timeout=PATIENCE)
        return bool(healthy)

    async def _run(self, part: Part, rest: _Rest | None) -> None:
        turn = nullcontext() if part.group is None else self._groups.setdefault(part.group, asyncio.Lock())
        try:
            has_more: bool | None = True
            while has_more:
                async with turn, self._slot_of_failed if part.name in self.resting else self._slots:
                    has_more = await part.step()
                self.resting.pop(part.name, None)
        except Exception as error:
            _note_failure(self._job.name, error, part=part.name)
            seconds = min(2 * rest.seconds, LONGEST_REST) if rest else SHORTEST_REST
            self.resting[part.name] = _Rest(seconds, time.monotonic() + seconds)
        finally:
            self._running.remove(part.name)
