"""The fan-out role."""

from contextlib import aclosing, suppress

from aiokafka import ConsumerRecord, TopicPartition

from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.fanout.deduplication import RecentEvents
from reenvio.fanout.routing import Routed, Router
from reenvio.kafka.assignment import Checkpoints, Share
from reenvio.kafka.connection import Kafka
from reenvio.kafka.group import consume
from reenvio.kafka.rejects import source_of
from reenvio.model.errors import Refusal
from reenvio.runtime.health import Health
from reenvio.runtime.tasks import persist

BATCH = 2000


class Fanout:
    def __init__(self, kafka: Kafka, directory: Directory, vault: Vault) -> None:
        self._kafka = kafka
        self._directory = directory
        self._router = Router(kafka, directory, vault)
        self._recent: dict[TopicPartition, RecentEvents] = {}

    async def run(self, health: Health) -> None:
        await consume(self._kafka, "fanout", self._work, health)

    async def _work(self, share: Share) -> None:
        written = dict(await share.resume())
        share.progress = lambda: written
        await persist("recall recent events", lambda: self._recall(written))
        while (batches := await share.poll(BATCH)) is not None:
            if batches:
                # After the fetch, so that an endpoint which was made before an event gets it.
                await persist("read the directory", self._directory.catch_up)
            routed = Routed()
            for partition, recent in self._recent.items():
                batch = batches.get(partition, [])
                kept = self._router.route(batch, recent, routed) if batch else []
                recent.advance([record.offset for record in batch], kept, await share.position(partition))
            # Facts first: an attempt can then never be listed without its payload.
            await self._kafka.writer.write(routed.facts + routed.rejects)
            await self._kafka.writer.write(routed.attempts)
            written.update((partition, recent.checkpoint) for partition, recent in self._recent.items())

    async def _recall(self, checkpoints: Checkpoints) -> None:
        """Read again the events that each checkpoint marks, unless they are still in memory.

        Memory that is ahead of the commit is dropped: it holds events that may never have been written.
        """
        kept = {each: recent for each, recent in self._recent.items() if recent.checkpoint == checkpoints.get(each)}
        lacking = {each: point for each, point in checkpoints.items() if each not in kept}
        starts = {each: point.base if point.bits else point.offset for each, point in lacking.items()}
        # A commit beyond the end must get as far as the first poll, which halts on it.
        ends = {each: min(end, lacking[each].offset) for each, end in (await self._kafka.ends(list(lacking))).items()}
        marked = {each: set(point.marked()) for each, point in lacking.items()}
        fresh = {each: RecentEvents(start) for each, start in starts.items()}
        async with aclosing(self._kafka.read(starts, ends)) as batches:
            async for batch in batches:
                partition = TopicPartition(batch[0].topic, batch[0].partition)
                self._remember(batch, marked[partition], fresh[partition])
        for partition, recent in fresh.items():
            recent.advance([], [], lacking[partition].offset)
        self._recent = kept | fresh

    def _remember(self, batch: list[ConsumerRecord], marked: set[int], recent: RecentEvents) -> None:
        routed = [record for record in batch if record.offset in marked]
        for record in routed:
            with suppress(Refusal):
                recent.is_new(self._router.read(record, source_of(record)))
        recent.advance([each.offset for each in batch], [each.offset for each in routed], batch[-1].offset + 1)
