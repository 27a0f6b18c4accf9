"""`reenvio redrive`: publish rejected records again."""

from reenvio.cli.progress_bar import progress_bar
from reenvio.kafka.connection import connect
from reenvio.kafka.redrive import publish_rejected
from reenvio.runtime.settings import Settings


async def redrive(settings: Settings) -> None:
    async with connect(settings) as kafka:
        with progress_bar("Rejected records") as report:
            sent, left = await publish_rejected(kafka, lambda done: report(done, None))
    print(
        f"Published {sent:,} rejected record(s) again."
        + (f" Left {left:,} that are empty or too large." if left else "")
    )
