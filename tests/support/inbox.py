"""Runs a real SMTP server on loopback, and lists the mails that it took."""

import asyncio
import time
from dataclasses import dataclass
from email import message_from_bytes, policy
from functools import cached_property

from aiosmtpd.smtp import SMTP

from reenvio.cli.local.ports import LOOPBACK, free_port
from tests.support.waiting import eventually

PUBLIC_URL = "https://webhooks.example.com"


@dataclass(frozen=True)
class Mail:
    to: list[str]  # on the envelope
    raw: bytes
    time: float

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)

    @property
    def id(self):
        """Return the Message-ID, which a repeat has too."""
        return str(self.message["Message-ID"])

    @property
    def subject(self):
        return str(self.message["Subject"])

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content()

    @property
    def html(self):
        return self.message.get_body(["html"]).get_content()


class Inbox:
    """Takes mail during an `async with`. On `Stack(..., **inbox.settings)`, `serve()` and `serve("mailer")` send to it.

    `answers` has, by address, the reply to its RCPT or a coroutine function that returns that. `options` go to
    aiosmtpd, and `ssl_context` makes it speak TLS from the start.
    """

    def __init__(self, *, ssl_context=None, **options):
        self.mails = []
        self.answers = {}
        self.port = free_port()  # it stays the same when the server starts again
        self.settings = {
            "smtp_url": f"smtp://{LOOPBACK}:{self.port}",
            "mail_from": "Pagamentos <webhooks@example.com>",
            "public_url": PUBLIC_URL,
        }
        self._ssl_context, self._options = ssl_context, options
        self._sessions = set()

    def to(self, address):
        return [mail for mail in self.mails if address in mail.to]

    async def received(self, address, count=1, *, timeout=30):
        """Wait until the address has at least `count` mails, and return them all."""
        return await eventually(
            lambda: self.to(address),
            lambda mails: len(mails) >= count,
            timeout=timeout,
            what=f"{count} mail(s) to {address}",
        )

    async def start(self):
        self._server = await asyncio.get_running_loop().create_server(
            lambda: _Session(self._sessions, self, hostname="inbox.test", **self._options),
            LOOPBACK,
            self.port,
            ssl=self._ssl_context,
        )

    async def stop(self):
        self._server.close()
        for session in list(self._sessions):
            session.transport.abort()
        await eventually(lambda: not self._sessions)

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        answer = self.answers.get(address, "250 OK")
        answer = answer if isinstance(answer, str) else await answer()
        if answer.startswith("250"):
            envelope.rcpt_tos.append(address)
        return answer

    async def handle_DATA(self, _server, _session, envelope):
        self.mails.append(Mail(envelope.rcpt_tos, envelope.content, time.time()))
        return "250 OK"


class _Session(SMTP):
    def __init__(self, sessions, *arguments, **options):
        super().__init__(*arguments, **options)
        self._sessions = sessions

    def connection_made(self, transport):
        super().connection_made(transport)
        self._sessions.add(self)

    def connection_lost(self, error):
        self._sessions.discard(self)
        super().connection_lost(error)
