"""Reads REENVIO_SMTP_URL and REENVIO_MAIL_FROM."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_SENDER = re.compile(r'"?(?P<name>[^<>]*?)"? *<(?P<address>[^<>]*)>|(?P<alone>.*)')
_ADDRESS = re.compile(r"[\w+-]+(\.[\w+-]+)*@[\w-]+(\.[\w-]+)*", re.ASCII)


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    username: str | None
    password: str | None = field(repr=False)


def read_mail_server(text: str) -> MailServer:
    if (server := _parse(text)) is None:
        raise ValueError(
            "expected a URL like smtp+starttls://user:password@host:587, with the password percent-encoded. "
            "Its scheme may also be smtps or smtp"
        )
    if server.password and server.scheme == "smtp" and not _is_loopback(server.host):
        raise ValueError("smtp:// would send the password unencrypted; use smtp+starttls:// or smtps://")
    return server


def read_sender(text: str) -> Address:
    found = _SENDER.fullmatch(text) if text.isprintable() else None
    if not (found and _ADDRESS.fullmatch(address := found["address"] or found["alone"] or "")):
        raise ValueError("expected an ASCII address like webhooks@example.com, or Payments <webhooks@example.com>")
    return Address(found["name"] or "", addr_spec=address)


def _parse(text: str) -> MailServer | None:
    with suppress(ValueError):  # its message could quote the password
        url = urlsplit(text)
        has_more = url.path.strip("/") or re.search(r"[\s?#]", text)
        if url.scheme in _PORTS and url.hostname and url.hostname.encode("idna") and url.port != 0 and not has_more:
            username, password = (unquote(part) if part else None for part in (url.username, url.password))
            return MailServer(url.scheme, url.hostname, url.port or _PORTS[url.scheme], username, password)
    return None


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
