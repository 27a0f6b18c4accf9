"""Telling the API, `reenvio status` and Prometheus how much the backlog holds."""

import time
from heapq import nlargest

import structlog

from reenvio.dispatcher.backlog.backlog import Backlog
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.write_queue import WriteQueue
from reenvio.model import outgoing
from reenvio.model.records import BacklogSizes, total_size
from reenvio.model.times import SECOND
from reenvio.model.topics import Topics
from reenvio.runtime import metrics
from reenvio.runtime.clock import now

log = structlog.get_logger()

EVERY = 2  # seconds
_REPEAT_AFTER = 60  # seconds; a partition's former owner may have written late
_WARN_EVERY = 600  # seconds, for one account
_MAX_TARGETS = 10_000  # in one record


class SizeReporter:
    def __init__(self, backlog: Backlog, topics: Topics, writes: WriteQueue) -> None:
        self._backlog = backlog
        self._topics = topics
        self._writes = writes
        self._written: dict[int, tuple[BacklogSizes, float]] = {}

    def report(self) -> None:
        totals = []
        for partition, copy in self._backlog.copies.items():
            by_target = copy.held.sizes()
            total = total_size(by_target.values())
            totals.append(total)
            if len(by_target) > _MAX_TARGETS:
                by_target = dict(nlargest(_MAX_TARGETS, by_target.items(), key=lambda item: item[1].count))
            if copy.is_restored:
                self._write(partition, BacklogSizes(total, by_target))
        overall = total_size(totals)
        metrics.BACKLOG.set(overall.count if overall else 0)
        metrics.BACKLOG_AGE.set((now() - overall.oldest_at) / SECOND if overall else 0)
        metrics.RESTORING.set(sum(not copy.is_restored for copy in self._backlog.copies.values()))

    def _write(self, partition: int, sizes: BacklogSizes) -> None:
        last, at = self._written.get(partition, (None, 0.0))
        if sizes != last or time.monotonic() - at > _REPEAT_AFTER:
            self._written[partition] = sizes, time.monotonic()
            self._writes.add([outgoing.backlog_sizes(self._topics, partition, sizes)])


class DiskReporter:
    """A reporter of the accounts whose held work has outgrown the disk."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._warned_at: dict[str, float] = {}

    def report(self) -> None:
        disk, moment = self._disk, time.monotonic()
        metrics.BACKLOG_DISK.set(disk.used)
        metrics.OVER_BUDGET.clear()
        self._warned_at = {account: at for account, at in self._warned_at.items() if moment - at < _WARN_EVERY}
        for account, size in disk.over_budget().items():
            metrics.OVER_BUDGET.labels(account).set(size)
            if account not in self._warned_at:
                self._warned_at[account] = moment
                sizes = {"held_bytes": size, "disk_bytes": int(disk.limit)}
                log.warning("held work has outgrown the disk, and waits in Kafka alone", account=account, **sizes)
