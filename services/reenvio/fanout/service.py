"""The fan-out role. Each round polls the input, routes or defers its records, and then returns for deferred ones."""

import asyncio
import time
from bisect import bisect_left
from functools import partial
from operator import attrgetter

from aiokafka import TopicPartition

from reenvio.controls.follower import Controls
from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.fanout.accepting import Acceptor
from reenvio.fanout.deferred import DeferredReader, WithDeferred
from reenvio.fanout.dispatcher_lag import DispatcherLag
from reenvio.fanout.inputs import InputPartition, Lookups, restore_inputs
from reenvio.fanout.pace import Pace
from reenvio.fanout.progress import MAX_AHEAD
from reenvio.fanout.route_spans import RouteSpans
from reenvio.fanout.routing import Router
from reenvio.fanout.sources import Reader
from reenvio.fanout.triage import Triage
from reenvio.kafka.assignment import Assignment
from reenvio.kafka.connection import Kafka
from reenvio.kafka.fetching import Batches
from reenvio.kafka.group import consume
from reenvio.kafka.offsets import Checkpoint
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.rereader import Rereader, open_rereader
from reenvio.kafka.tail import catch_up_together
from reenvio.model.shares import Shares
from reenvio.runtime import metrics
from reenvio.runtime.clock import now
from reenvio.runtime.health import Health
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import retry_outages
from reenvio.runtime.traces.spans import Tracer

BATCH = 2000


