"""When to write a snapshot of the directory, and deleting what it has made needless."""

import random
import time

import structlog

from reenvio.directory.changes import REVISION
from reenvio.directory.directory import Directory
from reenvio.directory.snapshots import Snapshots
from reenvio.kafka.connection import Kafka
from reenvio.model.times import DAY, SECOND
from reenvio.runtime.clock import now
from reenvio.runtime.jobs import BackgroundJob

log = structlog.get_logger()

# A snapshot is due when the changes after the last are this large, so that folding them adds little to a start.
FEWEST_BYTES, SHARE_OF_SNAPSHOT = 256 * 1024, 1 / 50
OLDEST_CHANGE = DAY  # or this old, so that replaced secrets and names do not stay
QUIET_FOR = 10 * SECOND  # between two snapshots; it also keeps processes from writing at the same time
# Changes are kept that long after a snapshot holds them, for a process that is behind.
CHANGES_KEPT = 7 * DAY
_TIDY_EVERY = 3600  # seconds


class SnapshotKeeper:
    def __init__(self, kafka: Kafka, directory: Directory) -> None:
        self._kafka = kafka
        self._directory = directory
        self._snapshots = Snapshots(kafka)
        self._tidy_at = 0.0
        interval = random.uniform(1, 3)  # processes look at different times
        self.job = BackgroundJob("snapshots", interval, self._write_or_tidy)

    async def _write_or_tidy(self) -> None:
        if self._is_due() and not await self._snapshots.written_since(now() - QUIET_FOR):
            await self.write(if_due=True)
        elif time.monotonic() > self._tidy_at:
            await self._tidy()
            self._tidy_at = time.monotonic() + _TIDY_EVERY

    async def write(self, *, if_due: bool) -> None:
        """Write a snapshot, unless the latest holds every change or, with `if_due`, none is due. Raises Unavailable."""
        directory = self._directory
        await directory.catch_up()
        if latest := await self._snapshots.latest():
            directory.note_snapshot(latest)
        if directory.revision <= REVISION and (self._is_due() if if_due else directory.unsaved.size):
            manifest = await self._snapshots.write(directory.accounts, directory.offset)
            directory.note_snapshot(manifest)
            await self._tidy()

    def _is_due(self) -> bool:
        unsaved, snapshot = self._directory.unsaved, self._directory.snapshot
        if not unsaved.size or self._directory.revision > REVISION:
            return False
        enough = max(FEWEST_BYTES, snapshot.size * SHARE_OF_SNAPSHOT if snapshot else 0)
        return unsaved.size >= enough or now() - unsaved.since > OLDEST_CHANGE

    async def _tidy(self) -> None:
        latest = await self._snapshots.latest()
        needless = latest and await self._snapshots.needless(latest, now() - CHANGES_KEPT)
        if needless and not await self._kafka.delete_before(needless):
            log.warning("Kafka does not allow Delete on the directory's topics, so their old records stay")
