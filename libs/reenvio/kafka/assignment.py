"""The partitions that a consumer group has assigned to this process. `group.py` states the contract."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress

from aiokafka import TopicPartition, errors

from reenvio.kafka.aiokafka_patches import Coordinator
from reenvio.kafka.clients import deadline
from reenvio.kafka.connection import Kafka, Offsets
from reenvio.kafka.fetching import Batches, Fetcher
from reenvio.kafka.large_checkpoints import checkpoints_of, commits_of
from reenvio.kafka.offsets import Checkpoint
from reenvio.kafka.start_markers import StartMarker, name_of, read_markers, write_markers
from reenvio.model.errors import Unavailable
from reenvio.model.types import Millis
from reenvio.runtime.errors import Halt
from reenvio.runtime.tasks import retry_outages

Partitions = Collection[TopicPartition]
Checkpoints = Mapping[TopicPartition, Checkpoint]


def expired(group: str, error: errors.OffsetOutOfRangeError) -> Halt:
    [(partition, offset)] = error.args[0].items()
    return Halt(f"{group} is at offset {offset} of {name_of(partition)}, which Kafka no longer has")


class Assignment:
    """The partitions that this process has, from one rebalance to the next."""

    def __init__(
        self, kafka: Kafka, coordinator: Coordinator, partitions: Partitions, counts: Mapping[str, int]
    ) -> None:
        self.partitions = sorted(partitions)
        self.counts = counts  # of each topic's partitions, among all the members
        self.generation = coordinator.generation
        self.progress: Callable[[], Checkpoints] = dict
        self.started = False
        self.revoked = False
        self._kafka = kafka
        self._coordinator = coordinator
        self._consumer = coordinator.consumer
        self._committed: dict[TopicPartition, Checkpoint] = {}
        self._ends: Offsets = {}
        self._polling: asyncio.Timeout | None = None
        self._fetcher = Fetcher(self._consumer)

    async def resume(self, *, first_from: Millis | None = None) -> Checkpoints:
        """Start at the group's commits, or at the beginning of a partition that the group has never read.

        If it has read none of them, it skips what was written before `first_from`.
        """
        checkpoints = await retry_outages("read the group's offsets", lambda: self._find_checkpoints(first_from))
        self.start_at({partition: checkpoint.offset for partition, checkpoint in checkpoints.items()})
        return checkpoints

    def start_at(self, offsets: Offsets) -> None:
        for partition, offset in offsets.items():
            self._consumer.seek(partition, offset)
        self._consumer.resume(*offsets)
        self.started = True

    async def poll(self, limit: int, *, wait: float = 1) -> Batches | None:
        """Return up to `limit` records and a few megabytes, no records after `wait` seconds, or None if revoked."""
        return await self.poll_each([self.partitions], limit, wait=wait)

    async def poll_each(self, groups: Sequence[Partitions], limit: int, *, wait: float) -> Batches | None:
        """Poll only these groups of partitions, with the limits of `poll` for each group."""
        await asyncio.sleep(0)  # buffered records would otherwise block the event loop
        batches: Batches = {}
        for group in groups if len(groups) > 1 else ():
            batches |= await self._fetch(group, limit, 0)
        batches = batches or await self._fetch([each for group in groups for each in group], limit, wait)
        return batches if await self.wait_until_owned() else None

    async def _fetch(self, partitions: Partitions, limit: int, wait: float) -> Batches:
        if self.revoked:
            return {}
        try:
            # During a rebalance `getmany` waits for the next assignment, so `revoke` interrupts it.
            async with asyncio.timeout(None) as self._polling:
                return await self._fetcher.fetch(partitions, limit=limit, wait=wait)
        except TimeoutError:
            return {}
        except errors.OffsetOutOfRangeError as error:
            raise expired(self._coordinator.group, error) from None
        except errors.KafkaError as error:
            await self._coordinator.wait_or_raise(error)
            return {}
        finally:
            self._polling = None

    async def position(self, partition: TopicPartition) -> int:
        """Return the offset after all that has been polled, transaction markers included."""
        return int(await self._consumer.position(partition))

    async def note_ends(self) -> None:
        """Let `unread` count the partitions from which nothing has been fetched yet."""
        with suppress(Unavailable):  # a partition without a leader must not hold up the others
            self._ends = await self._kafka.ends(self.partitions)

    async def unread(self, partitions: Partitions) -> int:
        """Return how many offsets those that are not paused had beyond their positions, when last fetched."""
        consumer, count = self._consumer, 0
        for partition in set(partitions) - consumer.paused():
            end = consumer.last_stable_offset(partition) or self._ends.get(partition, 0)
            count += max(end - await consumer.position(partition), 0)
        return count

    def pause(self, partition: TopicPartition, paused: bool) -> None:
        (self._consumer.pause if paused else self._consumer.resume)(partition)

    def session_is_alive(self) -> bool:
        return self._coordinator.session_is_alive()

    def is_owned(self) -> bool:
        return not self.revoked and self.session_is_alive()

    async def wait_until_owned(self) -> bool:
        """Wait until the coordinator confirms the session again. Return False if the assignment is revoked."""
        while not (self.revoked or self.session_is_alive()):
            await asyncio.sleep(0.1)
        return not self.revoked

    def revoke(self) -> None:
        self.revoked = True
        if self._polling is not None and not self._polling.expired():
            self._polling.reschedule(0)

    async def commit(self) -> None:
        """Commit the progress. A failure is ignored: the next commit covers it, and at worst some work repeats."""
        changed = {each: point for each, point in self.progress().items() if self._committed.get(each) != point}
        with suppress(Unavailable):
            await self._commit(changed)

    async def _commit(self, checkpoints: Checkpoints) -> None:
        if checkpoints:
            async with deadline(2):
                await self._consumer.commit(await commits_of(self._kafka, self._coordinator.group, checkpoints))
            self._committed.update(checkpoints)

    async def _find_checkpoints(self, first_from: Millis | None) -> Checkpoints:
        kafka, group = self._kafka, self._coordinator.group
        async with deadline():
            commits = await self._coordinator.committed(self.partitions)
        self._committed = await checkpoints_of(kafka, group, commits)
        if missing := [partition for partition in self.partitions if partition not in self._committed]:
            if lost := ", ".join(map(name_of, sorted(await read_markers(kafka, group, missing)))):
                raise Halt(f"The offsets of {group} have vanished for {lost}: set them by hand")
            if first_from is None or self._committed:
                starts = await kafka.beginnings(missing)
            else:
                starts = await kafka.offsets_at(missing, first_from)
            await self._commit({each: Checkpoint(at) for each, at in starts.items()})
        await write_markers(kafka, group, dict.fromkeys(self.partitions, StartMarker()))
        return dict(self._committed)
