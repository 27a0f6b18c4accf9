"""The local copy of one partition's held attempts. They are on disk, and only their counts are in memory.

Each attempt is in one *queue* of its destination. The queue is the attempt's `Priority` if it waits only for the
destination, and otherwise says what else it waits for.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any

from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.sqlite import open_temporary
from reenvio.dispatcher.destination import Destination, Priority
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.state import HELD
from reenvio.model import records
from reenvio.model.records import BacklogSize
from reenvio.model.types import Millis

TURN = len(Priority)  # it waits for an earlier event of its charge
DEFERRED = TURN + 1  # it waits for a time, after a failure of our own
SCHEDULED = TURN + 2  # it is an ordered endpoint's retry, and is not yet due. Only these do not count as backlog
QUEUES = SCHEDULED + 1
# For one scope in one partition. Postbacks to further hosts share one destination, which bounds memory.
MAX_HOSTS = 256
_RECLAIM_AFTER = 10_000  # rows; a file that has held this many is replaced once it is empty

# `position` orders a queue: by `published_at`, or in the last two queues by due time.
_SCHEMA = f"""
create table held (
    destination integer, queue integer, position integer, sequence integer, priority integer, published_at integer,
    target integer, accepted_at integer, code text, key blob unique, value blob
);
create index in_order on held (destination, queue, position, sequence);
create index by_age on held (target, accepted_at) where queue < {SCHEDULED};
create index scheduled on held (code) where queue = {SCHEDULED};
"""
_ROW = "select rowid, destination, queue, priority, accepted_at from held where"
_ATTEMPT = "select rowid, destination, queue, key, value from held where"
# Not a parameter: because of the partial indexes, SQLite would plan the query again for each value.
_IN_QUEUE = [f"destination = ? and queue = {queue}" for queue in range(QUEUES)]
_IN_ORDER = "order by position, sequence limit"


class _Target:
    """An endpoint, or a scope's postbacks."""

    __slots__ = ("count", "destinations", "id", "is_exact", "name", "oldest_at")

    def __init__(self, id: int, name: str) -> None:
        self.id = id
        self.name = name
        self.count = self.destinations = 0
        self.oldest_at: float = math.inf  # no attempt was accepted before this
        self.is_exact = True  # and one was accepted then


class _Queues:
    __slots__ = ("counts", "destination", "id", "target")

    def __init__(self, id: int, destination: Destination, target: _Target) -> None:
        self.id = id
        self.destination = destination
        self.target = target
        self.counts = [0] * QUEUES


