"""Every setting, read from REENVIO_* environment variables. docs/settings.md describes them."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from email.headerregistry import Address
from functools import cached_property
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from reenvio.model.addresses import IpNetwork
from reenvio.model.errors import Invalid
from reenvio.model.source_mappings import SourceMapping, read_mappings
from reenvio.model.times import DAY, HOUR, MINUTE, SECOND, parse_duration, parse_schedule, parse_time
from reenvio.model.topics import NOT_FROM_KAFKA, TOPIC_NAME, Topics
from reenvio.model.types import Millis
from reenvio.runtime.colors import Color, read_color
from reenvio.runtime.errors import Fatal
from reenvio.runtime.mail_server import MailServer, read_mail_server, read_sender
from reenvio.runtime.origins import read_origins

T = TypeVar("T")


def _setting(default: T, parse: Callable[[str], T], *, secret: bool = False) -> T:
    return field(default=default, metadata={"parse": parse}, repr=not secret)


def _quotable(default: T, parse: Callable[[str], T]) -> T:
    """Make a setting whose value may still be in quotes, as `docker run --env-file` leaves them."""

    def parse_unquoted(text: str) -> T:
        if text[0] in "\"'" and text.find(text[0], 1) == len(text) - 1:
            text = text[1:-1].strip()
        return parse(text) if text else default

    return _setting(default, parse_unquoted)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _each(parse: Callable[[str], T]) -> Callable[[str], tuple[T, ...]]:
    return lambda text: tuple(map(parse, _items(text)))


def _matching(pattern: str, expected: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"expected {expected}")
        return text

    return parse


def _one_of(*words: str) -> Callable[[str], str]:
    check = _matching("|".join(words), f"one of {', '.join(words)}")
    return lambda text: check(text.upper())


def _flag(text: str) -> bool:
    return _matching("true|1|yes|false|0|no", "true or false")(text.lower()) in ("true", "1", "yes")


def _count(text: str) -> int:
    return int(_matching("[1-9][0-9]{0,3}", "a whole number from 1 to 9999")(text))


def _size(text: str) -> int:
    if not (found := re.fullmatch(r"([1-9][0-9]{0,14}) ?(?:([KMGT])(I?))?B?", text.upper())):
        raise ValueError("expected a size like 500MB or 2GB")
    number, unit, is_binary = found.groups()
    return int(int(number) * (1024 if is_binary else 1000) ** " KMGT".index(unit or " "))


def _file(text: str) -> Path:
    if not Path(text).is_file():
        raise ValueError(f"there is no file {text}")
    return Path(text)


def _zone(text: str) -> ZoneInfo:
    try:
        return ZoneInfo(text)
    except (KeyError, OSError):
        raise ValueError(f"{text!r} is not a time zone like America/Sao_Paulo") from None


def _database_url(text: str) -> str:
    if not text.startswith(("postgres://", "postgresql://")):
        raise ValueError("expected a URL like postgresql://user:password@host/database")
    return text


def _broker(text: str) -> str:
    address = urlsplit(f"//{text}")
    if address.netloc != text or " " in text or not address.hostname or address.port == 0:
        raise ValueError("expected host:port, with commas between several")
    address.hostname.encode("idna")  # as the resolver will
    return text


def _name_server(text: str) -> str:
    bare_ipv6 = text.count(":") > 1 and "[" not in text
    ip_address(text if bare_ipv6 else urlsplit(f"//{_broker(text)}").hostname or "")
    return text


def _http_url(*schemes: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        with suppress(ValueError):  # its message could quote the password
            url = urlsplit(text)
            if url.scheme in schemes and url.hostname and url.port != 0 and not re.search(r"[\s?#]|/.*/.*/.*@", text):
                return text.rstrip("/")
        raise ValueError(
            f"expected a URL like {schemes[0]}://user:password@host:port, with the password percent-encoded"
        )

    return parse


def _sources(text: str) -> tuple[SourceMapping, ...]:
    return read_mappings(_file(text).read_text(encoding="utf-8-sig"))


def _extension(text: str) -> tuple[str, str]:
    name, _, value = _matching(r"[A-Za-z]+ *=[ -~]+", "name=value, with commas between several")(text).partition("=")
    return name.strip(), value.strip()


def _brand_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > 60 or not name.isprintable():
        raise ValueError("expected a name of up to 60 printable characters")
    if "=?" in name:
        raise ValueError("it has =?, which a mail's header takes for the start of encoded text")
    return name


_topic = _matching(TOPIC_NAME, "a Kafka name, of A-Z a-z 0-9 . _ -")
# With a comma in it, a key could never be listed among the old ones.
_secret_key = _matching(r"[^,]{16,}", "16 characters or more and no comma, as from `openssl rand -base64 32`")


@dataclass(frozen=True, kw_only=True)
class Settings:
    kafka_brokers: tuple[str, ...] = _setting((), _each(_broker))
    kafka_security_protocol: str = _setting("PLAINTEXT", _one_of("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"))
    kafka_sasl_mechanism: str = _setting("PLAIN", _one_of("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "OAUTHBEARER"))
    kafka_username: str = _setting("", str)
    kafka_password: str = _setting("", str, secret=True)
    kafka_token_file: Path | None = _setting(None, _file)
    kafka_token_url: str = _setting("", _matching(r"https?://[^\s/@]+(/\S*)?", "a URL like https://example.com/token"))
    kafka_token_scope: str = _setting("", str)
    kafka_token_audience: str = _setting("", str)
    kafka_sasl_extensions: tuple[tuple[str, str], ...] = _setting((), _each(_extension))
    kafka_ca_file: Path | None = _setting(None, _file)
    kafka_cert_file: Path | None = _setting(None, _file)
    kafka_key_file: Path | None = _setting(None, _file)
    kafka_compression: str = _setting("ZSTD", _one_of("ZSTD", "LZ4", "SNAPPY", "GZIP", "NONE"))
    kafka_session_timeout: Millis = _setting(10 * SECOND, parse_duration)
    topic_prefix: str = _setting("reenvio", _topic)
    event_topics: tuple[str, ...] = _setting((), _each(_topic))
    sources: tuple[SourceMapping, ...] = _setting((), _sources)
    schema_registry_url: str = _setting("", _http_url("https", "http"), secret=True)
    partitions: int = _setting(12, _count)
    replication_factor: int | None = _setting(None, _count)

    database_url: str = _setting("", _database_url, secret=True)
    admin_token: str = _setting("", str, secret=True)
    secret_key: str = _setting("", _secret_key, secret=True)
    old_secret_keys: tuple[str, ...] = _setting((), _each(_secret_key), secret=True)
    public_url: str = _setting("", _matching(r"https?://[^\s/]+/?", "a URL like https://webhooks.example.com"))
    frame_ancestors: tuple[str, ...] = _quotable((), read_origins)
    brand_name: str = _quotable("", _brand_name)
    brand_logo_file: Path | None = _quotable(None, Path)
    brand_color: Color | None = _quotable(None, read_color)

    smtp_url: MailServer | None = _setting(None, read_mail_server, secret=True)
    smtp_ca_file: Path | None = _setting(None, _file)
    mail_from: Address | None = _setting(None, read_sender)

    timezone: ZoneInfo = _setting(ZoneInfo("UTC"), _zone)
    deliver_from: str = _setting("", str)
    retry_schedule: tuple[Millis, ...] = _setting(
        (MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 12 * HOUR), lambda text: parse_schedule(_items(text))
    )
    failing_after: Millis = _setting(10 * MINUTE, parse_duration)
    auto_recover: bool = _setting(False, _flag)
    probe_interval: Millis = _setting(15 * MINUTE, parse_duration)
    delivery_timeout: Millis = _setting(30 * SECOND, parse_duration)
    allow_networks: tuple[IpNetwork, ...] = _setting((), _each(lambda text: ip_network(text, strict=False)))
    allow_http: bool = _setting(False, _flag)
    dns_servers: tuple[str, ...] = _setting((), _each(_name_server))
    egress_proxy: str = _setting("", _http_url("http"), secret=True)
    client_cert_file: Path | None = _setting(None, _file)
    client_key_file: Path | None = _setting(None, _file)
    client_cert_for: str = _setting("VERIFIED", _one_of("VERIFIED", "ALL"))
    test_client_cert_file: Path | None = _setting(None, _file)
    test_client_key_file: Path | None = _setting(None, _file)
    retention: Millis = _setting(30 * DAY, parse_duration)
    charge_retention: Millis | None = _setting(None, parse_duration)
    backlog_disk: int = _setting(2 * 1000**3, _size)
    log_level: str = _setting("INFO", _one_of("DEBUG", "INFO", "WARNING", "ERROR"))

    @classmethod
    def read(cls, environment: Mapping[str, str]) -> "Settings":
        """Read the settings, taking an empty variable as unset. Raises Fatal, naming the first that is wrong."""
        values: dict[str, Any] = {}
        for setting in fields(cls):
            if text := environment.get(variable(setting.name), "").strip():
                try:
                    values[setting.name] = setting.metadata["parse"](text)
                except (ValueError, OSError, Invalid) as error:
                    raise Fatal(f"{variable(setting.name)} is wrong: {error}") from None
        settings = cls(**values)
        settings.delivers_from()
        if settings.kafka_security_protocol.startswith("SASL"):
            settings.require(*settings.kafka_credentials)
        if settings.smtp_url:
            settings.require("mail_from")
        if settings.kafka_key_file:
            settings.require("kafka_cert_file")
        if settings.client_key_file:
            settings.require("client_cert_file")
        if settings.test_client_key_file:
            settings.require("test_client_cert_file")
        for mapping in settings.sources:
            if mapping.topic in (*settings.topics.own, *NOT_FROM_KAFKA):
                raise Fatal(
                    f'REENVIO_SOURCES is wrong: [sources."{mapping.topic}"] has a name that Reenvio itself uses'
                )
        return settings

    @cached_property
    def topics(self) -> Topics:
        mapped = [mapping.topic for mapping in self.sources]
        return Topics(self.topic_prefix, self.event_topics, mapped, has_mailer=self.smtp_url is not None)

    @property
    def kafka_credentials(self) -> tuple[str, ...]:
        """Return the names of the settings that the SASL mechanism needs."""
        if self.kafka_sasl_mechanism != "OAUTHBEARER":
            return "kafka_username", "kafka_password"
        return (
            ("kafka_token_file",) if self.kafka_token_file else ("kafka_token_url", "kafka_username", "kafka_password")
        )

    def require(self, *names: str) -> None:
        for name in names:
            if not getattr(self, name):
                raise Fatal(f"{variable(name)} is not set")

    def delivers_from(self) -> Millis | None:
        try:
            name = variable("deliver_from")
            return parse_time(self.deliver_from, self.timezone, name=name) if self.deliver_from else None
        except Invalid as error:
            raise Fatal(str(error)) from None


def variable(setting: str) -> str:
    return f"REENVIO_{setting.upper()}"
