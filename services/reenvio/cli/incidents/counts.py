"""Shows a count as the console does, and asks before the step that it is of."""

from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC
from typing import TypeVar

from reenvio.cli.incidents.shared import confirm
from reenvio.model.errors import Unavailable
from reenvio.model.times import SECOND
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.counts import Count
from reenvio.query.web.console.typed_codes import FIELDS, read_typed
from reenvio.query.web.ui.language import LANGUAGES
from reenvio.query.web.ui.local_time import LocalTime

C = TypeVar("C", bound=Count)
_english = LANGUAGES["en"]


async def with_codes_read(backend: Backend, fields: Mapping[str, object], *, yes: bool) -> Mapping[str, object]:
    """Split the lists that were pasted into one option."""
    given = {name: texts for name in FIELDS if isinstance(texts := fields.get(name), list)}
    account, mode = str(fields["account"] or ""), fields["mode"]
    typed = await read_typed(backend.history, account, mode, given, may_guess=not yes)
    for text in typed.guessed:
        print(_english.text("count.guessed", text=text))
    return {**fields, **typed.by_field}


def show(count: Count, sentence: str) -> None:
    if count.history_behind_seconds:
        length = LocalTime(UTC, _english).length(count.history_behind_seconds * SECOND)
        print(f"{_english.text('count.behind.title')}. {_english.text('count.behind.text', length=length)}")
        sentence = f"{_english.text('count.behind.so_far')} {sentence}"
    print(sentence)
    for name, number in count.remarks.items():
        print(_english.text(f"count.{name}", count=number))
    if kept_by := getattr(count, "kept_by", None):
        print(_english.text("count.kept_by"), ", ".join(kept_by))
    if unmatched := getattr(count, "unmatched", None):
        print(_english.text("count.unmatched"), ", ".join(unmatched))


async def if_countable(count: Awaitable[C], done: str) -> C | None:
    """Go on without the count while Postgres is down, since the control itself needs only Kafka."""
    try:
        return await count
    except Unavailable as outage:
        print(f"The events cannot be counted, but they can be {done}. {outage}.")
        return None


async def count_and_confirm(
    count: Callable[[], Awaitable[C | None]], sentence: Callable[[C], str], question: str, *, yes: bool
) -> C | None:
    if shown := await count():
        show(shown, sentence(shown))
    await confirm_count(shown, count, sentence, question, yes=yes)
    return shown


async def confirm_count(
    shown: C | None, count: Callable[[], Awaitable[C | None]], sentence: Callable[[C], str], question: str, *, yes: bool
) -> None:
    """Ask about a count. If it has grown while the question waited, show that and ask once more."""
    confirm(question, yes=yes)
    if not yes and shown and (again := await count()) and again.size > shown.size:
        print(_english.text("reason.count_grew"))
        show(again, sentence(again))
        confirm(question, yes=False)