class HeldAttempts:
    def __init__(self, on_ready: Callable[[Destination], None]) -> None:
        """`on_ready` is told when a destination gets an attempt that may be taken."""
        self._on_ready = on_ready
        self._database = open_temporary(_SCHEMA)
        self._added = 0
        self._ids = count()
        self._queues: dict[Destination, _Queues] = {}
        self._queues_by_id: dict[int, _Queues] = {}
        self._targets: dict[str, _Target] = {}
        self._first_due: dict[_Queues, Millis] = {}  # nothing there is due before this

    @property
    def destinations(self) -> Iterable[Destination]:
        return self._queues

    @property
    def targets(self) -> Iterable[str]:
        """Each as its `target_key`."""
        return self._targets

    def counts(self, destination: Destination) -> list[int] | None:
        """By queue, or None if it has nothing here."""
        queues = self._queues.get(destination)
        return queues.counts if queues else None

    def add(self, job: Job, key: bytes, queue: int, due: Millis | None = None) -> None:
        """Nothing changes if the key is here already."""
        attempt, to, queues = job.attempt, job.attempt.delivery, self._queues_of(job)
        row = (
            queues.id, int(queue), due or to.published_at, attempt.sequence, int(job.priority), to.published_at,
            queues.target.id, to.accepted_at, to.code, key, job.value,
        )  # fmt: skip
        if self._database.execute("insert or ignore into held values (?,?,?,?,?,?,?,?,?,?,?)", row).rowcount:
            self._added += 1
            self._count_in(queues, queue, to.accepted_at)
            if due:
                self._first_due[queues] = min(self._first_due.get(queues, due), due)
        elif not any(queues.counts):
            self._forget(queues)

    def remove(self, key: bytes) -> None:
        if self._queues and (row := self._one(f"{_ROW} key = ?", key)):
            self._delete(*row[:3])

    def take(self, destination: Destination, queue: int) -> Job:
        """Remove the oldest of a queue, which must not be empty. Kafka keeps it until its tombstone is written."""
        return self._take(self._one(f"{_ATTEMPT} {_IN_QUEUE[queue]} {_IN_ORDER} 1", self._queues[destination].id))

    def take_by_key(self, key: bytes) -> Job:
        return self._take(self._one(f"{_ATTEMPT} key = ?", key))

    def between(self, low: bytes, high: bytes, limit: int) -> list[tuple[bytes, bytes]]:
        """The first keys in that range, with their values."""
        return self._all("select key, value from held where key > ? and key < ? order by key limit ?", low, high, limit)

    def take_accepted_before(self, moment: Millis, limit: int) -> Iterator[Job]:
        for target in [each for each in self._targets.values() if each.count and each.oldest_at < moment]:
            where = f"target = ? and queue < {SCHEDULED} and accepted_at < ? limit 1"
            while limit and (row := self._one(f"{_ATTEMPT} {where}", target.id, moment)):
                limit -= 1
                yield self._take(row)

    def head(self, destination: Destination, queue: int) -> tuple[Millis, int]:
        """The position of the oldest of a queue, which must not be empty."""
        sql = f"select position, sequence from held where {_IN_QUEUE[queue]} {_IN_ORDER} 1"
        return self._one(sql, self._queues[destination].id)  # type: ignore[no-any-return]

    def has_keys_between(self, low: bytes, high: bytes) -> bool:
        return self._one("select 1 from held where key > ? and key < ? limit 1", low, high) is not None

    def give_turn(self, charge_prefix: bytes) -> None:
        """Make an attempt of the charge's first event ready, if one is waiting for its turn.

        A replay's attempt may wait beside a scheduled retry of the same event, and must not wait for that.
        """
        in_range = "key > ? and key < ?"
        if first := self._one(f"select key from held where {in_range} order by key limit 1", *_range(charge_prefix)):
            sql = f"{_ROW} {in_range} and +queue = {TURN} order by position limit 1"
            if row := self._one(sql, *_range(keys.event_prefix_in(first[0]))):
                self._make_ready(*row)

    def scheduled_codes(self) -> list[str]:
        return [code for [code] in self._database.execute(f"select code from held where queue = {SCHEDULED}")]

    def make_due(self, code: str) -> None:
        """Make a delivery's scheduled retry ready now."""
        if self._first_due:
            for row in self._all(f"{_ROW} code = ? and queue = {SCHEDULED}", code):
                self._make_ready(*row)

    def release_due(self, now: Millis, limit: int) -> None:
        """Make about `limit` of the attempts whose time has come ready, equally many for each destination."""
        due = [queues for queues, first in self._first_due.items() if first <= now]
        for queues in due:
            for queue in (DEFERRED, SCHEDULED):
                sql = f"{_ROW} {_IN_QUEUE[queue]} and position <= ? {_IN_ORDER} ?"
                for row in self._all(sql, queues.id, now, 1 + limit // len(due)):
                    self._make_ready(*row)
            del self._first_due[queues]
            if left := [self.head(queues.destination, each) for each in (DEFERRED, SCHEDULED) if queues.counts[each]]:
                self._first_due[queues] = min(left)[0]

    def sizes(self) -> dict[str, BacklogSize]:
        """By `target_key`."""
        counted = [target for target in self._targets.values() if target.count]
        for target in counted:
            if not target.is_exact:
                sql = f"select min(accepted_at) from held where target = ? and queue < {SCHEDULED}"
                [target.oldest_at], target.is_exact = self._one(sql, target.id), True
        return {target.name: BacklogSize(target.count, int(target.oldest_at)) for target in counted}

    def close(self) -> None:
        self._database.close()

    def _queues_of(self, job: Job) -> _Queues:
        destination, to = job.destination, job.attempt.delivery
        if queues := self._queues.get(destination):
            return queues
        name = records.target_key(to.account, to.mode, to.endpoint_id)
        target = self._targets.get(name) or self._targets.setdefault(name, _Target(next(self._ids), name))
        if target.destinations >= MAX_HOSTS:
            destination = destination._replace(name=f"{name}/*")
        if not (queues := self._queues.get(destination)):
            queues = self._queues[destination] = _Queues(next(self._ids), destination, target)
            self._queues_by_id[queues.id] = queues
            target.destinations += 1
        return queues

    def _take(self, row: tuple[int, int, int, bytes, bytes]) -> Job:
        rowid, queues_id, queue, key, value = row
        destination = self._queues_by_id[queues_id].destination
        self._delete(rowid, queues_id, queue)
        job = Job(destination.partition, keys.destination_in(key), value, records.attempts.decode(value))
        job.destination, job.held_as, job.state = destination, key, HELD
        return job

    def _delete(self, rowid: int, queues_id: int, queue: int) -> None:
        self._database.execute("delete from held where rowid = ?", (rowid,))
        queues = self._queues_by_id[queues_id]
        self._count_out(queues, queue)
        if not any(queues.counts):
            self._forget(queues)

    def _make_ready(self, rowid: int, queues_id: int, queue: int, priority: int, accepted_at: Millis) -> None:
        self._database.execute("update held set queue = priority, position = published_at where rowid = ?", (rowid,))
        queues = self._queues_by_id[queues_id]
        self._count_out(queues, queue)
        self._count_in(queues, priority, accepted_at)

    def _count_in(self, queues: _Queues, queue: int, accepted_at: Millis) -> None:
        queues.counts[queue] += 1
        if queue < SCHEDULED:
            queues.target.count += 1
            queues.target.oldest_at = min(queues.target.oldest_at, accepted_at)
        if queue <= TURN and queues.counts[queue] == 1:
            self._on_ready(queues.destination)

    @staticmethod
    def _count_out(queues: _Queues, queue: int) -> None:
        queues.counts[queue] -= 1
        if queue < SCHEDULED:
            queues.target.count -= 1
            queues.target.is_exact = False

    def _forget(self, queues: _Queues) -> None:
        del self._queues[queues.destination], self._queues_by_id[queues.id]
        self._first_due.pop(queues, None)
        queues.target.destinations -= 1
        if not queues.target.destinations:
            del self._targets[queues.target.name]
        if not self._queues and self._added > _RECLAIM_AFTER:
            self._database.close()
            self._database, self._added = open_temporary(_SCHEMA), 0

    def _one(self, sql: str, *values: object) -> Any:
        return self._database.execute(sql, values).fetchone()

    def _all(self, sql: str, *values: object) -> list[Any]:
        return self._database.execute(sql, values).fetchall()


def _range(prefix: bytes) -> tuple[bytes, bytes]:
    return prefix, prefix + b"\xff"
