"""The local copy of one partition's held attempts. Their index is on disk, and only their counts are in memory.

An attempt whose body is only in Kafka cannot be taken at once. It and the next ones are then *wanted*, until
`loading.py` has supplied them.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count

from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.bodies import Bodies
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.backlog.queues import (
    DEFERRED,
    IN_ORDER,
    IN_QUEUE,
    INSERT,
    PAUSED,
    ROW,
    SCHEDULED,
    SCHEMA,
    TURN,
    HeldQueues,
    HeldRow,
    HeldTarget,
)
from reenvio.dispatcher.destination import Destination
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.state import HELD
from reenvio.model import records
from reenvio.model.ordering import Turn, first_of
from reenvio.model.records import BacklogSize
from reenvio.model.types import Millis

# For one scope in one partition. Postbacks to further hosts share one destination, which bounds memory.
MAX_HOSTS = 256
_WANTED_ROWS = 250  # in one read from Kafka

_FIRST_AND_LAST = """
select sequence, published_at, (select sequence from held where key > ? and key < ? order by key desc limit 1)
from held where key > ? and key < ? order by key limit 1
"""


Waiter = Destination | bytes  # or a prefix of keys, for work that does not go by a destination's queues


class HeldAttempts:
    def __init__(self, disk: Disk, on_ready: Callable[[Destination], None], on_wanted: Callable[[], None]) -> None:
        """Call `on_ready` when a destination gets an attempt that may be taken, and `on_wanted` when `wanted` grows."""
        self.wanted: dict[Waiter, dict[bytes, int]] = {}  # keys and their offsets; the longest waiter is first
        self._on_ready = on_ready
        self._on_wanted = on_wanted
        self._disk = disk
        self._database = disk.open(SCHEMA)
        self._bodies = Bodies(disk)
        self._reached = 0  # no record that is still to be written will have a lower offset
        self._taken: set[bytes] = set()  # keys in progress that have no row, so their removal needs no query
        self._ids = count()
        self._queues: dict[Destination, HeldQueues] = {}
        self._queues_by_id: dict[int, HeldQueues] = {}
        self.counts: dict[Destination, list[int]] = {}  # of attempts in each queue, if the destination has any
        self._targets: dict[str, HeldTarget] = {}
        self._first_due: dict[HeldQueues, Millis] = {}  # nothing there is due before this
        self._paused: set[tuple[Destination, str]] = set()  # the children that may have attempts in PAUSED

    @property
    def destinations(self) -> Iterable[Destination]:
        return self._queues

    @property
    def targets(self) -> Iterable[str]:
        """Return the `target_key` of each target that has held attempts."""
        return self._targets

    def has_children(self, target: str) -> bool:
        return self._targets[target].has_children

    def add(self, job: Job, key: bytes, queue: int, due: Millis | None = None, *, confirmed: bool = True) -> None:
        """Add an attempt, unless its key is here already. If Kafka does not have it yet, `note_written` must follow."""
        attempt, to, queues, size = job.attempt, job.attempt.delivery, self._queues_of(job), len(job.value)
        at = job.held_at if job.held_as else self._reached
        self._taken.discard(key)
        if job.held_as is None:
            self._bodies.unwritten[key] = job.value
        if child := to.child:
            queues.target.has_children = True
            if queue == PAUSED:
                self._paused.add((queues.destination, child))
        elif queues.target.has_children:
            child = ""
        row = (
            queues.id, int(queue), 0 if child is None else self._next_round(queues, queue, child),
            due or to.published_at, attempt.sequence, int(job.priority), to.published_at,
            queues.target.id, to.accepted_at, to.code, key, size, at, int(confirmed), child,
        )  # fmt: skip
        if rowid := self._database.change(INSERT, row):
            self._count_bytes(queues, size)
            self._bodies.keep(rowid, to.account, job.value)
            self._count_in(queues, queue, to.accepted_at)
            if due:
                self._first_due[queues] = min(self._first_due.get(queues, due), due)
        elif not any(queues.counts):
            self._forget(queues)

    def note_written(self, key: bytes, offset: int) -> None:
        """Note that Kafka has an attempt, so that its body can leave memory."""
        self._reached = max(self._reached, offset)
        self._bodies.unwritten.pop(key, None)
        self.confirm(key, offset)

    def confirm(self, key: bytes, offset: int) -> None:
        self._database.change("update held set at = max(at, ?), confirmed = 1 where key = ?", (offset, key))

    def first_unconfirmed(self) -> int | None:
        """Return the lowest offset of an unconfirmed attempt, or None."""
        return self._database.one("select min(at) from held where not confirmed")[0]  # type: ignore[no-any-return]

    def drop_unconfirmed(self, at_once: int) -> Iterator[None]:
        """Remove the unconfirmed attempts, yielding after each batch of `at_once`."""
        after = 0
        while rows := self._all("rowid > ? and not confirmed order by rowid limit ?", after, at_once):
            after = rows[-1].id
            for row in rows:
                if row.key not in self._bodies.unwritten:
                    self._delete(row)
            yield

    def remove(self, key: bytes) -> None:
        if key in self._taken:
            self._taken.remove(key)
        elif self._queues and (row := self._one("key = ?", key)):
            self._delete(row)

    def take(self, destination: Destination, queue: int) -> Job | None:
        """Remove the oldest of a queue, which must not be empty. Kafka keeps it until its tombstone is written.

        Return None if its body is wanted.
        """
        queues, where = self._queues[destination], IN_QUEUE[queue]
        row = self._one(f"{where} {IN_ORDER} 1", queues_id := queues.id)
        assert row
        if queues.target.has_children and row.child is None:  # those that have no round get every other turn
            queues.skips_older = not queues.skips_older
            if queues.skips_older and (later := self._one(f"{where} and round > 0 {IN_ORDER} 1", queues_id)):
                row, where = later, f"{where} and round > 0"
        queues.rounds[queue] = max(queues.rounds[queue], row.round)
        if value := self._bodies.get(row.id, row.key):
            return self._take(row, value)
        rows = self._all(f"{where} {IN_ORDER} ?", queues_id, _WANTED_ROWS)
        if queues.counts[TURN]:  # these become ready one by one, and would each need a read
            charge = keys.charge_prefix_in(row.key)
            rows += self._all("key > ? and key < ? order by key limit ?", *_range(charge), _WANTED_ROWS // 4)
            rows += self._all(f"{IN_QUEUE[TURN]} {IN_ORDER} ?", queues_id, _WANTED_ROWS)
        self._disk.loaded.readers.add(destination)
        self._want(destination, rows)
        return None

    def take_by_key(self, key: bytes, value: bytes) -> Job:
        row = self._one("key = ?", key)
        assert row
        return self._take(row, value)

    def between(self, low: bytes, high: bytes, limit: int) -> list[tuple[bytes, bytes]] | None:
        """Return some of the first keys in that range with their values, or None if the first one's is wanted."""
        found: list[tuple[bytes, bytes]] = []
        where = "key > ? and key < ? order by key limit ?"
        for row in self._all(where, low, high, limit):
            if (value := self._bodies.get(row.id, row.key)) is None:
                self._want(high, self._all(where, low, high, _WANTED_ROWS))
                return found or None
            found.append((row.key, value))
        return found

    def take_accepted_before(self, moment: Millis, limit: int) -> Iterator[Job]:
        for target in [each for each in self._targets.values() if each.count and each.oldest_at < moment]:
            where = f"target = ? and queue < {SCHEDULED} and accepted_at < ? limit ?"
            while limit and (row := self._one(where, target.id, moment, 1)):
                if (value := self._bodies.get(row.id, row.key)) is None:
                    self._want(keys.target_prefix(target.name), self._all(where, target.id, moment, _WANTED_ROWS))
                    break
                limit -= 1
                yield self._take(row, value)

    def supply(self, waiter: Waiter, values: Mapping[bytes, bytes]) -> None:
        """Take what Kafka has of the keys that `waiter` wanted. The others have a tombstone."""
        for key, offset in self.wanted.pop(waiter).items():
            if (row := self._one("key = ?", key)) and key in values:
                self._disk.loaded.add(key, values[key])
            elif row and row.at == offset and key not in self._bodies.unwritten:
                self._delete(row)
                self.give_turn(keys.charge_prefix_in(key))
        if isinstance(waiter, Destination):
            self._on_ready(waiter)

    def head(self, destination: Destination, queue: int) -> tuple[Millis, int]:
        """Return the position of the oldest attempt in a queue, which must not be empty."""
        sql = f"select position, sequence from held where {IN_QUEUE[queue]} {IN_ORDER} 1"
        return self._database.one(sql, self._queues[destination].id)  # type: ignore[no-any-return]

    def first_turns(self, charge_prefix: bytes) -> list[Turn]:
        """Return the charge's first held event of each input partition. Nearly always it has only one."""
        turns, (low, high) = [], _range(charge_prefix)
        while row := self._database.one(_FIRST_AND_LAST, low, high, low, high):
            turns.append(turn := Turn(row[0], row[1]))
            if row[2] <= turn.last_of_input:
                break
            _, low = _range(keys.event_prefix(charge_prefix, turn.last_of_input))
        return turns

    def give_turn(self, charge_prefix: bytes) -> None:
        if turns := self.first_turns(charge_prefix):
            self.give_turn_to(charge_prefix, first_of(turns) if len(turns) > 1 else turns[0])

    def give_turn_to(self, charge_prefix: bytes, event: Turn) -> None:
        """Make an attempt of the event ready, if one is waiting for its turn.

        A replay's attempt may wait beside a scheduled retry of the same event, and must not wait for that.
        """
        where = f"key > ? and key < ? and +queue = {TURN} order by position limit 1"
        if row := self._one(where, *_range(keys.event_prefix(charge_prefix, event.sequence))):
            self._make_ready(row, is_next=True)

    def scheduled_codes(self) -> list[str]:
        return [code for [code] in self._database.all(f"select code from held where queue = {SCHEDULED}")]

    def make_due(self, code: str) -> None:
        if self._first_due:
            for row in self._all(f"code = ? and queue = {SCHEDULED}", code):
                self._make_ready(row)

    def release_due(self, now: Millis, limit: int) -> None:
        """Make about `limit` of the attempts whose time has come ready, equally many for each destination."""
        due = [queues for queues, first in self._first_due.items() if first <= now]
        for queues in due:
            for queue in (DEFERRED, SCHEDULED):
                where = f"{IN_QUEUE[queue]} and round = 0 and position <= ? {IN_ORDER} ?"
                for row in self._all(where, queues.id, now, 1 + limit // len(due)):
                    self._make_ready(row)
            del self._first_due[queues]
            if left := [self.head(queues.destination, each) for each in (DEFERRED, SCHEDULED) if queues.counts[each]]:
                self._first_due[queues] = min(left)[0]

    def resume(self, is_paused: Callable[[str], bool], limit: int) -> None:
        """Make about `limit` attempts of children that are no longer paused ready, equally many for each."""
        resumed = [each for each in self._paused if each[0] not in self._queues or not is_paused(each[1])]
        for destination, child in resumed[:limit]:
            most, queues = 1 + limit // len(resumed), self._queues.get(destination)
            where = f"{IN_QUEUE[PAUSED]} and child = ? order by round limit ?"
            rows = self._all(where, queues.id, child, most) if queues else []
            for row in rows:
                self._make_ready(row)
            if len(rows) < most:
                self._paused.remove((destination, child))

    def sizes(self) -> dict[str, BacklogSize]:
        """Return the size of each target's backlog, by `target_key`."""
        counted = [target for target in self._targets.values() if target.count]
        for target in counted:
            if not target.is_exact:
                sql = f"select min(accepted_at) from held where target = ? and queue < {SCHEDULED}"
                [target.oldest_at], target.is_exact = self._database.one(sql, target.id), True
        return {target.name: BacklogSize(target.count, int(target.oldest_at)) for target in counted}

    def close(self) -> None:
        for queues in self._queues.values():
            self._count_bytes(queues, -queues.bytes)
        self._disk.loaded.readers.difference_update(self._queues)
        self._bodies.close()
        self._disk.close(self._database)

    def _queues_of(self, job: Job) -> HeldQueues:
        destination, to = job.destination, job.attempt.delivery
        if queues := self._queues.get(destination):
            return queues
        name = records.target_key(to.scope, to.target)
        target = self._targets.get(name) or self._targets.setdefault(name, HeldTarget(next(self._ids), name))
        if target.destinations >= MAX_HOSTS:
            destination = Destination(destination.partition, destination.account, f"{name}/*")
        if not (queues := self._queues.get(destination)):
            queues = self._queues[destination] = HeldQueues(next(self._ids), destination, target)
            self._queues_by_id[queues.id], self.counts[destination] = queues, queues.counts
            target.destinations += 1
        return queues

    def _want(self, waiter: Waiter, rows: Iterable[HeldRow]) -> None:
        """Ask for the first bodies that are missing, as many as make one read."""
        if waiter in self.wanted:
            return
        offsets, size, share = self.wanted.setdefault(waiter, {}), 0, self._disk.loaded.share
        for row in rows:
            if size <= share and not self._bodies.has(row.id, row.key):
                offsets[row.key] = row.at
                size += row.size
        self._on_wanted()

    def _take(self, row: HeldRow, value: bytes) -> Job:
        destination = self._queues_by_id[row.queues_id].destination
        self._delete(row)
        self._taken.add(row.key)
        job = Job(destination.partition, keys.destination_in(row.key), value, records.attempts.decode(value))
        job.destination, job.held_as, job.held_at, job.state = destination, row.key, row.at, HELD
        return job

    def _delete(self, row: HeldRow) -> None:
        self._database.change("delete from held where rowid = ?", (row.id,))
        self._bodies.remove(row.id, row.key, row.size)
        queues = self._queues_by_id[row.queues_id]
        self._count_bytes(queues, -row.size)
        self._count_out(queues, row.queue)
        if not any(queues.counts):
            self._forget(queues)

    def _next_round(self, queues: HeldQueues, queue: int, child: str) -> int:
        if queue > PAUSED:  # these go by time
            return 0
        [last] = self._database.one(
            f"select max(round) from held where {IN_QUEUE[queue]} and child = ?", queues.id, child
        )
        return max(last or 0, queues.rounds[queue]) + 1

    def _make_ready(self, row: HeldRow, *, is_next: bool = False) -> None:
        """Move an attempt to the queue of its priority. If it `is_next`, it goes ahead of its child's others."""
        queues, round = self._queues_by_id[row.queues_id], 0
        if row.child is not None:
            round = queues.rounds[row.priority] + 1 if is_next else self._next_round(queues, row.priority, row.child)
        sql = "update held set queue = priority, round = ?, position = published_at where rowid = ?"
        self._database.change(sql, (round, row.id))
        self._count_out(queues, row.queue)
        self._count_in(queues, row.priority, row.accepted_at)

    def _count_bytes(self, queues: HeldQueues, size: int) -> None:
        queues.bytes += size
        self._disk.count(queues.destination.account, size)

    def _count_in(self, queues: HeldQueues, queue: int, accepted_at: Millis) -> None:
        queues.counts[queue] += 1
        if queue < SCHEDULED:
            queues.target.count += 1
            queues.target.oldest_at = min(queues.target.oldest_at, accepted_at)
        if queue <= TURN and queues.counts[queue] == 1:
            self._on_ready(queues.destination)

    @staticmethod
    def _count_out(queues: HeldQueues, queue: int) -> None:
        queues.counts[queue] -= 1
        if queue < SCHEDULED:
            queues.target.count -= 1
            queues.target.is_exact = False

    def _forget(self, queues: HeldQueues) -> None:
        del self._queues[queues.destination], self._queues_by_id[queues.id], self.counts[queues.destination]
        self._first_due.pop(queues, None)
        self._disk.loaded.readers.discard(queues.destination)
        queues.target.destinations -= 1
        if not queues.target.destinations:
            del self._targets[queues.target.name]

    def _one(self, where: str, *values: object) -> HeldRow | None:
        row = self._database.one(f"{ROW} {where}", *values)
        return HeldRow(*row) if row else None

    def _all(self, where: str, *values: object) -> list[HeldRow]:
        return [HeldRow(*row) for row in self._database.all(f"{ROW} {where}", *values)]


def _range(prefix: bytes) -> tuple[bytes, bytes]:
    return prefix, prefix + b"\xff"
