"""`reenvio migrate`: create or upgrade the topics and tables."""

from reenvio.cli.older_processes import require_stopped
from reenvio.cli.progress_bar import progress_bar
from reenvio.cli.retention import without_shortening_retention
from reenvio.controls.rules import Rules
from reenvio.directory.directory import Directory
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.history.session import History, open_history
from reenvio.kafka.connection import connect
from reenvio.kafka.topics import migrate_topics
from reenvio.model.urls import masked
from reenvio.model.verification import shared_urls
from reenvio.runtime.settings import Settings


async def migrate(settings: Settings) -> None:
    settings.require("kafka_brokers", "database_url")
    settings = await without_shortening_retention(settings)
    async with open_history(settings, Rules(), size=1, timeout=None) as history:
        await require_stopped(settings, history)
        _say(*await migrate_topics(settings))
        await migrate_tables(settings, history)
    # After a long history this is slow once, here, and not at the start of every process.
    async with connect(settings) as kafka, Directory(kafka).following() as directory:
        await SnapshotKeeper(kafka, directory).write(if_due=True)
        _list_shared_urls(directory)
        _say(*(f"{sentence}." for sentence in kafka.layout.waiting()))
    _say("Topics and tables are up to date.")


async def migrate_tables(settings: Settings, history: History) -> None:
    _say(*(f"Applied the migration {name}" for name in await history.schema.migrate()))
    with progress_bar("Rows copied to the new tables") as report:
        copied = await history.schema.copy_old_tables(settings.retention, report)
    if copied:
        _say(f"Copied {copied:,} rows to the new tables, and dropped the old ones")


def _list_shared_urls(directory: Directory) -> None:
    accounts = directory.accounts.by_id
    if shared := shared_urls(filter(None, map(accounts.peek, accounts))):
        _say(
            "Several accounts have each of these URLs. If the platform has a client certificate, check whose each is, "
            "and set `verified` to false on the others' endpoints:"
        )
    for owners in shared.values():
        listed = ", ".join(f"{account} ({endpoint.id})" for account, endpoint in owners)
        _say(f"  {masked(owners[0][1].url.shown)}: {listed}")


def _say(*lines: str) -> None:
    for line in lines:
        print(line, flush=True)
