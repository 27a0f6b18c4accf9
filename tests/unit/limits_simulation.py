"""A dispatcher's core among made-up receivers, on a simulated clock and with no faults."""

from collections import Counter
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

from msgspec import Raw
from msgspec.structs import replace

from reenvio.dispatcher.job import Job
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.state import Failed, Owned
from reenvio.dispatcher.write_queue import WriteQueue
from reenvio.model.encoding import encode
from reenvio.model.limits import BYTES_PER_SLOT
from reenvio.model.records import AttemptFinished, Kind, destination
from reenvio.model.urls import Url
from tests.support.values import NOON, account, attempt, endpoint
from tests.unit.dispatcher_core import core

TIMEOUT = 30
OK = Outcome(status_code=200)
_SAMPLES = {kind: attempt(kind) for kind in Kind}


@dataclass(eq=False)
class Server:
    """An endpoint, or with a `name` that has a dot, a postback's host."""

    name: str
    account: str = "loja"
    latency: float = 0.05
    hangs_from: float = 0
    hangs_until: float = 0
    answers: list = field(default_factory=list)  # its first ones; the rest are OK
    in_flight: Counter = field(default_factory=Counter)  # by kind
    most_at_once: int = 0
    most_replays: int = 0
    work: list = field(default_factory=list)


@dataclass(eq=False)
class Work:
    to: Server
    due: float
    starts: list = field(default_factory=list)
    facts: list = field(default_factory=list)

    @property
    def wait(self):
        return self.starts[0] - self.due


class Simulation:
    """Work is done at its first fact. Only ordered and large retries come back, since there are no delay tiers."""

    def __init__(self, **options):
        self.now = 0.0
        self.accounts, self.written = {}, []
        self._writes = WriteQueue()
        self.core = core(self.accounts, self._writes, self, now=lambda: NOON + int(self.now * 1000), **options)
        self.core.backlog.assign([0], 1)
        self.core.backlog.copies[0].finish_restoring()
        self.limits = self.core.limits
        self.most_queued = self.most_in_flight = 0
        self._agenda, self._order, self._work, self._unfinished = [], count(), {}, 0
        self._wake_at = None

    def server(self, name, *, cap=256, rate_limit=None, paused=False, ordered=False, children=False, **traits):
        server = Server(name, **traits)
        owner = self.accounts.get(server.account) or replace(account(), id=server.account)
        settings = {"max_concurrency": cap, "rate_limit": rate_limit, "paused": paused, "ordered": ordered}
        added = () if "." in name else (endpoint(name, **settings, include_children=children),)
        self.accounts[owner.id] = replace(owner, endpoints=owner.endpoints + added)
        return server

    def change(self, server, *, at, **fields):
        def apply():
            owner = self.accounts[server.account]
            changed = tuple(replace(each, **fields) if each.id == server.name else each for each in owner.endpoints)
            self.accounts[owner.id] = replace(owner, endpoints=changed)

        self.plan(at, apply)

    def send(self, server, *, at=0.0, times=1, every=0.0, **fields):
        batch = [Work(server, at + n * every) for n in range(times)]
        for work in batch:
            self.plan(work.due, self._submit, work, fields)
        server.work += batch
        self._unfinished += times
        return batch

    def run(self, limit=3600):
        """Until all work has a fact, and nothing is held."""
        self.plan(0.5, self._run_timers)
        while self._unfinished or self.core.backlog.copies[0].held.destinations or self.limits.in_flight:
            self.now, _, step, arguments = heappop(self._agenda)
            assert self.now < limit, f"{self._unfinished} pieces of work were never done"
            step(*arguments)
            self._admit()
            self.write()
        self.core.backlog.close()

    def ended(self, job, effects):
        if effects and isinstance(effects[0], AttemptFinished):
            work = self._work[job.attempt.delivery.code]
            self._unfinished -= not work.facts
            work.facts.append(effects[0])

    def failed(self, job, failure):
        raise failure

    def plan(self, when, step, *arguments):
        heappush(self._agenda, (when, next(self._order), step, arguments))

    def _submit(self, work, fields):
        self.core.submit([self.job(work, **fields)], self.now)

    def job(self, work, *, kind=Kind.FIRST, weight=1, charge_code=None, turn=None, child=None):
        server, sample, number, at = work.to, _SAMPLES[kind], len(self._work), NOON + int(work.due * 1000)
        postback = Url(f"https://{server.name}") if "." in server.name else None
        to = {"account": server.account, "endpoint_id": None if postback else server.name, "child": child}
        sequence, published_at = turn or (number, at)
        delivery = replace(sample.delivery, code=f"hook_{number}", published_at=published_at, accepted_at=at, **to)
        body = Raw(b'"%s"' % (b"x" * (weight - 1) * BYTES_PER_SLOT))
        made = replace(
            sample, delivery=delivery, body=body, postback=postback, charge_code=charge_code, sequence=sequence
        )
        self._work[delivery.code] = work
        return Job(0, destination(delivery, server.name), encode(made), made)

    def _run_timers(self):
        self.core.tick()
        self.core.sweep(self.now)
        self.plan(self.now + 0.5, self._run_timers)

    def _admit(self):
        while True:
            for job in self.core.admit(self.now):
                self._start(job, self._work[job.attempt.delivery.code])
            if not self.limits.has_ready:
                break
        if (wake_at := self.limits.wake_at) not in (None, self._wake_at):
            self._wake_at = wake_at
            self.plan(wake_at + 0.001, lambda: None)
        self.most_queued = max(self.most_queued, self.limits.queued)
        self.most_in_flight = max(self.most_in_flight, self.limits.in_flight)

    def write(self):
        while self._writes.rounds:
            done = self._writes.rounds.popleft()
            self.written += done.records
            self._writes.written(done)

    def _start(self, job, work):
        server = work.to
        work.starts.append(self.now)
        server.in_flight[job.attempt.kind] += 1
        server.most_at_once = max(server.most_at_once, server.in_flight.total())
        server.most_replays = max(server.most_replays, server.in_flight[Kind.REPLAY])
        if server.hangs_from <= self.now < server.hangs_until:
            self.plan(self.now + TIMEOUT, self._finish, job, server, Outcome("timeout"))
        else:
            answer = server.answers.pop(0) if server.answers else OK
            self.plan(self.now + server.latency, self._finish, job, server, answer)

    def _finish(self, job, server, outcome):
        server.in_flight[job.attempt.kind] -= 1
        self.core.finish([(job, outcome)], self.now)
        if isinstance(job.state, Failed):
            self.core.advance(job, Owned())
