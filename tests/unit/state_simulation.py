"""Dispatchers around one partition, in which a seed chooses the order of every step and the faults between them.

Each has the real core: state machine, limits, local backlog, offsets and write queue. Topics are lists, and `Process`
stands for the code that talks to Kafka and to receivers, cut into the smallest steps that a crash can separate.
tests/faults makes the same checks on real processes and a real broker.
"""

import random
from functools import partial
from itertools import count
from typing import NamedTuple
from unittest import mock

from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Pause
from reenvio.controls.rules import Rules
from reenvio.controls.stopping import subject_of_attempt
from reenvio.dispatcher import destination_state
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.state import FINISHED, Failed, Owned, Revoked, ScheduleRetry
from reenvio.dispatcher.write_queue import WriteQueue
from reenvio.kafka.offsets import Checkpoint
from reenvio.model import records
from reenvio.model.encoding import encode
from reenvio.model.records import Attempt, AttemptFinished, CalledOff, Kind
from reenvio.model.topics import DUE_HEADER
from tests.support.values import NOON, account, attempt, delivery, endpoint
from tests.unit.dispatcher_core import TOPICS, core

PARTITION = TOPICS.deliveries, 0
MAX_ATTEMPTS = 4
FAULTS = ("crash", "rebalance", "takeover", "written twice", "our own failure", "slow restore", "compaction")

# The small caps keep work waiting, in memory and then in the backlog.
PLAIN = endpoint("we_plain", max_attempts=MAX_ATTEMPTS, max_concurrency=2)
ORDERED = endpoint("we_ordered", max_attempts=MAX_ATTEMPTS, max_concurrency=2, ordered=True)
_FIRST_ATTEMPTS = [
    attempt(delivery=delivery(target, id=f"evt_{number}"), charge_code=f"ch_{number % 2}", sequence=number)
    for number in range(5)
    for target in (PLAIN, ORDERED)
]
# Two children use one charge code.
_OF_CHILDREN = [
    replace(each, delivery=replace(each.delivery, child=f"child_{each.sequence % 2}"), charge_code="ch_0")
    for each in _FIRST_ATTEMPTS
]


class Post(NamedTuple):
    attempt: Attempt
    at: int
    accepted: bool
    facts: int  # how many were in `history` by then


class Process:
    def __init__(self, world):
        self.world = world
        self.known, self.writes = KnownDeliveries(), WriteQueue()
        self.core = core(world.accounts, self.writes, self, now=lambda: world.now, known=self.known, rules=world.rules)
        self.posts = {}  # jobs that are Sending or Failed, each with how its POST ends
        self.round = None  # being written
        self.unrestored = None  # the backlog's records that are still to be read
        self.read_called_off = self.position = self.reread_until = 0
        self.waits_for_restore = True

    @property
    def is_owner(self):
        return self.world.owner is self

    @property
    def copy(self):
        return self.core.backlog.copies[0]

    def ended(self, job, effects):
        self.world.observe(job, effects)

    def failed(self, job, failure):
        assert isinstance(failure, OSError), failure

    def assign(self):
        """Queued work is forgotten. POSTs and writes go on."""
        world, generation = self.world, self.world.generation
        self.core.revoke()
        self.core.backlog.assign([0], generation)
        while self.read_called_off < len(world.called_off):
            self.follow_called_off()
        start = Checkpoint.read(*world.commit)
        self.core.offsets.resume([(PARTITION, start)])
        self.position, self.reread_until = start.offset, len(world.deliveries)
        self.waits_for_restore, self.unrestored = not world.fault("slow restore", 0.5), None
        if not self.copy.is_restored:
            self.writes.after_all(partial(self.begin_restoring, generation))

    def begin_restoring(self, generation):
        if generation == self.world.generation:
            self.unrestored = list(self.world.backlog)

    def steps(self):
        """All that it could do next."""
        steps = [partial(self.end_post, job) for job in self.posts]
        if self.round or self.writes.rounds:
            steps += [self.write] * 4
        if self.read_called_off < len(self.world.called_off):
            steps.append(self.follow_called_off)
        return steps + self.owner_steps() if self.is_owner else steps

    def owner_steps(self):
        steps = [self.restore] if self.unrestored is not None else []
        if self.copy.is_restored or not self.waits_for_restore:
            if self.position < len(self.world.deliveries):
                steps.append(self.fetch)
            if self.reread_until is not None and self.position >= self.reread_until:
                steps.append(self.finish_rereading)
        if self.core.limits.has_ready:
            steps.append(self.admit)
        if self.checkpoint() != self.world.commit:
            steps.append(self.commit)
        return steps

    def restore(self):
        for record in self.unrestored[:10]:
            self.copy.restore(record.key, record.value, int(dict(record.headers).get(DUE_HEADER, 0)) or None)
        del self.unrestored[:10]
        if not self.unrestored:
            self.unrestored = None
            self.copy.finish_restoring()

    def finish_rereading(self):
        self.reread_until = None
        self.copy.finish_rereading()

    def fetch(self):
        place, value = (PARTITION, self.position), self.world.deliveries[self.position]
        self.position += 1
        if self.core.offsets.begin(place):
            self.core.submit([Job(0, b"", value, records.attempts.decode(value), place)], self.world.moment)

    def admit(self):
        world = self.world
        for job in self.core.admit(world.moment):
            self.posts[job] = OSError() if world.fault("our own failure") else world.receive(job)

    def end_post(self, job):
        if isinstance(job.state, Failed):
            self.core.advance(job, Owned() if self.is_owner and self.core.is_current(job) else Revoked())
        else:
            self.core.finish([(job, self.posts[job])], self.world.moment)
        if not isinstance(job.state, Failed):
            del self.posts[job]

    def write(self):
        """One record. Those of a round go to several topics, and keep their order only within each."""
        self.round = self.round or self.writes.rounds.popleft()
        if unwritten := self.round.records:
            topic = self.world.chance.choice(unwritten).topic
            self.world.append(unwritten.pop([record.topic for record in unwritten].index(topic)))
        if not unwritten:
            done, self.round = self.round, None
            self.writes.written(done)

    def follow_called_off(self):
        self.known.call_off(self.world.called_off[self.read_called_off])
        self.read_called_off += 1

    def checkpoint(self):
        point = self.core.offsets.checkpoint(PARTITION)
        return point.offset, point.metadata()

    def commit(self):
        self.world.commit = self.checkpoint()

    def run_timers(self):
        self.core.tick()
        self.core.sweep(self.world.moment)


