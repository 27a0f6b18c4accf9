"""`reenvio preview`: shows the event and the requests that each record in a file would become."""

import dataclasses
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import replace

from reenvio.cli.json_file_reader import open_json
from reenvio.directory.directory import Directory
from reenvio.directory.vault import Vault
from reenvio.dispatcher.outcome import Outcome, format_failed
from reenvio.dispatcher.service import targets_of
from reenvio.fanout.mapping import Skipped
from reenvio.fanout.routing import route
from reenvio.fanout.sources import Reader
from reenvio.kafka.connection import connect
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.accounts import Account
from reenvio.model.deliveries import accept, first_attempt, recipients
from reenvio.model.encoding import encode
from reenvio.model.errors import Refusal
from reenvio.model.formats import BUILT_IN, Format
from reenvio.model.json_input import read_json
from reenvio.model.marketplaces import copy_for
from reenvio.model.records import Attempt, EventAccepted
from reenvio.model.templates import FormatFailed
from reenvio.model.times import format_time, parse_time
from reenvio.model.topics import Headers
from reenvio.model.types import Millis
from reenvio.model.urls import MASK, seal_url
from reenvio.model.windows import window_reason
from reenvio.query.operations.accounts.formats import GivenFormat
from reenvio.runtime.clock import now
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings


class _KcatLine(Struct):
    """A record as `kcat -J` prints it."""

    topic: str
    partition: int
    offset: int
    ts: Millis
    payload: Raw  # a string, or the JSON of a decoded Avro record
    key: str | None = None
    headers: list[str | None] = []  # names and values, alternating


class _Post(Struct):
    endpoint_id: str | None
    url: str
    format: str
    headers: dict[str, str] = {}
    body: str | None = None
    error: str | None = None  # why no request can be made
    parent: str | UnsetType = UNSET  # whose endpoint it is, if not the account's own


class _Preview(Struct, omit_defaults=True):
    record: int
    rejected: str | None = None
    skipped: str | None = None
    account: str | None = None
    event: Raw = Raw()
    charge_code: str | None = None
    order_code: str | None = None
    published_at: str | None = None  # if the source maps it
    not_sent_reason: str | None = None
    requests: list[_Post] | None = None


async def preview(
    settings: Settings,
    path: Path,
    *,
    topic: str | None,
    headers: Sequence[str],
    at: str | None,
    format: str | None,
    as_json: bool,
) -> bool:
    """Print what each record would become. Return False if one would be rejected."""
    if topic is not None and topic not in settings.topics.inputs:
        raise Fatal(f"--topic must be one of {', '.join(settings.topics.inputs)}; REENVIO_SOURCES adds to them")
    if not all("=" in each for each in headers):
        raise Fatal("--header must be like ce_type=charge.paid")
    given = [(name, value.encode()) for name, _, value in (each.partition("=") for each in headers)]
    moment, count, rejected = parse_time(at, settings.timezone, name="--at") if at else now(), 0, 0
    with open_json(path) as file:
        async with connect(settings) as kafka, Directory(kafka).following() as directory:
            previewer = _Previewer(settings, directory, moment, format)
            async for batch in file.batches(bytes):
                for raw in batch:
                    count += 1
                    shown = previewer.preview(count, _record(raw, topic, settings, count, moment, given))
                    rejected += shown.rejected is not None
                    sys.stdout.buffer.write(_as_json(shown) if as_json else _as_text(shown).encode())
    if rejected:
        print(f"reenvio: {rejected:,} of {count:,} record(s) would be rejected", file=sys.stderr)
    return not rejected


def _record(
    raw: bytes, topic: str | None, settings: Settings, number: int, at: Millis, headers: Headers
) -> KafkaRecord:
    try:
        line = msgspec.json.decode(raw, type=_KcatLine)
    except ValueError:
        return KafkaRecord(topic or settings.topics.events, 0, number, at, at, None, raw, headers)
    payload = bytes(line.payload)
    value = None if payload == b"null" else json.loads(payload).encode() if payload.startswith(b'"') else payload
    own = [
        (name or "", (text or "").encode()) for name, text in zip(line.headers[::2], line.headers[1::2], strict=False)
    ]
    key = None if line.key is None else line.key.encode()
    return KafkaRecord(topic or line.topic, line.partition, line.offset, line.ts, line.ts, key, value, [*own, *headers])


