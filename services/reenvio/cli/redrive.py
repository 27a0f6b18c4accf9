"""`reenvio redrive`: publish rejected records again."""

import re
from functools import partial
from itertools import product

from msgspec.structs import replace

from reenvio.cli.progress_bar import progress_bar
from reenvio.controls.follower import Controls
from reenvio.controls.rules import Rules, Subject
from reenvio.fanout.schema_registry import TIMEOUT
from reenvio.fanout.sources import Reader
from reenvio.kafka.connection import connect
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.redrive import publish_rejected
from reenvio.kafka.rejects import source_of
from reenvio.model.errors import Refusal
from reenvio.model.topics import Topics
from reenvio.model.types import MODES, Millis
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|/)")
_QUOTE = re.compile(r'\\*"')  # escaped too, for JSON within a string
_ESCAPED_STRING = re.compile(r'(?=:\s{0,9}"((?:[^"\\]|\\.){1,128})")')  # an id may hold a quote or a backslash
_NUMERIC_CODE = re.compile(r'(?:id|code|account)\\*"\s*:\s*([0-9]+)', re.IGNORECASE)


async def redrive(settings: Settings) -> None:
    reader = Reader(settings)
    async with connect(settings) as kafka, (controls := Controls(kafka)).following():
        with progress_bar("Rejected records") as report:
            wanted = partial(_not_erased, reader, controls.rules, settings.topics)
            sent, left = await publish_rejected(kafka, wanted, lambda done: report(done, None))
    print(
        f"Published {sent:,} rejected record(s) again."
        + (f" Left {left:,} that are repeats, empty, too large or erased." if left else "")
    )


async def _not_erased(reader: Reader, rules: Rules, topics: Topics, records: list[KafkaRecord]) -> list[KafkaRecord]:
    """Leave out erased records. The fan-out would erase them, but a new copy would outlast `kafka_clear_at`."""
    wanted = []
    for record in records:
        again = replace(record, topic=topics.events)  # as the fan-out will find it
        if await reader.load_schemas([again], patience=TIMEOUT):
            raise Fatal("The registry of REENVIO_SCHEMA_REGISTRY_URL is not answering; redrive again when it is")
        try:
            is_erased = rules.is_erased(reader.read(again).subject)
        except Refusal:
            is_erased = _names_erased(rules, record, source_of(topics, record).timestamp)
        if not is_erased:
            wanted.append(record)
    return wanted


def _names_erased(rules: Rules, record: KafkaRecord, published_at: Millis) -> bool:
    """Say whether a record that is no valid event holds an account's id, and a code or an id of hers that is erased."""
    headers = [content for name, content in record.headers if not name.startswith(("reason", "source_"))]
    parts = record.key, record.value, *headers
    text = '"'.join(part.decode(errors="replace") for part in parts if part)
    escaped = [re.sub(r"\\(.)", r"\1", each) for each in _ESCAPED_STRING.findall(text)]
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else "/", text)
    words = {*_QUOTE.split(text), *escaped, *_NUMERIC_CODE.findall(text)}
    accounts = [word for word in words if rules.may_be_erased(word, published_at)]
    return any(
        rules.is_erased(Subject(account, mode, word, "", published_at, word, word))
        for account, mode, word in product(accounts, MODES, words)
    )