class World:
    """At most `most` of `faults` strike. With `sellers`, people also ask for attempts and change the endpoints.

    With `operator`, events are cancelled and the account is paused. With `children`, the events and those rules are
    of the account's children.
    """

    def __init__(self, seed, faults=(), *, most=12, sellers=False, operator=False, children=False, process=Process):
        self.chance, self.now = random.Random(seed), NOON
        self.deliveries, self.delayed, self.history, self.called_off, self.backlog = [], [], [], [], []
        self.commit, self.generation = (0, ""), 0
        self.published, self.requested, self.posts, self.dropped = [], [], [], []
        self.ended_unsent = {}  # by delivery: how many POSTs had been made when it failed without one
        self.owners_lost, self.published_twice = 0, set()
        self.accounts = {"loja": account(PLAIN, ORDERED)}
        self._change_endpoints(include_children=children)
        self._children, self._first_attempts = children, _OF_CHILDREN if children else _FIRST_ATTEMPTS
        self._most_followers = seed % 3  # so that a charge's later events wait in memory, in the backlog or in both
        self._faults, self._faults_left = faults, most
        self._seller_steps_left = 8 if sellers else 0
        self.rules, self.sent_when_stopped, self._operator_steps_left = Rules(), [], 3 if operator else 0
        self._ids, self._process, self._timers_at = count(1), process, NOON
        self.processes, self.owner = [], None
        self._choose_owner()

    @property
    def moment(self):
        return (self.now - NOON) / 1000

    def run(self):
        with mock.patch.object(destination_state, "MAX_FOLLOWERS", self._most_followers):
            return self._run_until_idle()

    def _run_until_idle(self):
        for _ in range(20_000):
            self._maybe_strike()
            if self.now >= self._timers_at:
                self._timers_at = self.now + 500
                self.owner.run_timers()
            steps = [step for process in self.processes for step in process.steps()] + self._outside_steps()
            if steps:
                self.chance.choice(steps)()
                self.now += self.chance.randrange(100)
            elif self.delayed or self.owner.copy.held.destinations or self.owner.core.limits.queued:
                self._change_endpoints(paused=False)
                self.rules.resume("pau_1")
                self.now += 2000
            else:
                for process in self.processes:
                    process.core.backlog.close()
                return self
        raise AssertionError("The work never ends")

    def fault(self, name, chance=0.015):
        strikes = name in self._faults and self._faults_left > 0 and self.chance.random() < chance
        self._faults_left -= strikes
        return strikes

    def receive(self, job):
        is_paused = any(each.account in (None, job.attempt.delivery.child) for each in self.rules.pauses.values())
        is_held = is_paused and job.attempt.kind is not Kind.MANUAL
        if is_held or self.rules.stop_reason(subject_of_attempt(job.attempt)):
            self.sent_when_stopped.append(job.attempt)
        accepted = self.chance.random() < 0.35
        self.posts.append(Post(job.attempt, self.now, accepted, len(self.history)))
        return Outcome(status_code=200) if accepted else Outcome("http_error", status_code=500)

    def observe(self, job, effects):
        if job.state is FINISHED and not any(isinstance(each, (AttemptFinished, ScheduleRetry)) for each in effects):
            self.dropped.append((job.attempt, len(self.posts)))
        if effects and isinstance(effects[0], AttemptFinished) and not effects[0].user_agent:
            self.ended_unsent.setdefault(job.attempt.delivery, len(self.posts))

    def append(self, record):
        for _ in range(2 if self.fault("written twice") else 1):
            if record.topic == TOPICS.history:
                self.history.append(records.facts.decode(record.value))
            elif record.topic == TOPICS.called_off:
                self.called_off.append(records.called_off.decode(record.value))
            elif record.topic == TOPICS.backlog:
                self.backlog.append(record)
            elif record.topic != TOPICS.events:
                self.delayed.append((int(dict(record.headers)[DUE_HEADER]), record.value))

    @property
    def finished(self):
        return [fact for fact in self.history if isinstance(fact, AttemptFinished)]

    def _maybe_strike(self):
        if self.fault("compaction"):
            latest = {record.key: record for record in self.backlog}
            self.backlog = [record for record in self.backlog if latest[record.key] is record and record.value]
        if self.fault("rebalance"):  # the same process gets the partition back
            self.generation += 1
            self.owner.assign()
        elif (crashed := self.fault("crash")) or self.fault("takeover"):
            # After a takeover the former owner, perhaps frozen until now, still ends its POSTs and writes late.
            if crashed:
                self.processes.remove(self.owner)
                self.owner.core.backlog.close()
            self.owners_lost += 1
            self._choose_owner()

    def _choose_owner(self):
        """A new process, or one that has owned the partition before."""
        self.owner = self.chance.choice([None, *self.processes])
        if self.owner is None:
            self.owner = self._process(self)
            self.processes.append(self.owner)
        self.generation += 2  # so that nobody trusts an earlier copy of the backlog
        self.owner.assign()

    def _outside_steps(self):
        steps = [partial(self._release, each) for each in self.delayed if each[0] <= self.now]
        if len(self.published) < len(_FIRST_ATTEMPTS):
            steps.append(self._publish)
        if self._seller_steps_left and self.history and self.chance.random() < 0.3:
            steps.append(self._act_as_seller)
        if self._operator_steps_left and self.chance.random() < 0.1:
            steps.append(self._act_as_operator)
        return steps

    def _release(self, waiting):
        """The scheduler's work."""
        self.delayed.remove(waiting)
        self.deliveries += [waiting[1]] * (2 if self.fault("written twice", 0.2) else 1)

    def _publish(self):
        """The fan-out's work."""
        self.published.append(first := self._first_attempts[len(self.published)])
        self.deliveries.append(encode(first))
        if self.fault("written twice", 0.2):
            self.deliveries.append(encode(first))
            self.published_twice.add(first.delivery)

    def _change_endpoints(self, **fields):
        self.accounts["loja"] = account(*(replace(each, **fields) for each in self.accounts["loja"].endpoints))

    def _act_as_operator(self):
        self._operator_steps_left -= 1
        number = self.chance.randrange(5)
        child = f"child_{number % 2}" if self._children else None
        wrong = Cancellation("can_1", self.now, "why", child or "loja", event_ids=(f"evt_{number}",))
        pause = Pause("pau_1", self.now, "why", child and "child_0")
        self.rules.add(self.chance.choice([wrong, wrong, pause]), self.rules.revision)

    def _act_as_seller(self):
        """The API's work."""
        self._seller_steps_left -= 1
        changes = [{"enabled": False}, {"enabled": True}, {"enabled": True}, {"paused": True}, {"paused": True}]
        action = self.chance.choice([*[Kind.MANUAL, Kind.REPLAY] * 4, "cancel", *changes])
        if action == "cancel":
            self.called_off.append(CalledOff("rpl_1", 2 * NOON))
        elif isinstance(action, dict):
            self._change_endpoints(**action)
        else:
            chosen = self.chance.choice(self.history).delivery
            waiting = max((each.next_attempt_at or 0 for each in self.finished if each.delivery == chosen), default=0)
            request = attempt(action, delivery=chosen, id=f"att_by_hand_{next(self._ids)}", calls_off=waiting or None)
            self.requested.append(request)
            self.deliveries.append(encode(request))