class _Previewer:
    def __init__(self, settings: Settings, directory: Directory, moment: Millis, format: str | None) -> None:
        formats = directory.accounts.formats
        if format and format not in (BUILT_IN, *formats):
            formats[format] = _format_in(Path(format))  # only in this process's copy
        self._format = format
        self._reader = Reader(settings, needs_schemas=False)
        self._accounts = directory.accounts.by_id
        self._vault = Vault(settings)
        directory.check_keys(self._vault)
        self._targets = targets_of(settings, directory, self._vault)
        self._deliver_from = settings.delivers_from()
        self._moment = moment

    def preview(self, number: int, record: KafkaRecord) -> _Preview:
        """Preview a record. A seller who has not been moved yet gets requests too, to compare them beforehand."""
        if self._reader.is_tombstone(record):
            return _Preview(number, not_sent_reason="tombstone")
        try:
            read = self._reader.read(record, is_decoded=True)
        except Skipped as skipped:
            return _Preview(number, skipped=str(skipped), not_sent_reason="skipped")
        except Refusal as refusal:
            return _Preview(number, str(refusal))
        event, published_at = read.event, read.event.published_at or read.at
        postback = seal_url(event.postback_url, self._vault.seal)[0] if event.postback_url else None
        fact = accept(event, [], published_at=published_at, now=self._moment, directory_offset=0, postback=postback)
        shown = _Preview(number, None, None, event.account, fact.body, event.charge_code, event.order_code)
        shown.published_at = format_time(published_at) if event.published_at else None
        if (account := self._accounts.get(event.account)) is None or account.closed_at:
            shown.rejected = f"The account {event.account!r} is unknown or closed"
            return shown
        endpoints, reason = route(event, account, None)
        attempts = [first_attempt(account, to, fact) for to in ([] if reason else recipients(fact, endpoints))]
        attempts += self._to_parent(account, fact) if event.deliver else []
        shown.not_sent_reason = window_reason(account, published_at, self._deliver_from) if attempts else reason
        shown.requests = list(map(self._post, attempts))
        return shown

    def _to_parent(self, account: Account, fact: EventAccepted) -> list[Attempt]:
        """Return the first attempts at the present parent's endpoints, whatever her window."""
        parent = self._accounts[account.parent] if account.parent else None
        if not (parent and (routed := copy_for(parent, fact, None, is_own=True))):
            return []
        copy, endpoints = routed
        return [first_attempt(parent, to, copy) for to in endpoints]

    def _post(self, attempt: Attempt) -> _Post:
        """Render an attempt's request with its real signature, but with no secret."""
        if self._format:
            name = None if self._format == BUILT_IN else self._format
            attempt = replace(attempt, delivery=replace(attempt.delivery, format=name))
        target, delivery = self._targets.resolve(attempt), attempt.delivery
        post, request = _Post(delivery.endpoint_id, target.url, delivery.format or BUILT_IN), target.request
        post.parent = delivery.account if delivery.child else UNSET
        if not isinstance(request, Outcome):
            without_secret = dataclasses.replace(request, keys=request.keys._replace(text=MASK))
            try:
                made = without_secret.render(attempt, self._moment, dict.fromkeys(request.headers, MASK))
                return replace(post, url=made.url(target.url), headers=made.headers, body=made.body.decode())
            except FormatFailed as failure:
                request = format_failed(delivery, failure)
        return replace(post, error=request.detail.text() if request.detail else None)


def _format_in(path: Path) -> Format:
    try:
        return read_json(path.read_bytes(), GivenFormat).checked("preview")
    except OSError as error:
        raise Fatal(
            f"--format takes a saved format's name or a file, and {path} is neither: {error.strerror}"
        ) from None
    except Refusal as refusal:
        raise Fatal(f"{path} is not a format that can be saved: {refusal}") from None


def _as_json(shown: _Preview) -> bytes:
    """Encode a preview on one line. Removing line breaks is safe, since no JSON string has a raw one."""
    return encode(shown).replace(b"\n", b" ").replace(b"\r", b" ") + b"\n"


def _as_text(shown: _Preview) -> str:
    lines = [f"# Record {shown.record}"]
    if shown.event:
        codes = f"charge {shown.charge_code or 'none'}, order {shown.order_code or 'none'}"
        published = f", published at {shown.published_at}" if shown.published_at else ""
        lines += [f"Account {shown.account}, {codes}{published}", bytes(shown.event).decode()]
    if shown.rejected:
        lines.append(f"Rejected: {shown.rejected}")
    if shown.skipped:
        lines.append(f"Skipped: {shown.skipped}")
    elif shown.not_sent_reason:
        later = " Once the seller is moved, these requests are made." if shown.requests else ""
        lines.append(f"Not sent: {shown.not_sent_reason}.{later}")
    for post in shown.requests or ():
        whose = f" of the parent {post.parent}" if post.parent else ""
        lines += ["", f"POST {post.url} ({post.endpoint_id or 'postback'}{whose}, format {post.format})"]
        lines += (
            [post.error]
            if post.error
            else [*(f"{name}: {value}" for name, value in post.headers.items()), "", post.body or ""]
        )
    return "\n".join(lines) + "\n\n"
