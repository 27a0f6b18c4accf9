"""`reenvio redrive`: publish rejected records again."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from reenvio.cli.progress_bar import progress_bar
from reenvio.controls.follower import Controls
from reenvio.controls.rules import Rules
from reenvio.fanout.schema_registry import TIMEOUT
from reenvio.fanout.sources import Reader
from reenvio.kafka.connection import connect
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.redrive import publish_rejected
from reenvio.model.errors import Refusal
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings


async def redrive(settings: Settings) -> None:
    reader = Reader(settings)
    async with connect(settings) as kafka, (controls := Controls(kafka)).following():
        with progress_bar("Rejected records") as report:
            wanted = partial(_not_erased, reader, controls.rules, settings.topics.events)
            sent, left = await publish_rejected(kafka, wanted, lambda done: report(done, None))
    print(
        f"Published {sent:,} rejected record(s) again."
        + (f" Left {left:,} that are empty, too large or erased." if left else "")
    )


async def _not_erased(reader: Reader, rules: Rules, topic: str, records: list[KafkaRecord]) -> list[KafkaRecord]:
    """The fan-out would erase the others too, but a new copy would outlast the erasure's `kafka_clear_at`."""
    wanted = []
    for record in records:
        again = replace(record, topic=topic)  # as the fan-out will find it
        if await reader.load_schemas([again], patience=TIMEOUT):
            raise Fatal("The registry of REENVIO_SCHEMA_REGISTRY_URL is not answering; redrive again when it is")
        with suppress(Refusal):
            if rules.is_erased(reader.read(again).subject):
                continue
        wanted.append(record)
    return wanted
