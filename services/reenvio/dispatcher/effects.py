"""Carrying out a transition that ends a job: the changes to the local backlog, and the records that Kafka needs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.backlog import Backlog
from reenvio.dispatcher.backlog.queues import DEFERRED, PAUSED, SCHEDULED, TURN
from reenvio.dispatcher.job import Job, Place
from reenvio.dispatcher.offsets import Progress
from reenvio.dispatcher.outages import NoticeStep, record_of
from reenvio.dispatcher.state import FINISHED, HELD, RELEASED, Effect, Hold, ScheduleRetry
from reenvio.dispatcher.write_queue import WriteQueue
from reenvio.model import outgoing
from reenvio.model.encoding import encode
from reenvio.model.events import Publication
from reenvio.model.mail import Outage
from reenvio.model.records import AttemptFinished, AttemptWithdrawn, CalledOff, Chain
from reenvio.model.times import MINUTE
from reenvio.model.topics import DESTINATION_HEADER, Outgoing, Topics
from reenvio.model.types import Millis

# A larger retry waits in the backlog, where it is written once and the scheduler need not read past it.
LARGEST_DELAYED = 32 * 1024


class Effects:
    def __init__(
        self,
        topics: Topics,
        backlog: Backlog,
        offsets: Progress,
        writes: WriteQueue,
        longest_hold: Millis,
        now: Callable[[], Millis],
    ) -> None:
        self._topics = topics
        self._backlog = backlog
        self._offsets = offsets
        self._writes = writes
        self._longest_hold = longest_hold
        self._now = now

    def carry_out(self, job: Job, effects: Sequence[Effect]) -> None:
        """Apply the effects of a job that is now Held, Finished or Released, and queue their records."""
        steps = [self._apply(job, effect) for effect in effects]
        fact = effects[0] if effects and isinstance(effects[0], AttemptFinished) else None
        if job.state is FINISHED and not fact:
            # It ended because of what this process knows about another attempt, whose fact must reach Kafka first.
            steps.insert(0, None)
        if job.state is FINISHED and job.held_as:
            steps.append(self._tombstone(job, job.held_as))

        # Until Kafka has a failure, a crash would repeat the attempt. So only a success passes its turn on at once.
        keeps_turn = job.turn is not None and not (fact and fact.error is None)
        if job.attempt.charge_code and not keeps_turn and job.state is not HELD:
            self._backlog.pass_turn(job)
        if job.place:
            (self._offsets.release if job.state is RELEASED else self._offsets.claim)(job.place)
        done = job.place if job.state is not RELEASED else None
        if keeps_turn or done or any(steps):  # it keeps the job only if it must, since a job holds a body
            self._writes.add(steps, then=partial(self._after_writing, done, job if keeps_turn else None))

    def notify(self, steps: Sequence[NoticeStep | None]) -> None:
        self._writes.add([record_of(self._topics, step) if step else None for step in steps])

    def forget_expired_chains(self, limit: int) -> None:
        for partition, copy in self._backlog.copies.items():
            for code in copy.chains.remove_expired(self._now(), limit) if copy.is_restored else ():
                self._writes.add([outgoing.tombstone(self._topics, partition, code.encode())])

    def _after_writing(self, done: Place | None, has_turn: Job | None) -> None:
        if done:
            self._offsets.finish(done)
        if has_turn:
            self._backlog.pass_turn(has_turn)

    def _apply(self, job: Job, effect: Effect) -> Outgoing | None:
        """Apply an effect to the local copy, if this process still has the partition, and return its record."""
        topics, partition = self._topics, job.destination.partition
        match effect:
            case AttemptFinished() | AttemptWithdrawn():
                return outgoing.fact(topics, effect)
            case Hold():
                return self._hold(job, effect)
            case ScheduleRetry():
                return self._schedule(partition, effect)
            case Chain():
                if copy := self._backlog.copies.get(partition):
                    copy.save_chain(effect)
                headers = [(DESTINATION_HEADER, job.own_destination.name.encode())]
                return outgoing.chain(topics, partition, effect)._replace(headers=headers)
            case CalledOff() | Publication() | Outage():
                return record_of(topics, effect)
            case _:
                assert_never(effect)

    def _hold(self, job: Job, hold: Hold) -> Outgoing | None:
        """Hold an attempt. Return its record only the first time, so that Kafka gets it once."""
        partition, key = job.destination.partition, job.held_as or keys.attempt_key(job.destination.name, job.attempt)
        if (copy := self._backlog.copies.get(partition)) and hold.wait:
            copy.held.add(job, key, DEFERRED, self._now() + hold.wait)
        elif copy:
            copy.held.add(job, key, PAUSED if hold.for_resume else TURN if hold.for_turn else job.priority)
        return None if job.held_as else outgoing.held(self._topics, partition, key, job.value)

    def _schedule(self, partition: int, retry: ScheduleRetry) -> Outgoing:
        value = encode(retry.attempt)
        would_expire = retry.due + MINUTE > retry.attempt.delivery.accepted_at + self._longest_hold  # if it were held
        if not retry.ordered and (len(value) <= LARGEST_DELAYED or would_expire):
            return outgoing.delayed(self._topics, retry.destination, value, due=retry.due, now=self._now())
        job = Job(partition, retry.destination, value, retry.attempt)
        key = keys.attempt_key(job.destination.name, job.attempt)
        if copy := self._backlog.copies.get(partition):
            copy.held.add(job, key, SCHEDULED, retry.due)
        return outgoing.held(self._topics, partition, key, value, due=retry.due)

    def _tombstone(self, job: Job, key: bytes) -> Outgoing:
        if copy := self._backlog.copies.get(job.destination.partition):
            copy.held.remove(key)  # a copy of the attempt may have been held meanwhile
        return outgoing.tombstone(self._topics, job.destination.partition, key)
