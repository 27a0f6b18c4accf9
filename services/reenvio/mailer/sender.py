"""Sending the mails that are due, for several accounts at once and one at a time for each."""

import asyncio
import heapq
from contextlib import suppress

import structlog

from reenvio.directory.directory import Directory
from reenvio.kafka.assignment import Assignment
from reenvio.mailer.mailbox import DueMail, Patience, recovers
from reenvio.mailer.mailboxes import Mailboxes
from reenvio.mailer.messages import Messages
from reenvio.mailer.smtp import Answers, Smtp
from reenvio.mailer.troubles import Trouble
from reenvio.model.accounts import Account
from reenvio.model.encoding import encode
from reenvio.model.errors import Unavailable
from reenvio.model.times import MINUTE, SECOND
from reenvio.model.types import Millis
from reenvio.runtime import metrics
from reenvio.runtime.clock import now
from reenvio.runtime.settings import Settings
from reenvio.runtime.tasks import task_group

log = structlog.get_logger()

CONNECTIONS = 16
LONGEST_PAUSE = 15 * SECOND  # between tries while the mail server takes no mail
REVIEW_EVERY = 5 * MINUTE  # a change of an account's addresses or endpoints may make a mail due

_SENT, _REFUSED, _SERVER_DOWN = map(metrics.MAILS.labels, ("sent", "refused", "server_down"))


class MailSender:
    """One assignment's sender."""

    def __init__(
        self,
        settings: Settings,
        assignment: Assignment,
        directory: Directory,
        mailboxes: Mailboxes,
        messages: Messages,
        smtp: Smtp,
    ) -> None:
        self._settings = settings
        self._assignment = assignment
        self._accounts = directory.accounts.by_id
        self._mailboxes = mailboxes
        self._messages = messages
        self._smtp = smtp
        self._due: dict[str, Millis] = {}  # by account
        self._queue: list[tuple[Millis, str]] = []  # a heap of the same, with entries that have been replaced
        self._busy: set[str] = set()
        self._connected: set[str] = set()  # those of the busy accounts for which the server has answered
        self._changed = asyncio.Event()
        self._down_since: Millis | None = None
        self._paused_until = 0

    def schedule(self, account_id: str) -> None:
        mailbox, account = self._mailboxes.by_account.get(account_id), self._accounts.get(account_id)
        due = mailbox.due_at(account, self._patience(account), now()) if mailbox and account else None
        if due is None or account_id in self._busy:
            self._due.pop(account_id, None)
        elif account_id not in self._due or max(due, now()) < self._due[account_id]:
            self._due[account_id] = max(due, now())  # an account that has just had its turn goes last
            heapq.heappush(self._queue, (self._due[account_id], account_id))
        self._changed.set()

    def stop(self) -> None:
        """Have `run` see that the assignment is revoked. It returns once the mails under way are recorded."""
        self._changed.set()

    async def run(self) -> None:
        review_at = 0
        async with task_group() as group:
            while await self._assignment.wait_until_owned():
                if review_at <= now():
                    await self._review()
                    review_at = now() + REVIEW_EVERY
                    continue
                self._changed.clear()
                while (start_at := self._next_start()) is not None and start_at <= now():
                    due, account_id = heapq.heappop(self._queue)
                    if self._due.get(account_id) == due:
                        del self._due[account_id]
                        self._busy.add(account_id)
                        group.create_task(self._serve(account_id))
                with suppress(TimeoutError):
                    async with asyncio.timeout((min(start_at or review_at, review_at) - now()) / SECOND):
                        await self._changed.wait()

    def waiting(self) -> int:
        """Count the accounts whose mail is due."""
        moment = now()
        return len(self._busy) + sum(due <= moment for due in self._due.values())

    def down_for(self) -> float:
        return 0 if self._down_since is None else (now() - self._down_since) / SECOND

    def _next_start(self) -> Millis | None:
        """Return when the next account may be served. A server that is down is tried by one at a time."""
        has_room = len(self._busy) < CONNECTIONS and (self._down_since is None or self._busy == self._connected)
        return max(self._queue[0][0], self._paused_until) if self._queue and has_room else None

    async def _review(self) -> None:
        for number, (account_id, mailbox) in enumerate(list(self._mailboxes.by_account.items())):
            if account_id not in self._busy and (account := self._accounts.peek(account_id)):
                before = encode(mailbox)
                mailbox.tidy(account, now())
                if encode(mailbox) != before:
                    self._mailboxes.changing(account_id)
                if mailbox.due_at(account, self._patience(account), now()) is not None:
                    self.schedule(account_id)
            if number % 20 == 0:  # other roles may share the process
                await asyncio.sleep(0)
        await self._mailboxes.save()

    def _patience(self, account: Account) -> Patience:
        def patience(trouble: Trouble) -> Millis:
            is_probed = recovers(account, trouble, self._settings.auto_recover)
            return self._settings.failing_after + (self._settings.probe_interval if is_probed else 0)

        return patience

    async def _serve(self, account_id: str) -> None:
        account = self._accounts[account_id]
        mailbox = self._mailboxes.by_account.get(account_id)
        before = encode(mailbox)
        sending = mailbox and mailbox.next(account, self._patience(account), now())
        if encode(mailbox) != before:
            self._mailboxes.changing(account_id)
            await self._mailboxes.save()  # first, so that a repeat is the same mail
        if sending and self._assignment.is_owned():
            await self._send(account, sending)
        self._busy.remove(account_id)
        self._connected.discard(account_id)
        self.schedule(account_id)

    async def _send(self, account: Account, sending: DueMail) -> None:
        try:
            async with self._smtp.transaction() as transaction:
                self._down_since = None
                self._connected.add(account.id)
                self._changed.set()
                self._note(account, sending, await transaction.send(self._messages.of(account, sending), sending.to))
                await self._mailboxes.save()
        except Unavailable as outage:
            self._down_since = self._down_since or now()
            self._paused_until = now() + min(max(now() - self._down_since, SECOND // 2), LONGEST_PAUSE)
            _SERVER_DOWN.inc()
            log.warning("will try again", step="send mail", cause=str(outage))

    def _note(self, account: Account, sending: DueMail, answers: Answers) -> None:
        mailbox, mail = self._mailboxes.changing(account.id), sending.mail
        mailbox.note_accepted(mail, answers.accepted, now())
        if answers.accepted:
            _SENT.inc()
            log.info("mail sent", account=account.id, id=mail.id, recipients=len(answers.accepted))
        for address, refusal in answers.refused.items():
            mailbox.note_refused(address, now(), for_good=refusal.for_good)
            _REFUSED.inc()
            log.warning("mail refused", account=account.id, id=mail.id, cause=refusal.answer)
        mailbox.tidy(self._accounts[account.id], now())
