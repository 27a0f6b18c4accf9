"""`reenvio publish`: validates a file of events and writes them directly to Kafka."""

from hashlib import sha256
from itertools import count
from pathlib import Path

from reenvio.cli.json_file_reader import JsonFile, open_json
from reenvio.cli.progress_bar import progress_bar
from reenvio.cli.publishing_run import PublishingRun
from reenvio.directory.directory import Directory
from reenvio.kafka.connection import Kafka, connect
from reenvio.model.errors import Invalid, Unavailable
from reenvio.model.topics import FROM_FILE, Outgoing
from reenvio.query.operations.idempotency_keys import IdempotencyKeys
from reenvio.query.operations.publishing.input_records import input_record
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings


async def publish(settings: Settings, path: Path) -> None:
    with open_json(path) as file:
        async with connect(settings) as kafka, (keys := IdempotencyKeys(kafka)).tail.following():
            async with Directory(kafka).following() as directory:
                total, digest = await _check(settings, directory, file)
            await _write(settings, kafka, file, await PublishingRun.of_file(keys, digest), total)
    print(f"Published {total:,} event(s).")


async def _check(settings: Settings, directory: Directory, file: JsonFile) -> tuple[int, str]:
    """Validate every event. Return their number, and a digest of them all."""
    total, digest, accounts = 0, sha256(), directory.accounts.by_id

    def check(raw: bytes) -> None:
        account = input_record(settings, raw, FROM_FILE).account
        if account not in accounts:
            raise Invalid(f"Unknown account {account!r}")
        if account in accounts.closed:
            raise Invalid(f"The account {account!r} is closed")
        digest.update(raw)

    with progress_bar("Checking") as report:
        async for batch in file.batches(check):
            report(total := total + len(batch), None)
    return total, digest.hexdigest()


async def _write(settings: Settings, kafka: Kafka, file: JsonFile, run: PublishingRun, total: int) -> None:
    indexes, batches, done = count(), 0, 0

    def record(raw: bytes) -> Outgoing:
        return input_record(settings, raw, FROM_FILE, key=run.key, index=next(indexes)).record

    try:
        with progress_bar("Publishing") as report:
            async for batch in file.batches(record):
                if (batches := batches + 1) > run.batches_done:
                    await kafka.writer.write_now(batch)
                    await run.note_published(batches)
                report(done := done + len(batch), total)
        await run.finish()
    except Unavailable:
        raise Fatal(
            f"Kafka stopped answering after the first {done:,} of {total:,} events; "
            "publish the same file again within a day, and none is sent twice"
        ) from None
