"""The mailer role. One member of its group has every partition, and any others stand by.

A record is committed once its effect on the account's mailbox is saved. The mail is sent from there, so a mail server
that is down holds up no reading.
"""

import heapq
from collections.abc import Iterable

import structlog

from reenvio.directory.directory import Directory
from reenvio.kafka.assignment import Assignment
from reenvio.kafka.connection import Kafka
from reenvio.kafka.group import consume
from reenvio.kafka.offsets import Checkpoint
from reenvio.kafka.record_format import KafkaRecord
from reenvio.mailer import intake
from reenvio.mailer.mailboxes import Mailboxes
from reenvio.mailer.messages import Messages
from reenvio.mailer.sender import MailSender
from reenvio.mailer.smtp import Smtp
from reenvio.model.mail import mail_records
from reenvio.runtime import metrics
from reenvio.runtime.brand import Brand
from reenvio.runtime.clock import now
from reenvio.runtime.health import Health
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import retry_outages, task_group

log = structlog.get_logger()

BATCH = 500


class Mailer:
    def __init__(self, settings: Settings, brand: Brand, kafka: Kafka, directory: Directory) -> None:
        self._settings = settings
        self._kafka = kafka
        self._directory = directory
        self._messages = Messages(settings, brand)
        self._smtp = Smtp(settings)
        self._started_at = now()  # the very first mailer sends nothing about earlier notices

    async def run(self, health: Health) -> None:
        if not self._settings.public_url:
            log.warning("REENVIO_PUBLIC_URL is not set, so mails cannot link to the dashboard")
        await consume(self._kafka, "mailer", self._work, health, prefetch_wait=2, fetch_max_wait_ms=2000)

    async def _work(self, assignment: Assignment) -> None:
        mailboxes = Mailboxes(self._kafka)
        sender = MailSender(self._settings, assignment, self._directory, mailboxes, self._messages, self._smtp)
        metrics.MAIL_WAITING.set_function(sender.waiting)
        metrics.MAIL_SERVER_DOWN.set_function(sender.down_for)
        if not assignment.partitions:
            assignment.start_at({})
            return
        await retry_outages("read the mailboxes", mailboxes.load)
        await retry_outages("read the directory", self._directory.catch_up)
        done = dict(await assignment.resume(first_from=self._started_at))
        assignment.progress = lambda: done
        await assignment.note_ends()
        async with task_group() as group:
            sending = None
            while (batches := await assignment.poll(BATCH, wait=10 if sending else 0.1)) is not None:
                if batches:
                    await retry_outages("read the directory", self._directory.catch_up)
                    changed = self._apply(heapq.merge(*batches.values(), key=lambda each: each.timestamp), mailboxes)
                    await mailboxes.save()
                    done.update({partition: Checkpoint(each[-1].offset + 1) for partition, each in batches.items()})
                    for account_id in changed:
                        sender.schedule(account_id)
                # After a stop, an outage that is unread may have ended since.
                if sending is None and await assignment.unread(assignment.partitions) < BATCH:
                    sending = group.create_task(sender.run())
            sender.stop()

    def _apply(self, records: Iterable[KafkaRecord], mailboxes: Mailboxes) -> set[str]:
        """Apply the records, and return the accounts whose mailboxes they reached."""
        changed = set()
        for record in records:
            decoder = intake.notices if record.topic == self._kafka.topics.notices else mail_records
            try:
                read = decoder.decode(record.value or b"")
            except (ValueError, RecursionError):
                log.warning("passed over an unreadable record", topic=record.topic, offset=record.offset)
                continue
            account = self._directory.accounts.by_id.get(read.account)
            is_live = not isinstance(read, intake.CopiedNotice) or read.mode == "live"
            if account and account.notify_emails and is_live:
                intake.apply(mailboxes.changing(account.id), read, now())
                changed.add(account.id)
        return changed
