"""How much the backlog holds, as the dispatchers last reported it. It needs only Kafka."""

from contextlib import aclosing, suppress

from reenvio.kafka.connection import Kafka, Offsets
from reenvio.model import records
from reenvio.model.errors import Unavailable
from reenvio.model.records import BacklogSize, BacklogSizes, total_size
from reenvio.model.types import Scope, Target
from reenvio.runtime.jobs import BackgroundJob

REFRESH_EVERY = 2  # seconds


class ReportedBacklog:
    def __init__(self, kafka: Kafka) -> None:
        self.job = BackgroundJob("backlog sizes", REFRESH_EVERY, self.refresh)
        self._kafka = kafka
        self._ends: Offsets = {}
        self._by_partition: dict[int, BacklogSizes] = {}

    @property
    def total(self) -> BacklogSize | None:
        return total_size(sizes.total for sizes in self._by_partition.values())

    def of(self, scope: Scope, target: Target) -> BacklogSize | None:
        return self._of_target(records.target_key(scope, target))

    def largest(self, count: int) -> dict[str, BacklogSize]:
        """Return the largest backlogs by `target_key`, largest first."""
        targets = {target for sizes in self._by_partition.values() for target in sizes.by_target}
        sized = [(target, size) for target in sorted(targets) if (size := self._of_target(target))]
        return dict(sorted(sized, key=lambda item: -item[1].count)[:count])

    async def refresh(self) -> None:
        """Read each partition's latest report. Raises Unavailable."""
        ends = await self._kafka.ends(self._kafka.partitions(self._kafka.topics.backlog_sizes))
        starts = {partition: end - 1 for partition, end in ends.items() if end != self._ends.get(partition, 0)}
        async with aclosing(self._kafka.read(starts, ends)) as batches:
            async for [*_, latest] in batches:
                with suppress(ValueError, RecursionError):  # the next report follows within a minute
                    self._by_partition[latest.partition] = records.backlog_sizes.decode(latest.value or b"")
        self._ends = ends

    async def refresh_if_possible(self) -> None:
        with suppress(Unavailable):  # the last figures stay
            await self.refresh()

    def _of_target(self, key: str) -> BacklogSize | None:
        return total_size(sizes.by_target.get(key) for sizes in self._by_partition.values())