class Fanout:
    def __init__(
        self,
        settings: Settings,
        kafka: Kafka,
        directory: Directory,
        controls: Controls,
        vault: Vault,
        tracer: Tracer | None,
    ) -> None:
        self._kafka = kafka
        self._tracer = tracer
        self._tails = directory.tail, controls.tail
        self._reader = Reader(settings)
        accounts, since = directory.accounts.by_id, settings.delivers_from()
        router = Router(kafka.topics, vault.seal, since, controls.rules, Shares(accounts.parents), accounts)
        self._triage = Triage(self._reader.account_of, router.shares)
        self._lag = DispatcherLag(kafka)
        parts = self._reader, router, self._triage, self._lag
        self._new_acceptor = partial(Acceptor, kafka, directory, controls, vault, *parts)
        self._inputs: dict[TopicPartition, InputPartition] = {}
        self._waiting: Lookups = {}  # partitions that are paused until the schema registry answers
        self._written: dict[TopicPartition, Checkpoint] = {}

    async def run(self, health: Health) -> None:
        async with open_rereader(self._kafka, "fanout") as rereader:
            await consume(self._kafka, "fanout", partial(self._work, rereader), health)

    async def _work(self, rereader: Rereader, assignment: Assignment) -> None:
        self._written = written = dict(await assignment.resume())
        assignment.progress = lambda: written
        self._inputs = {each: own for each, own in self._inputs.items() if own.progress.checkpoint == written.get(each)}
        self._waiting = {}
        await self._restore(assignment)
        rereader.assign(written)
        try:
            await self._do_rounds(assignment, DeferredReader(rereader))
        except BaseException:
            self._inputs = {}  # an interrupted round may have noted events that were never written
            raise

    async def _do_rounds(self, assignment: Assignment, deferred: DeferredReader) -> None:
        spans = RouteSpans(self._tracer) if self._tracer else None
        acceptor, pace = self._new_acceptor(self._inputs, spans), Pace()
        await assignment.note_ends()  # or an empty first poll would make the whole backlog one burst
        wait = 0.0
        while (batches := await assignment.poll(BATCH, wait=wait)) is not None:
            fetched, dispatchers_lag = sum(map(len, batches.values())), await self._lag.is_too_long()
            unread = await assignment.unread(assignment.partitions)
            self._triage.begin_round(fetched, unread, now(), dispatchers_lag=dispatchers_lag)
            await self._route_or_defer(batches, assignment, acceptor)
            wanted = self._with_deferred()
            if wanted and self._triage.begin_deferred_turn(is_idle=not (batches or unread or dispatchers_lag)):
                await self._route_deferred(wanted, deferred, acceptor)
            if wanted or self._waiting:
                deferred.keep_only(self._with_deferred())
                await self._restore(assignment)
            elif pause := pace.pause_after(fetched, time.monotonic()):
                await asyncio.sleep(pause)
            wait = 1 if not wanted else 0.02 if unread or dispatchers_lag else 0

    def _with_deferred(self) -> WithDeferred:
        return {
            each: state.progress
            for each, state in self._inputs.items()
            if state.progress.has_deferred and each not in self._waiting
        }

    async def _restore(self, assignment: Assignment) -> None:
        """Restore each partition that is not waiting, and poll those that have room for more."""
        self._waiting = {each: lookup for each, lookup in self._waiting.items() if not lookup.done()}
        missing = {
            each: at for each, at in self._written.items() if not (each in self._inputs or each in self._waiting)
        }
        if missing:
            restore = partial(restore_inputs, self._kafka, missing, self._reader)
            inputs, waiting = await retry_outages("recall recent events", restore)
            self._inputs |= inputs
            self._waiting |= waiting
        for partition in self._written:
            state = self._inputs.get(partition)
            if state and await assignment.position(partition) < state.progress.head:
                assignment.start_at({partition: state.progress.head})
            assignment.pause(partition, state is None or partition in self._waiting or state.is_full)

    async def _route_or_defer(self, batches: Batches, assignment: Assignment, acceptor: Acceptor) -> None:
        if batches:
            await self._catch_up()
        moved = []
        for partition, state in self._inputs.items():
            progress, passed, deferred = state.progress, [], list[int]()
            limit = progress.offset + MAX_AHEAD if progress.has_deferred else None
            if batch := batches.get(partition, []):
                limit = limit or batch[0].offset + MAX_AHEAD
                batch = await self._readable(batch, limit, partition, assignment)
                to_route = self._triage.to_route(batch, progress, deferred)
                passed = await acceptor.accept(to_route, state.recent, are_deferred=False)
                state.count(batch)
                metrics.DEFERRED.inc(len(deferred))
            position = await assignment.position(partition)
            if limit and (deferred or progress.has_deferred):
                position = min(position, limit)
            if position > progress.head:
                progress.advance_head(position, deferred, passed)
                moved.append(partition)
        await self._write(acceptor, moved)

    async def _readable(
        self, batch: list[KafkaRecord], limit: int, partition: TopicPartition, assignment: Assignment
    ) -> list[KafkaRecord]:
        """Return the records before `limit` whose schemas are known. The others will be polled again."""
        count = bisect_left(batch, limit, key=attrgetter("offset"))
        if wait := await self._reader.load_schemas(batch[:count]):
            self._waiting[partition], count = wait.lookup, wait.position
        if count < len(batch):
            assignment.start_at({partition: batch[count].offset})
        return batch[:count]

    async def _route_deferred(self, wanted: WithDeferred, reader: DeferredReader, acceptor: Acceptor) -> None:
        if not (found := await reader.fetch(wanted)):
            return
        await self._catch_up()
        for partition, fetched in found.items():
            if wait := await self._reader.load_schemas(fetched.records):
                self._waiting[partition] = wait.lookup
            else:
                recent = self._inputs[partition].recent
                passed = await acceptor.accept(fetched.take(self._triage), recent, are_deferred=True)
                wanted[partition].finish_before(fetched.position, passed)
        await self._write(acceptor, list(found))

    async def _catch_up(self) -> None:
        """Call it after a fetch, so that an endpoint or a rule which was made before an event applies to it."""
        await retry_outages("read the directory", partial(catch_up_together, self._kafka, *self._tails))

    async def _write(self, acceptor: Acceptor, moved: list[TopicPartition]) -> None:
        await acceptor.write()
        for partition in moved:
            state = self._inputs[partition]
            state.recent.forget_before(state.progress.offset)
            self._written[partition] = state.progress.checkpoint
