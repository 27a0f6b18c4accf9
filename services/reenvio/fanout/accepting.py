"""Giving each input record its end: routed, a repeat, skipped or rejected."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

import structlog
from aiokafka import TopicPartition
from msgspec.structs import replace

from reenvio.controls.follower import Controls
from reenvio.controls.rules import Subject
from reenvio.controls.stopping import charges_of_orders
from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.fanout.deduplication import RecentEvents, Seen
from reenvio.fanout.dispatcher_lag import DispatcherLag
from reenvio.fanout.inputs import InputPartition
from reenvio.fanout.mapping import Skipped
from reenvio.fanout.route_spans import RouteSpans
from reenvio.fanout.routing import Router
from reenvio.fanout.sources import Reader, ReadRecord, other_key, with_sealed_postback
from reenvio.fanout.triage import Triage
from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.rejects import CONFLICTING_REPEAT, reject
from reenvio.model import outgoing
from reenvio.model.accounts import Account
from reenvio.model.errors import Invalid, Refusal
from reenvio.model.events import InputEvent
from reenvio.model.limits import slots_for
from reenvio.model.records import ConflictingRepeat
from reenvio.model.topics import Outgoing
from reenvio.model.tracing import trace_id_of
from reenvio.model.types import BY_ID_ALONE
from reenvio.runtime import metrics
from reenvio.runtime.clock import now
from reenvio.runtime.tasks import retry_outages

log = structlog.get_logger()

AT_ONCE = 64  # records that take each step together, which keeps its code in the CPU's caches and saves a quarter
_SMALL = 2048  # bytes. A larger record counts as several of those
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


@dataclass
class Acceptor:
    """One assignment's way from input records to what is written for them."""

    kafka: Kafka
    directory: Directory
    controls: Controls
    vault: Vault
    reader: Reader
    router: Router
    triage: Triage
    lag: DispatcherLag
    inputs: Mapping[TopicPartition, InputPartition]
    spans: RouteSpans | None
    _output: _Output = field(default_factory=_Output)
    _at_once: int = AT_ONCE  # fewer after events with many targets, so that the triage soon learns what they cost

    async def accept(self, records: Iterable[KafkaRecord], recent: RecentEvents, *, are_deferred: bool) -> list[int]:
        """Route one partition's records, and return the offsets of those that were skipped or rejected."""
        unrouted: list[int] = []
        for step in self._steps(records):
            directory_offset, cost = self.directory.offset, len(step)
            valid = self._read(step, unrouted)
            await self._erase_charges_of_erased_orders(valid)
            for record, published, account in self._but_repeats(valid, recent, unrouted):
                if self._output.bytes > MAX_OUTPUT_BYTES:
                    await self.write()
                facts, attempts = self.router.records(
                    with_sealed_postback(published.event, record, self.vault),
                    account,
                    published_at=published.at,
                    now=now(),
                    counts_at=None if are_deferred else self.triage.moment_of(record),
                    directory_offset=directory_offset,
                    traceparent=self.spans.accepted(record, published) if self.spans else published.traceparent,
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
                targets = len(facts) - 1 + len(attempts)
                self._output.bytes += targets * len(facts[0].value or b"")
                cost += (targets or 1) * slots_for(record.size) - 1
            self.triage.spare -= cost
            self._at_once = min(4 * AT_ONCE * len(step) // cost + 1, 2 * self._at_once, AT_ONCE)
        return unrouted

    async def write(self) -> None:
        output, self._output = self._output, _Output()
        # Facts first, so that an attempt is never listed without its payload.
        for records in (output.facts + output.rejects, output.attempts):
            if records:
                self.lag.note(await self.kafka.writer.write(records))
        if self.spans:
            self.spans.end_all()

    def _steps(self, records: Iterable[KafkaRecord]) -> Iterator[list[KafkaRecord]]:
        """Take each step's records only when the last step is done, since they depend on what it cost."""
        step, weight = [], 0
        for record in records:
            step.append(record)
            if (weight := weight + 1 + record.size // _SMALL) >= self._at_once:
                yield step
                step, weight = [], 0
        if step:
            yield step

    def _read(self, records: list[KafkaRecord], unrouted: list[int]) -> list[_Valid]:
        """Return the valid events, and add the offsets of the skipped and the invalid records to `unrouted`."""
        valid = []
        for record in records:
            if self.reader.is_tombstone(record):
                _TOMBSTONES.inc()
                continue
            try:
                published = self.reader.read(record)
                valid.append((record, published, self._account(published)))
            except Skipped:
                _SKIPPED.inc()
                unrouted.append(record.offset)
            except Refusal as refusal:
                self._reject(record, str(refusal), unrouted)
        return valid

    def _but_repeats(self, events: list[_Valid], recent: RecentEvents, unrouted: list[int]) -> list[_Valid]:
        """Drop repeats. One with other data is rejected, unless the copy would hold an erased buyer's data.

        A notice that a dispatcher repeats after a crash may have newer figures, and is no producer's mistake.
        """
        new = []
        for record, published, account in events:
            twin = self._twin(record, published, recent)
            if (seen := recent.note(published.event, record.offset, twin)) is Seen.NEVER:
                new.append((record, published, account))
            elif seen is Seen.THE_SAME or published.is_own or self.controls.rules.is_erased(self._subject(published)):
                _REPEATED.inc()
                if self.spans:
                    self.spans.repeated(record, published)
            else:
                self._reject(record, CONFLICTING_REPEAT, unrouted)
                self._report_conflict(published.event, trace_id_of(published.traceparent))
        _ACCEPTED.inc(len(new))
        return new

    def _twin(self, record: KafkaRecord, published: ReadRecord, recent: RecentEvents) -> RecentEvents | None:
        """Return the other window in which a redrive may have put the event. `Assignor` gives one member both."""
        topics, source = self.kafka.topics, published.source
        if record.topic != topics.events:
            twin = self.inputs.get(TopicPartition(topics.events, self.kafka.layout.lane_of(record.partition)))
            return twin.recent if twin and twin.recent.has_redriven else None
        if source.topic not in topics.foreign:
            return None
        recent.has_redriven = True
        twin = self.inputs.get(TopicPartition(source.topic, source.partition))
        return twin.recent if twin else None

    def _report_conflict(self, event: InputEvent, trace_id: str | None) -> None:
        identity = event.account, event.mode, event.id, event.type, event.charge_code, event.order_code
        self._output.facts.append(outgoing.fact(self.kafka.topics, ConflictingRepeat(*identity, "other_data", now())))
        metrics.CONFLICTING_REPEATS.inc()
        about = {"account": event.account, "mode": event.mode, "event_id": event.id, "trace_id": trace_id}
        log.warning("event id repeated with other data", **about)

    def _reject(self, record: KafkaRecord, reason: str, unrouted: list[int]) -> None:
        self._output.rejects.append(reject(self.kafka.topics, record, reason, role="fanout"))
        unrouted.append(record.offset)
        _REJECTED.inc()
        if self.spans:
            self.spans.rejected(record)

    async def _erase_charges_of_erased_orders(self, events: list[_Valid]) -> None:
        """Erase the charges that these events link to an erased order. Postgres cannot know of unread events."""
        rules = self.controls.rules
        subjects = (
            replace(self._subject(each), account=owner, child=child)
            for _, each, account in events
            for owner, child in ((account.id, None), (account.parent_at(each.published_at), account.id))
            if owner and rules.may_be_erased(owner)
        )
        if rules.revision and (charges := charges_of_orders(rules, subjects)):
            await retry_outages("write the controls", partial(self.controls.erase_with_their_orders, charges))

    def _subject(self, published: ReadRecord) -> Subject:
        subject, is_mapped = published.subject, published.event.published_at is not None
        corrected = self.controls.rules.publishing_time(subject, *published.source[:3], is_mapped=is_mapped)
        return replace(subject, published_at=corrected)

    def _account(self, published: ReadRecord) -> Account:
        account_id = published.event.account
        if (account := self.directory.accounts.by_id.get(account_id)) is None:
            raise Invalid(f"Unknown account {account_id!r}")
        if account.closed_at and published.published_at > account.closed_at:  # an earlier one is erased, not copied
            raise Invalid(f"The account {account_id!r} is closed")
        return account
