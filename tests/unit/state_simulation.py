"""Dispatchers around one partition, in which a seed chooses the order of every step and the faults between them.

The state machine, the offsets, the targets and the records are the real ones. Topics are lists, and `Process` stands
for the executor and the result writer, cut into the smallest steps that a crash can separate. tests/faults makes
the same checks on real processes and a real broker.
"""

import random
from collections import Counter
from functools import partial
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from reenvio.dispatcher.job import Job
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.offsets import Offsets
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.state import (
    FINISHED,
    RELEASED,
    Admitted,
    Answered,
    Deferred,
    Due,
    Failed,
    Owned,
    Queued,
    Revoked,
    Sending,
    StateMachine,
)
from reenvio.kafka.offsets import Checkpoint
from reenvio.model import records
from reenvio.model.encoding import encode
from reenvio.model.records import Attempt, AttemptFinished, CalledOff, Kind
from reenvio.model.topics import DUE_HEADER, Topics
from tests.unit.samples import NOON, account, attempt, delivery, endpoint, targets

TOPICS = Topics("simulated")
PARTITION = TOPICS.deliveries, 0
MAX_ATTEMPTS = 3
FAULTS = ("crash", "rebalance", "takeover", "written twice", "our own failure")

_ENDPOINT = endpoint(max_attempts=MAX_ATTEMPTS)
_FIRST_ATTEMPTS = [attempt(delivery=delivery(_ENDPOINT, id=f"evt_{number}")) for number in range(6)]


class Post(NamedTuple):
    attempt: Attempt
    offset: int
    at: int
    accepted: bool


class Process:
    def __init__(self, world):
        self.world = world
        self.known, self.offsets = KnownDeliveries(), Offsets()
        self.machine = StateMachine(self.known, now=lambda: world.now, new_id=world.new_id)
        self.jobs = {}  # in no final state, each with the outcome that its POST will have
        self.unwritten = []  # each with its records, and the place to finish once they are all written
        self.read_called_off = self.position = 0

    @property
    def is_owner(self):
        return self.world.owner is self

    def assign(self):
        """Queued work is forgotten. POSTs and writes go on."""
        self.jobs = {job: outcome for job, outcome in self.jobs.items() if not isinstance(job.state, Queued)}
        while self.read_called_off < len(self.world.called_off):
            self.follow_called_off()
        start = Checkpoint.read(*self.world.commit)
        self.offsets.resume([(PARTITION, start)])
        self.position = start.offset

    def steps(self):
        """All that it could do next."""
        steps = [partial(self.advance, job) for job in self.jobs]
        if self.unwritten:
            steps.append(self.write)
        if self.read_called_off < len(self.world.called_off):
            steps.append(self.follow_called_off)
        if self.is_owner and self.position < len(self.world.deliveries):
            steps.append(self.fetch)
        if self.is_owner and self.checkpoint() != self.world.commit:
            steps.append(self.commit)
        return steps

    def fetch(self):
        place, value = (PARTITION, self.position), self.world.deliveries[self.position]
        self.position += 1
        if self.offsets.begin(place):
            job = Job(place, b"we_1", value, records.attempts.decode(value))
            self.apply(job, Deferred(1000) if self.world.fault("our own failure") else Due(self.target(job)))

    def advance(self, job):
        world = self.world
        match job.state:
            case Queued() if not self.is_owner:
                self.apply(job, Revoked())
            case Queued() if world.chance.random() < 0.1:  # the destination has no room
                self.apply(job, Deferred(world.chance.randrange(3000)))
            case Queued():
                self.offsets.claim(job.place)
                self.apply(job, Admitted(self.target(job)))
                if isinstance(job.state, Sending):
                    self.jobs[job] = None if world.fault("our own failure") else world.receive(job)
            case Sending():
                self.apply(job, Answered(self.jobs[job]) if self.jobs[job] else Deferred(1000))
            case Failed():
                self.apply(job, Owned() if self.is_owner and self.offsets.is_unfinished(job.place) else Revoked())

    def target(self, job):
        return None if self.world.fault("our own failure") else self.world.targets.resolve(job.attempt)

    def apply(self, job, event):
        before = job.state
        job.state, effects = self.machine.transition(job.attempt, before, event)
        self.world.observe(job, before, event, effects)
        self.jobs.setdefault(job)
        if job.state in (FINISHED, RELEASED):
            del self.jobs[job]
            (self.offsets.claim if job.state is FINISHED else self.offsets.release)(job.place)
            outgoing = [job.record_of(effect, TOPICS, self.world.now) for effect in effects]
            self.unwritten.append((outgoing, job.place if job.state is FINISHED else None))

    def write(self):
        """One record. They go to several topics, so they are written in any order."""
        outgoing, place = self.unwritten[0]
        if outgoing:
            self.world.append(outgoing.pop(self.world.chance.randrange(len(outgoing))))
            return
        del self.unwritten[0]
        if place:
            self.offsets.finish(place)

    def follow_called_off(self):
        self.known.call_off(self.world.called_off[self.read_called_off])
        self.read_called_off += 1

    def checkpoint(self):
        point = self.offsets.checkpoint(PARTITION)
        return point.offset, point.metadata()

    def commit(self):
        self.world.commit = self.checkpoint()


