"""The layout of the held attempts' index on disk, and their counts in memory.

Each attempt is in one *queue* of its destination. The queue is the attempt's `Priority` if it waits only for the
destination, and otherwise says what else it waits for.

At a parent's endpoint the children take turns. Each attempt has a *round*: the one after its child's last, but none
that has begun. So a child's first attempt waits for two of each other child at most, however many those have.
"""

import math

from msgspec import Struct

from reenvio.dispatcher.destination import Destination, Priority
from reenvio.model.types import Millis

TURN = len(Priority)  # it waits for an earlier event of its charge
PAUSED = TURN + 1  # its event is of a child that is paused or suspended
DEFERRED = PAUSED + 1  # it waits for a time, after a failure of our own
SCHEDULED = DEFERRED + 1  # it is an ordered or large retry, and is not yet due. Only these do not count as backlog
QUEUES = SCHEDULED + 1

# `position` orders a round: by `published_at`, or in the last two queues by due time.
# `at` is the offset of its record, or an earlier one. It is `confirmed` unless only a restore's first reading saw it.
# `child` is empty for a parent's own event. It is null, and `round` is 0, until the target holds a child's.
SCHEMA = f"""
create table held (
    destination integer, queue integer, round integer, position integer, sequence integer, priority integer,
    published_at integer, target integer, accepted_at integer, code text, key blob unique, size integer, at integer,
    confirmed integer, child text
);
create index in_order on held (destination, queue, round, position, sequence);
create index by_age on held (target, accepted_at) where queue < {SCHEDULED};
create index scheduled on held (code) where queue = {SCHEDULED};
create index by_child on held (destination, queue, child, round) where child is not null;
"""
INSERT = f"insert or ignore into held values ({','.join('?' * 15)})"
ROW = "select rowid, destination, queue, round, priority, accepted_at, key, size, at, child from held where"
# Not a parameter: because of the partial indexes, SQLite would plan the query again for each value.
IN_QUEUE = [f"destination = ? and queue = {queue}" for queue in range(QUEUES)]
IN_ORDER = "order by round, position, sequence limit"


class HeldRow(Struct, frozen=True, gc=False):
    id: int
    queues_id: int
    queue: int
    round: int
    priority: int
    accepted_at: Millis
    key: bytes
    size: int
    at: int
    child: str | None


class HeldTarget:
    """The totals of the held attempts for an endpoint, or for a scope's postbacks."""

    __slots__ = ("count", "destinations", "has_children", "id", "is_exact", "name", "oldest_at")

    def __init__(self, id: int, name: str) -> None:
        self.id = id
        self.name = name
        self.count = self.destinations = 0
        self.oldest_at: float = math.inf  # no attempt was accepted before this
        self.is_exact = True  # and one was accepted then
        self.has_children = False  # it has held a child's event


class HeldQueues:
    __slots__ = ("bytes", "counts", "destination", "id", "rounds", "skips_older", "target")

    def __init__(self, id: int, destination: Destination, target: HeldTarget) -> None:
        self.id = id
        self.destination = destination
        self.target = target
        self.counts = [0] * QUEUES
        self.rounds = [0] * QUEUES  # the latest that has begun
        self.skips_older = False
        self.bytes = 0
