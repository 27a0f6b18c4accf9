"""The backlog of all the partitions that this process has: what may be taken next, and whose turn it is."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from reenvio.controls.rules import Rules
from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.copy import LocalCopy
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.backlog.queues import TURN
from reenvio.dispatcher.destination import Destination, Priority
from reenvio.dispatcher.job import Job
from reenvio.model.ordering import first_of
from reenvio.model.records import Attempt, Chain
from reenvio.model.topics import Outgoing
from reenvio.model.types import Millis

NOTHING = (0,) * len(Priority)


class Backlog:
    def __init__(self, disk: Disk) -> None:
        self.disk = disk
        self.copies: dict[int, LocalCopy] = {}  # by partition
        self.on_ready: Callable[[Destination], None] = lambda _: None  # it has held work that may be taken
        self.on_wanted: Callable[[], None] = lambda: None  # bodies must be read from Kafka
        self.on_turn_end: Callable[[Job], None] = lambda _: None  # its charge has no attempt in progress any more
        self.partition_count = 1  # of all the dispatchers
        self._generation: int | None = None
        # The charges of ordered endpoints that have an attempt in progress, each with that attempt's partition.
        self._turns: set[tuple[int, bytes]] = set()

    def assign(self, partitions: Collection[int], generation: int, partition_count: int = 1) -> None:
        """Begin an assignment. A copy is kept only if no other process can have changed its partition meanwhile."""
        follows = (self._generation, self.partition_count) == (generation - 1, partition_count)
        self._generation, self.partition_count = generation, partition_count
        for partition, copy in list(self.copies.items()):
            if not (follows and copy.is_restored and partition in partitions):
                self.copies.pop(partition).close()
        for partition in partitions:
            if partition not in self.copies:
                self.copies[partition] = LocalCopy(partition, self.disk, self.on_ready, self.on_wanted)
            self.copies[partition].begin_assignment()

    def has(self, copy: LocalCopy) -> bool:
        return self.copies.get(copy.partition) is copy

    def has_work(self, now: Millis) -> bool:
        """Tell whether a copy is being restored, holds an attempt or has an expired chain."""
        return any(
            not copy.is_restored or copy.held.destinations or copy.chains.may_have_expired(now)
            for copy in self.copies.values()
        )

    def note_written(self, partition: int, offset: int, written: Iterable[Outgoing]) -> None:
        """Note that Kafka has these records in a partition of the backlog, one after another from `offset`."""
        if copy := self.copies.get(partition):
            for at, (_, key, value, _, _) in enumerate(written, offset):
                if key and value and keys.is_attempt_key(key):
                    copy.held.note_written(key, at)

    def is_loading(self, destination: Destination) -> bool:
        """Tell whether a destination's next held attempt is being read from Kafka. `on_ready` is called afterwards."""
        copy = self.copies.get(destination.partition)
        return copy is not None and destination in copy.held.wanted

    def chain_of(self, job: Job) -> Chain | None:
        copy = self.copies.get(job.destination.partition)
        return copy.chains.get(job.attempt.delivery.code) if copy else None

    def ready(self, destination: Destination, ordered: bool) -> Sequence[int]:
        """Count the attempts that may be taken, by priority. If the endpoint is not ordered, none waits its turn."""
        copy = self.copies.get(destination.partition)
        if not (copy and copy.is_restored and (counts := copy.held.counts.get(destination))):
            return NOTHING
        ready = counts[:TURN]
        ready[Priority.FRESH] += 0 if ordered else counts[TURN]
        return ready

    def holds_any(self, destination: Destination) -> bool:
        copy = self.copies.get(destination.partition)
        return copy is not None and destination in copy.held.counts

    def oldest_is_retry(self, destination: Destination) -> bool:
        """Tell whether first attempts and retries are both ready, and the oldest of them is a retry."""
        held = self.copies[destination.partition].held
        counts = held.counts.get(destination)
        if not (counts and counts[Priority.FRESH] and counts[Priority.RETRY]):
            return False
        return held.head(destination, Priority.RETRY) < held.head(destination, Priority.FRESH)

    def take(self, destination: Destination, priority: Priority, *, ordered: bool) -> Job | None:
        """Remove the next held attempt. Return None if its body must be loaded first; see `is_loading`."""
        copy = self.copies[destination.partition]
        counts = copy.held.counts.get(destination)
        was_ordered = priority is Priority.FRESH and not ordered and counts and counts[TURN]
        if job := copy.held.take(destination, TURN if was_ordered else priority):
            job.copy = copy
        return job

    def take_accepted_before(self, moment: Millis, limit: int) -> Iterator[Job]:
        """Remove and yield up to `limit` attempts, in all partitions together, that were accepted before `moment`."""
        for copy in self.copies.values():
            for job in copy.held.take_accepted_before(moment, limit if copy.is_restored else 0):
                limit -= 1
                job.copy = copy
                yield job

    def note_rules(self, rules: Rules) -> None:
        for copy in self.copies.values():
            if copy.is_restored:
                copy.rechecks.begin(rules)

    def take_stopped(self, is_stopped: Callable[[Attempt], object], limit: int) -> Iterator[Job]:
        """Check about `limit` attempts, in all partitions together, and remove and yield the stopped ones."""
        copies = [copy for copy in self.copies.values() if copy.rechecks.are_pending]
        for copy in copies:
            for job in copy.rechecks.take(is_stopped, 1 + limit // len(copies)):
                job.copy = copy
                yield job

    def knows_order(self, partition: int) -> bool:
        return partition in self.copies and self.copies[partition].knows_order

    def is_turn_taken(self, job: Job) -> bool:
        """Tell whether another attempt of the job's charge is in progress. `on_turn_end` is called when it ends."""
        return (job.destination.partition, keys.charge_prefix(job.destination.name, job.attempt)) in self._turns

    def has_turn(self, job: Job) -> bool:
        """Tell whether no other attempt of the job's charge is in progress, and no earlier event of it is held."""
        held, own = self.copies[job.destination.partition].held, job.attempt.turn
        charge = keys.charge_prefix(job.destination.name, job.attempt)
        if (job.destination.partition, charge) in self._turns:
            return False
        if job.destination not in held.counts or not (others := held.first_turns(charge)):
            return True
        if len(others) == 1 and others[0].input == own.input:  # as nearly always
            return own.sequence <= others[0].sequence
        first = first_of([own, *others])
        if first.input != own.input:  # the job's arrival may have changed which partition is next
            held.give_turn_to(charge, first)
        return first.sequence == own.sequence

    def begin_turn(self, job: Job) -> None:
        job.turn = keys.charge_prefix(job.destination.name, job.attempt)
        self._turns.add((job.destination.partition, job.turn))

    def pass_turn(self, job: Job) -> None:
        """Let the first held attempt of the job's charge go, now that the job has ended, sent or not."""
        if job.turn:
            self._turns.remove((job.destination.partition, job.turn))
            self.on_turn_end(job)
        copy = self.copies.get(job.destination.partition)
        if copy and (counts := copy.held.counts.get(job.destination)) and counts[TURN] and job.attempt.charge_code:
            copy.held.give_turn(keys.charge_prefix(job.destination.name, job.attempt))

    def close(self) -> None:
        while self.copies:
            self.copies.popitem()[1].close()