class World:
    """`faults` are some of FAULTS. With `sellers`, people also ask for attempts and disable the endpoint."""

    def __init__(self, seed, faults=(), *, sellers=False, process=Process):
        self.chance, self.now = random.Random(seed), NOON
        self.deliveries, self.delayed, self.history, self.called_off = [], [], [], []
        self.commit = 0, ""
        self.published, self.requested, self.posts, self.dropped = [], [], [], []
        self.transitions = set()
        self.owners_lost = Counter()  # by offset: how often its owner was lost between a POST and its commit
        self._accounts = {"loja": account(_ENDPOINT)}
        self.targets = targets(self._accounts)
        self._faults, self._faults_left = faults, 12
        self._seller_steps_left = 8 if sellers else 0
        self._ids, self._process = count(1), process
        self.processes, self.owner = [], None
        self._choose_owner()

    def run(self):
        """Until nothing is left to do."""
        for _ in range(20_000):
            self._maybe_change_owner()
            steps = [step for process in self.processes for step in process.steps()] + self._outside_steps()
            if steps:
                self.chance.choice(steps)()
                self.now += self.chance.randrange(100)
            elif self.delayed:
                self.now = min(due for due, _ in self.delayed)
            else:
                return self
        raise AssertionError("The work never ends")

    def new_id(self, prefix):
        return f"{prefix}_{next(self._ids)}"

    def fault(self, name):
        strikes = name in self._faults and self._faults_left > 0 and self.chance.random() < 0.03
        self._faults_left -= strikes
        return strikes

    def receive(self, job):
        accepted = self.chance.random() < 0.35
        self.posts.append(Post(job.attempt, job.place[1], self.now, accepted))
        return Outcome(status_code=200) if accepted else Outcome("http_error", status_code=500)

    def observe(self, job, before, event, effects):
        self.transitions.add((type(before), type(event), type(job.state)))
        if job.state is FINISHED and all(isinstance(each, records.AttemptWithdrawn) for each in effects):
            self.dropped.append((job.attempt, len(self.posts)))

    def append(self, record):
        for _ in range(2 if self.fault("written twice") else 1):
            if record.topic == TOPICS.history:
                self.history.append(records.facts.decode(record.value))
            elif record.topic == TOPICS.called_off:
                self.called_off.append(records.called_off.decode(record.value))
            elif record.topic != TOPICS.events:
                self.delayed.append((int(dict(record.headers)[DUE_HEADER]), record.value))

    @property
    def finished(self):
        return [fact for fact in self.history if isinstance(fact, AttemptFinished)]

    def _maybe_change_owner(self):
        if self.fault("rebalance"):  # the same process gets the partition back
            self.owner.assign()
        elif (crashed := self.fault("crash")) or self.fault("takeover"):
            # After a takeover the former owner, perhaps frozen until now, still ends its POSTs and writes late.
            if crashed:
                self.processes.remove(self.owner)
            commit = Checkpoint.read(*self.commit)
            self.owners_lost.update(
                {post.offset for post in self.posts if post.offset >= commit.offset} - set(commit.marked())
            )
            self._choose_owner()

    def _choose_owner(self):
        """A new process, or one that has owned the partition before."""
        self.owner = self.chance.choice([self._process(self), *(each for each in self.processes if not each.is_owner)])
        if self.owner not in self.processes:
            self.processes.append(self.owner)
        self.owner.assign()

    def _outside_steps(self):
        steps = [partial(self._release, each) for each in self.delayed if each[0] <= self.now]
        if len(self.published) < len(_FIRST_ATTEMPTS):
            steps.append(self._publish)
        if self._seller_steps_left and self.history:
            steps.append(self._act_as_seller)
        return steps

    def _release(self, waiting):
        """The scheduler's work."""
        self.delayed.remove(waiting)
        self._enqueue(waiting[1])

    def _publish(self):
        """The fan-out's work."""
        self.published.append(first := _FIRST_ATTEMPTS[len(self.published)])
        self._enqueue(encode(first))

    def _enqueue(self, value):
        self.deliveries += [value] * (2 if self.fault("written twice") else 1)

    def _act_as_seller(self):
        """The API's work."""
        self._seller_steps_left -= 1
        action = self.chance.choice([*[Kind.MANUAL, Kind.REPLAY] * 4, "cancel", "disable", "enable", "enable"])
        if action == "cancel":
            self.called_off.append(CalledOff("rpl_1", 2 * NOON))
        elif action in ("disable", "enable"):
            self._accounts["loja"] = account(replace(_ENDPOINT, enabled=action == "enable"))
        else:
            chosen = self.chance.choice(self.history).delivery
            waiting = max((each.next_attempt_at or 0 for each in self.finished if each.delivery == chosen), default=0)
            self.requested.append(attempt(action, delivery=chosen, id=self.new_id("att"), calls_off=waiting or None))
            self._enqueue(encode(self.requested[-1]))
