"""Handing a mail to the platform's mail server."""

import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from aiosmtplib import SMTP, SMTPException, SMTPRecipientRefused, SMTPResponseException

from reenvio.mailer.messages import in_ascii
from reenvio.model.errors import Unavailable
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from reenvio.runtime.tls import trusting

TIMEOUT = 30  # seconds for each answer
DATA_TIMEOUT = 300  # for the last one. Giving up on it may repeat a mail that the server has taken


class SmtpRefusal(NamedTuple):
    for_good: bool
    answer: str

    @classmethod
    def of(cls, error: Exception) -> "SmtpRefusal":
        return cls(isinstance(error, SMTPResponseException) and error.code >= 500, str(error)[:200])


class Answers(NamedTuple):
    """An address is in neither if the connection ended before its turn."""

    accepted: list[str]
    refused: dict[str, SmtpRefusal]


class Smtp:
    def __init__(self, settings: Settings) -> None:
        assert settings.smtp_url
        assert settings.mail_from
        self._server, self._sender = settings.smtp_url, settings.mail_from.addr_spec
        try:
            self._tls = trusting(settings.smtp_ca_file)
        except OSError as error:
            raise Fatal(f"REENVIO_SMTP_CA_FILE is wrong: {error}") from None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator["Transaction"]:
        """Connect and name the sender. Raises Unavailable, since a failure so far is no recipient's."""
        server = self._server
        client = SMTP(
            hostname=server.host,
            port=server.port,
            username=server.username,
            password=server.password,
            use_tls=server.scheme == "smtps",
            start_tls=server.scheme == "smtp+starttls",
            tls_context=self._tls,
            local_hostname=socket.gethostname(),
            timeout=TIMEOUT,
        )
        try:
            try:
                await client.connect()
                await client.mail(self._sender)
            except (SMTPException, OSError) as error:
                raise Unavailable(f"{server.host}:{server.port} takes no mail: {error}") from None
            yield Transaction(client)
            with suppress(SMTPException, OSError):
                await client.quit(timeout=1)
        finally:
            client.close()


class Transaction:
    def __init__(self, client: SMTP) -> None:
        self._client = client

    async def send(self, message: bytes, to: Sequence[str]) -> Answers:
        accepted, refused = [], {}
        for address in to:
            try:
                await self._client.rcpt(in_ascii(address))
                accepted.append(address)
            except (SMTPException, OSError) as error:
                refused[address] = SmtpRefusal.of(error)
                if not (isinstance(error, SMTPRecipientRefused) and self._client.is_connected):
                    return Answers([], refused)
        try:
            if accepted:
                await self._client.data(message, timeout=DATA_TIMEOUT)
        except (SMTPException, OSError) as error:
            return Answers([], refused | dict.fromkeys(accepted, SmtpRefusal.of(error)))
        return Answers(accepted, refused)
