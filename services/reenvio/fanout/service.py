"""The fan-out role: fetch a batch of events, write their facts and then their deliveries, and commit."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial

import structlog
from aiokafka import TopicPartition

from reenvio.controls.follower import Controls
from reenvio.controls.rules import Subject
from reenvio.controls.stopping import charges_of_orders
from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.fanout.deduplication import RecentEvents, Seen
from reenvio.fanout.deduplication_restore import Lookups, restore_recent_events
from reenvio.fanout.mapping import Skipped
from reenvio.fanout.pace import Pace
from reenvio.fanout.routing import Router
from reenvio.fanout.sources import Reader, ReadRecord, other_key, with_sealed_postback
from reenvio.kafka.assignment import Assignment, Checkpoints
from reenvio.kafka.connection import Kafka
from reenvio.kafka.group import consume
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.rejects import CONFLICTING_REPEAT, reject
from reenvio.kafka.tail import catch_up_together
from reenvio.model import outgoing
from reenvio.model.accounts import Account
from reenvio.model.errors import Invalid, Refusal
from reenvio.model.events import InputEvent
from reenvio.model.records import ConflictingRepeat
from reenvio.model.topics import Outgoing
from reenvio.model.types import BY_ID_ALONE, Millis
from reenvio.runtime import metrics
from reenvio.runtime.clock import now
from reenvio.runtime.health import Health
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import retry_outages

log = structlog.get_logger()

BATCH = 2000
AT_ONCE = 64  # records that take each step together, which keeps its code in the CPU's caches and saves a quarter
# Each of an event's attempts carries its body, so the output can be a hundred times as large as the input.
MAX_OUTPUT_BYTES = 8 * 1024 * 1024

_ACCEPTED, _REPEATED, _TOMBSTONES, _SKIPPED, _REJECTED = map(
    metrics.EVENTS.labels, ("accepted", "repeated", "tombstone", "skipped", "rejected")
)
_Valid = tuple[KafkaRecord, ReadRecord, Account]


@dataclass
class _Output:
    facts: list[Outgoing] = field(default_factory=list)
    attempts: list[Outgoing] = field(default_factory=list)
    rejects: list[Outgoing] = field(default_factory=list)
    bytes: int = 0  # of all but the events' own facts, roughly


class Fanout:
    def __init__(
        self, settings: Settings, kafka: Kafka, directory: Directory, controls: Controls, vault: Vault
    ) -> None:
        self._reader = Reader(settings)
        self._kafka = kafka
        self._directory = directory
        self._controls = controls
        self._vault = vault
        self._router = Router(kafka.topics, vault.seal, settings.delivers_from(), controls.rules)
        self._recent: dict[TopicPartition, RecentEvents] = {}
        self._waiting: Lookups = {}  # partitions that are paused until the schema registry answers
        self._output = _Output()

    async def run(self, health: Health) -> None:
        await consume(self._kafka, "fanout", self._work, health)

    async def _work(self, assignment: Assignment) -> None:
        written = dict(await assignment.resume())
        assignment.progress = lambda: written
        self._output = _Output()
        # Keep a window only if it matches the commit. One that is ahead may hold events that were never written.
        self._recent = {each: recent for each, recent in self._recent.items() if recent.is_at(written.get(each))}
        self._waiting = {}
        await self._restore(assignment, written)
        pace = Pace()
        while (batches := await assignment.poll(BATCH)) is not None:
            if batches:
                # After the fetch, so that an endpoint or a rule which was made before an event applies to it.
                await retry_outages("read the directory", self._catch_up)
            for partition, recent in self._recent.items():
                batch = batches.get(partition, [])
                if batch and (wait := await self._reader.load_schemas(batch)):
                    assignment.start_at({partition: batch[wait.position].offset})
                    assignment.pause(partition, True)
                    self._waiting[partition], batch = wait.lookup, batch[: wait.position]
                routed = await self._route(batch, recent) if batch else []
                recent.advance([record.offset for record in batch], routed, await assignment.position(partition))
            await self._write()
            written.update((partition, recent.checkpoint) for partition, recent in self._recent.items())
            if any(lookup.done() for lookup in self._waiting.values()):
                self._waiting = {each: lookup for each, lookup in self._waiting.items() if not lookup.done()}
                await self._restore(assignment, written)
            if pause := pace.pause_after(sum(map(len, batches.values())), time.monotonic()):
                await asyncio.sleep(pause)

    async def _catch_up(self) -> None:
        await catch_up_together(self._kafka, self._directory.tail, self._controls.tail)

    async def _restore(self, assignment: Assignment, checkpoints: Checkpoints) -> None:
        """Give each partition that is not waiting its recent events, and fetch only from those."""
        missing = {each: at for each, at in checkpoints.items() if not (each in self._recent or each in self._waiting)}
        if missing:
            restore = partial(restore_recent_events, self._kafka, missing, self._reader)
            recent, waiting = await retry_outages("recall recent events", restore)
            self._recent |= recent
            self._waiting |= waiting
        for partition in checkpoints:
            assignment.pause(partition, partition in self._waiting)

    async def _write(self) -> None:
        output, self._output = self._output, _Output()
        # Facts first, so that an attempt is never listed without its payload.
        await self._kafka.writer.write(output.facts + output.rejects)
        await self._kafka.writer.write(output.attempts)

    async def _route(self, records: list[KafkaRecord], recent: RecentEvents) -> list[int]:
        """Route one partition's records, and return the offsets of those that were neither skipped nor rejected."""
        unrouted: set[int] = set()
        for start in range(0, len(records), AT_ONCE):
            directory_offset = self._directory.offset
            valid = self._read(records[start : start + AT_ONCE], unrouted)
            await self._erase_charges_of_erased_orders(valid)
            for record, published, account in self._but_repeats(valid, recent, unrouted):
                if self._output.bytes > MAX_OUTPUT_BYTES:
                    await self._write()
                facts, attempts = self._router.records(
                    with_sealed_postback(published.event, record, self._vault),
                    account,
                    published_at=published.at,
                    now=now(),
                    directory_offset=directory_offset,
                    traceparent=published.traceparent,
                    sequence=record.offset,
                    input=published.input,
                    source=published.source[:3],
                    is_own=published.is_own,
                    # After a reset of the offsets, its deliveries get the codes that they had before.
                    variant=BY_ID_ALONE if recent.was_sent_before_upgrade(published.event, record.offset) else None,
                    record_key=other_key(published.event, record),
                )
                self._output.facts += facts
                self._output.attempts += attempts
                self._output.bytes += (len(facts) - 1 + len(attempts)) * len(facts[0].value or b"")
        return [record.offset for record in records if record.offset not in unrouted]

    def _read(self, records: list[KafkaRecord], unrouted: set[int]) -> list[_Valid]:
        """Return the valid events, and add the offsets of the skipped and the invalid records to `unrouted`."""
        valid = []
        for record in records:
            if self._reader.is_tombstone(record):
                _TOMBSTONES.inc()
                continue
            try:
                published = self._reader.read(record)
                valid.append((record, published, self._account(published.event.account, published.published_at)))
            except Skipped:
                _SKIPPED.inc()
                unrouted.add(record.offset)
            except Refusal as refusal:
                self._reject(record, str(refusal), unrouted)
        return valid

    def _but_repeats(self, events: list[_Valid], recent: RecentEvents, unrouted: set[int]) -> list[_Valid]:
        """Drop repeats. One with other data is rejected, unless the copy would hold an erased buyer's data.

        A notice that a dispatcher repeats after a crash may have newer figures, and is no producer's mistake.
        """
        new = []
        for record, published, account in events:
            if (seen := recent.note(published.event, self._twin(record, published, recent))) is Seen.NEVER:
                new.append((record, published, account))
            elif seen is Seen.THE_SAME or published.is_own or self._controls.rules.is_erased(self._subject(published)):
                _REPEATED.inc()
            else:
                self._reject(record, CONFLICTING_REPEAT, unrouted)
                self._report_conflict(published.event)
        _ACCEPTED.inc(len(new))
        return new

    def _twin(self, record: KafkaRecord, published: ReadRecord, recent: RecentEvents) -> RecentEvents | None:
        """Return the other window in which a redrive may have put the event. `Assignor` gives one member both."""
        topics, source = self._kafka.topics, published.source
        if record.topic != topics.events:
            twin = self._recent.get(TopicPartition(topics.events, self._kafka.layout.lane_of(record.partition)))
            return twin if twin and twin.has_redriven else None
        if source.topic not in topics.foreign:
            return None
        recent.has_redriven = True
        return self._recent.get(TopicPartition(source.topic, source.partition))

    def _report_conflict(self, event: InputEvent) -> None:
        identity = event.account, event.mode, event.id, event.type, event.charge_code, event.order_code
        self._output.facts.append(outgoing.fact(self._kafka.topics, ConflictingRepeat(*identity, "other_data", now())))
        metrics.CONFLICTING_REPEATS.inc()
        log.warning("event id repeated with other data", account=event.account, mode=event.mode, event_id=event.id)

    def _reject(self, record: KafkaRecord, reason: str, unrouted: set[int]) -> None:
        self._output.rejects.append(reject(self._kafka.topics, record, reason, role="fanout"))
        unrouted.add(record.offset)
        _REJECTED.inc()

    async def _erase_charges_of_erased_orders(self, events: list[_Valid]) -> None:
        """Erase the charges that these events link to an erased order. Postgres cannot know of unread events."""
        rules = self._controls.rules
        subjects = (self._subject(each) for _, each, account in events if rules.may_be_erased(account.id))
        if rules.revision and (charges := charges_of_orders(rules, subjects)):
            await retry_outages("write the controls", partial(self._controls.erase_with_their_orders, charges))

    def _subject(self, published: ReadRecord) -> Subject:
        subject, is_mapped = published.subject, published.event.published_at is not None
        corrected = self._controls.rules.publishing_time(subject, *published.source[:3], is_mapped=is_mapped)
        return subject._replace(published_at=corrected)

    def _account(self, account_id: str, published_at: Millis) -> Account:
        if (account := self._directory.accounts.by_id.get(account_id)) is None:
            raise Invalid(f"Unknown account {account_id!r}")
        if account.closed_at and published_at > account.closed_at:  # an earlier event is erased, and so not copied
            raise Invalid(f"The account {account_id!r} is closed")
        return account
