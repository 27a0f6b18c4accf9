"""`reenvio redrive`: publish rejected records again."""

from contextlib import suppress
from functools import partial

from reenvio.cli.progress_bar import progress_bar
from reenvio.controls.follower import Controls
from reenvio.controls.rules import Rules
from reenvio.fanout.sources import read_record
from reenvio.kafka.connection import connect
from reenvio.kafka.record_format import KafkaRecord
from reenvio.kafka.redrive import publish_rejected
from reenvio.model.errors import Refusal
from reenvio.runtime.settings import Settings


async def redrive(settings: Settings) -> None:
    async with connect(settings) as kafka, (controls := Controls(kafka)).following():
        with progress_bar("Rejected records") as report:
            is_wanted = partial(_is_not_erased, settings, controls.rules)
            sent, left = await publish_rejected(kafka, is_wanted, lambda done: report(done, None))
    print(
        f"Published {sent:,} rejected record(s) again."
        + (f" Left {left:,} that are empty, too large or erased." if left else "")
    )


def _is_not_erased(settings: Settings, rules: Rules, record: KafkaRecord) -> bool:
    """The fan-out would erase it too, but a new copy would outlast the erasure's `kafka_clear_at`."""
    with suppress(Refusal):
        return not rules.is_erased(read_record(settings.topics, record, settings.timezone).subject)
    return True
