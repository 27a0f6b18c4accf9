"""`reenvio publish`: validates a file of events and writes them directly to Kafka."""

import secrets
from functools import partial
from pathlib import Path

from reenvio.cli.json_file_reader import open_json
from reenvio.cli.progress_bar import progress_bar
from reenvio.directory.directory import Directory
from reenvio.kafka.connection import connect
from reenvio.kafka.rejects import Source
from reenvio.model import outgoing
from reenvio.model.errors import Invalid, Unavailable
from reenvio.model.events import read_event
from reenvio.model.topics import FROM_FILE, Outgoing
from reenvio.runtime.clock import now
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings


async def publish(settings: Settings, path: Path) -> None:
    total = done = 0
    with open_json(path) as file:
        async with connect(settings) as kafka, Directory(kafka).following() as directory:
            read = partial(_record, settings, directory)
            with progress_bar("Checking") as report:
                async for batch in file.batches(read):
                    report(total := total + len(batch), None)
            with progress_bar("Publishing") as report:
                async for batch in file.batches(read):
                    try:
                        await kafka.writer.write_now(batch)
                    except Unavailable:
                        raise Fatal(f"Kafka stopped answering after the first {done:,} of {total:,} events") from None
                    report(done := done + len(batch), total)
    print(f"Published {done:,} event(s).")


def _record(settings: Settings, directory: Directory, raw: bytes) -> Outgoing:
    # The default id is derived from `source`, so a record that is written to Kafka twice is still delivered once.
    source = Source(FROM_FILE, 0, secrets.randbits(63), now())
    event = read_event(raw, default_id=source.event_id, default_time=source.timestamp, zone=settings.timezone)
    if event.account not in directory.accounts.by_id:
        raise Invalid(f"Unknown account {event.account!r}")
    if event.account in directory.accounts.by_id.closed:
        raise Invalid(f"The account {event.account!r} is closed")
    return outgoing.event(settings.topics, event.charge_code or event.id, raw, source.headers())
