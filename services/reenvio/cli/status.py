"""`reenvio status`: prints each consumer group's and topic's lag, how overdue it is, the backlog and pauses."""

import msgspec
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from reenvio.controls.follower import Controls
from reenvio.controls.records import Pause
from reenvio.controls.rules import Rules
from reenvio.history.session import open_history
from reenvio.kafka.connection import connect
from reenvio.kafka.lag import LagReport, measure_lag
from reenvio.model.records import BacklogSize
from reenvio.model.times import SECOND, format_time
from reenvio.model.types import Millis
from reenvio.query.operations.controls.backlog_sizes import ReportedBacklog
from reenvio.query.operations.controls.pauses import pause_view
from reenvio.runtime.clock import now
from reenvio.runtime.settings import Settings

LARGEST = 10  # targets that are listed with their backlog
_POSTGRES = {
    "ok": "Postgres is answering",
    "down": "Postgres is not answering, so the history cannot be read. Sending is not affected",
    "unchecked": "Postgres was not checked, since REENVIO_DATABASE_URL is not set",
}


async def status(settings: Settings, *, as_json: bool) -> bool:
    """Print the status, and return whether all roles run on time and Postgres answers. Held work is not late."""
    async with connect(settings) as kafka, (controls := Controls(kafka)).following():
        pauses = list(controls.rules.pauses.values())
        found = await measure_lag(kafka, settings.delivery_timeout)
        await (backlog := ReportedBacklog(kafka)).refresh()
        unused, waiting = kafka.layout.unused(), kafka.layout.waiting()
    postgres = await _postgres_state(settings)
    healthy = postgres != "down" and all(group.state == "ok" for group in found.groups)
    if as_json:
        groups = [msgspec.structs.asdict(group) | {"state": group.state} for group in found.groups]
        report = {"healthy": healthy, "postgres": postgres, **msgspec.structs.asdict(found), "groups": groups}
        largest = [{"target": target, **_as_json(size)} for target, size in backlog.largest(LARGEST).items()]
        report["backlog"] = {**_as_json(backlog.total), "largest": largest}
        report["pauses"] = [msgspec.structs.asdict(pause_view(each)) for each in pauses]
        report["unused_partitions"] = unused
        print(msgspec.json.format(msgspec.json.encode(report)).decode())
    else:
        _print(found, backlog, pauses, [*waiting, *unused, _POSTGRES[postgres]])
    return healthy


async def _postgres_state(settings: Settings) -> str:
    if not settings.database_url:
        return "unchecked"
    async with open_history(settings, Rules(), size=1, timeout=None) as history:
        return "ok" if await history.is_answering() else "down"


def _as_json(size: BacklogSize | None) -> dict[str, object]:
    if size is None:
        return {"count": 0, "oldest_at": None, "age_seconds": 0}
    return {"count": size.count, "oldest_at": format_time(size.oldest_at), "age_seconds": _age(size.oldest_at)}


def _age(since: Millis) -> float:
    return max(now() - since, 0) / SECOND


def _print(found: LagReport, backlog: ReportedBacklog, pauses: list[Pause], notes: list[str]) -> None:
    groups = _table("GROUP", "STATE", "MEMBERS", "LAG", "OVERDUE")
    for group in found.groups:
        state = Text(group.state, style="green" if group.state == "ok" else "bold red")
        groups.add_row(group.name, state, _count(group.members), _count(group.lag), _duration(group.overdue_seconds))
    topics = _table("TOPIC", "PARTITIONS", "RECORDS", "LAG", "OVERDUE")
    for topic in found.topics:
        counts = map(_count, (topic.partitions, topic.records, topic.lag))
        topics.add_row(topic.name, *counts, _duration(topic.overdue_seconds))
    held = _table("BACKLOG", "HELD", "OLDEST")
    for name, size in {"in all": backlog.total, **backlog.largest(LARGEST)}.items():
        held.add_row(name, _count(size.count if size else 0), _duration(_age(size.oldest_at) if size else None))
    console = Console(markup=False, highlight=False, width=300)  # wide, so that no name is cut
    console.print(groups, "", topics, "", held)
    if pauses:
        paused = Table("PAUSE", "OF", "FOR", "REASON", box=None, pad_edge=False)
        for each in pauses:
            age = _duration(_age(each.created_at))
            paused.add_row(Text(each.id, style="bold yellow"), each.account or "every seller", age, Text(each.reason))
        console.print("", paused)
    console.print("", *(f"{sentence}." for sentence in notes), sep="\n")
    if found.awaiting_redrive:
        console.print(f"\n{found.awaiting_redrive:,} rejected record(s): mend their cause, then run `reenvio redrive`.")


def _table(name: str, *figures: str) -> Table:
    return Table(name, *(Column(title, justify="right") for title in figures), box=None, pad_edge=False)


def _count(number: int | None) -> str:
    return "" if number is None else f"{number:,}"


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}h{minutes:02}m" if hours else f"{minutes}m{rest:02}s" if minutes else f"{rest}s"
