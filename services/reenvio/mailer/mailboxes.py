"""Every account's mailbox: in memory, and in the compacted topic `mailboxes`."""

import asyncio
from contextlib import aclosing

import msgspec
import structlog

from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.mailer.mailbox import Mailbox
from reenvio.model.encoding import Record, encode
from reenvio.model.topics import Outgoing

log = structlog.get_logger()


class SavedMailbox(Record, tag="mailbox/1", frozen=True):
    mailbox: Mailbox


_saved = msgspec.json.Decoder(SavedMailbox)


class Mailboxes:
    def __init__(self, kafka: Kafka) -> None:
        self.by_account: dict[str, Mailbox] = {}
        self._kafka = kafka
        self._unsaved: set[str] = set()
        self._saving = asyncio.Lock()  # so that an older state is never written after a newer one

    async def load(self) -> None:
        kafka = self._kafka
        topic = kafka.partitions(kafka.topics.mailboxes)
        async with aclosing(kafka.read(await kafka.beginnings(topic), await kafka.ends(topic))) as batches:
            async for batch in batches:
                for record in batch:
                    self._apply(record)

    def changing(self, account_id: str) -> Mailbox:
        """Return the account's mailbox, which the next `save` writes."""
        self._unsaved.add(account_id)
        return self.by_account.setdefault(account_id, Mailbox())

    async def save(self) -> None:
        """Return once Kafka has every change made so far. Those who call meanwhile share the next write."""
        async with self._saving:
            if unsaved := self._unsaved:
                self._unsaved = set()
                await self._kafka.writer.write([self._record(account_id) for account_id in unsaved])

    def _apply(self, record: KafkaRecord) -> None:
        account_id = (record.key or b"").decode(errors="replace")
        if record.value is None:
            self.by_account.pop(account_id, None)
            return
        try:
            self.by_account[account_id] = _saved.decode(record.value).mailbox
        except (ValueError, RecursionError):
            log.warning("passed over an unreadable record", topic=record.topic, offset=record.offset)

    def _record(self, account_id: str) -> Outgoing:
        topic, key, mailbox = self._kafka.topics.mailboxes, account_id.encode(), self.by_account[account_id]
        if mailbox.is_empty:
            del self.by_account[account_id]
            return Outgoing(topic, key, None)
        return Outgoing(topic, key, encode(SavedMailbox(mailbox)))
