"""The fan-out role."""

from contextlib import aclosing, suppress

from aiokafka import TopicPartition

from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.fanout.router import Routed, Router
from reenvio.kafka.cluster import Kafka
from reenvio.kafka.group import consume
from reenvio.kafka.rejects import source_of
from reenvio.kafka.share import Checkpoints, Share
from reenvio.rules.errors import Refusal
from reenvio.rules.repeats import RecentEvents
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
                kept = self._router.route(batches[partition], recent, routed) if partition in batches else []
                recent.advance(kept, await share.position(partition))
            # Facts first: an attempt can then never be listed without its payload.
            await self._kafka.writer.write(routed.facts + routed.rejects)
            await self._kafka.writer.write(routed.attempts)
            written.update((partition, recent.checkpoint) for partition, recent in self._recent.items())

    async def _recall(self, checkpoints: Checkpoints) -> None:
        """Read again the events that each checkpoint marks, unless they are still in memory.

        Memory that is ahead of the commit is dropped: it holds events that may never have been written.
        """
        kept = {each: recent for each, recent in self._recent.items() if recent.checkpoint == checkpoints.get(each)}
        fresh = {each: RecentEvents(point) for each, point in checkpoints.items() if each not in kept}
        marked = {each: set(checkpoints[each].marked()) for each in fresh if checkpoints[each].bits}
        starts = {each: min(offsets) for each, offsets in marked.items()}
        ends = {each: checkpoints[each].offset for each in marked}
        async with aclosing(self._kafka.read(starts, ends)) as batches:
            async for batch in batches:
                partition = TopicPartition(batch[0].topic, batch[0].partition)
                for record in batch:
                    if record.offset in marked[partition]:
                        with suppress(Refusal):
                            fresh[partition].is_new(self._router.read(record, source_of(record)))
        self._recent = kept | fresh
