"""A dispatcher's limits rule among made-up receivers, on a simulated clock."""

from collections import Counter
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

from reenvio.dispatcher.limits import Limits, Priority

TIMEOUT = 30


@dataclass(eq=False)
class Server:
    name: bytes
    latency: float = 0.05
    hangs_from: float = 0
    hangs_until: float = 0
    cap: int = 256
    rate_limit: float | None = None
    in_flight: Counter = field(default_factory=Counter)  # by priority
    most_at_once: int = 0
    most_replays: int = 0
    work: list = field(default_factory=list)


@dataclass(eq=False)
class Work:
    to: Server
    due: float
    priority: Priority
    weight: int
    starts: list = field(default_factory=list)

    @property
    def destination(self):
        return self.to.name

    @property
    def wait(self):
        [started] = self.starts
        return started - self.due


class Simulation:
    """Parked work is offered again when its time is up, as the delay tiers would."""

    def __init__(self, **options):
        self.limits = Limits(timeout=TIMEOUT, **options)
        self.now = 0.0
        self.parkings = []
        self.most_queued = self.most_in_flight = 0
        self._agenda, self._order, self._unfinished = [], count(), 0
        self._wake_at = None

    def send(self, server, *, at=0.0, times=1, every=0.0, priority=Priority.FRESH, weight=1):
        batch = [Work(server, at + n * every, priority, weight) for n in range(times)]
        for work in batch:
            self._plan(work.due, self._offer, work)
        server.work += batch
        self._unfinished += times
        return batch

    def run(self, limit=3600):
        """Until all work has been started and has ended."""
        self._plan(1, self._sweep)
        while self._unfinished:
            self.now, _, step, arguments = heappop(self._agenda)
            assert self.now < limit, f"{self._unfinished} pieces of work were never done"
            step(*arguments)
            self._decide()

    def _plan(self, when, step, *arguments):
        heappush(self._agenda, (when, next(self._order), step, arguments))

    def _offer(self, work):
        self.limits.offer(work, self.now, cap=work.to.cap, rate_limit=work.to.rate_limit)

    def _sweep(self):
        self.limits.sweep(self.now)
        if self.now % 60 == 0:
            self.limits.forget_idle(self.now)
        self._plan(self.now + 1, self._sweep)

    def _decide(self):
        starting, parking = self.limits.decide(self.now)
        for work in starting:
            self._start(work, work.to)
        for work, seconds in parking:
            self.parkings.append(seconds)
            self._plan(self.now + max(seconds, 0.25), self._offer, work)
        if (wake_at := self.limits.wake_at) not in (None, self._wake_at):
            self._wake_at = wake_at
            self._plan(wake_at + 0.001, lambda: None)
        self.most_queued = max(self.most_queued, self.limits.queued)
        self.most_in_flight = max(self.most_in_flight, self.limits.in_flight)

    def _start(self, work, server):
        work.starts.append(self.now)
        server.in_flight[work.priority] += 1
        server.most_at_once = max(server.most_at_once, server.in_flight.total())
        server.most_replays = max(server.most_replays, server.in_flight[Priority.REPLAY])
        latency = TIMEOUT if server.hangs_from <= self.now < server.hangs_until else server.latency
        self._plan(self.now + latency, self._finish, work, latency)

    def _finish(self, work, latency):
        work.to.in_flight[work.priority] -= 1
        self._unfinished -= 1
        self.limits.finish(work, self.now, latency=latency, timed_out=latency == TIMEOUT)
