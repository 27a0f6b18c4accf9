"""Reads a typed list of event ids. A comma or a semicolon may separate two ids, or be part of one."""

import re
from contextlib import suppress

from reenvio.model.errors import Invalid, RateLimited, Unavailable
from reenvio.query.operations.history.events import known_ids
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.ui.list_filters import pasted

_SEPARATORS = re.compile("[,;]")


async def event_ids(context: ConsoleContext) -> list[str]:
    """Split the form's ids at spaces. The seller's events decide what a word with a separator means."""
    words = list(filter(None, map(pasted, context.form.get("event_ids", "").split())))
    doubtful = {each for word in filter(_SEPARATORS.search, words) for ids in _readings(word) for each in ids}
    known: set[str] = set()
    if doubtful:
        with suppress(Unavailable, RateLimited):
            known = await known_ids(context.backend.history, pasted(context.form.get("account", "")), doubtful)
    return [each for word in words for each in _meant(word, known)]


def _readings(word: str) -> tuple[list[str], list[str], list[str]]:
    """Read a word as one id, as one before a separator, and as a list."""
    return [word], [word.rstrip(",;")], list(filter(None, map(pasted, _SEPARATORS.split(word))))


def _meant(word: str, known: set[str]) -> list[str]:
    *_, parts = readings = _readings(word)
    ids = next(filter(known.issuperset, readings), parts)
    if len(ids) > 1 and not known.issuperset(ids):
        shown = word[:40]
        raise Invalid(f"{shown!r} may be one id or several", field="event_ids", reason="one_id_or_several", id=shown)
    return ids
