"""Reads codes and ids as people paste them, in the console and in the commands.

A comma, a semicolon or a space may separate two codes, or be part of one. The seller's events decide which, and double
quotes overrule them.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from reenvio.model.errors import Invalid, RateLimited, Unavailable
from reenvio.model.events import MAX_NAME
from reenvio.model.types import CONTROL, Scope
from reenvio.query.operations.controls.erasures import known_codes
from reenvio.query.operations.history.events import known_ids
from reenvio.query.operations.history.sessions import SharedHistory
from reenvio.query.web.ui.list_filters import pasted

FIELDS = ("order_codes", "charge_codes", "event_ids")

_QUOTED = re.compile(r'(?<![^\s,;])("(?:[^"]|"")++")(?![^\s,;])')  # a quote within is doubled
_SEPARATORS = (_QUOTED, re.compile(r"[,;](?:\s|$)"), re.compile("[,;]"), re.compile(r"\s"))  # the surest first
_SPECIAL = re.compile(r'[\s,;"]')


class Reading(NamedTuple):
    codes: list[str]
    guessed: list[str]  # the texts that were split although they may be one code


class TypedCodes(NamedTuple):
    by_field: dict[str, list[str]]
    guessed: list[str]

    @property
    def codes(self) -> list[str]:
        return [code for codes in self.by_field.values() for code in codes]

    @property
    def exact(self) -> dict[str, str]:
        """Return each field as a text that reads as these codes, whatever the history has by then."""
        return {name: "\n".join(map(_spelled, codes)) for name, codes in self.by_field.items()}


async def read_typed(
    history: SharedHistory, account: str, mode: object, typed: Mapping[str, Sequence[str]], *, may_guess: bool
) -> TypedCodes:
    """Read each field's texts. A guess is for a person to check, so without `may_guess` it raises Invalid."""
    scope, result = Scope(pasted(account), "test" if mode == "test" else "live"), TypedCodes({}, [])
    for name, texts in typed.items():
        known = await _known(history, scope, name, candidates(name, texts))
        codes, guessed = read_codes(name, texts, known)
        if guessed and not may_guess:
            unknown = ", ".join(each for each in read_codes(name, guessed[:1], known).codes if each not in known)
            message = f"{guessed[0]!r} may be one code or several, and the history has no {unknown}"
            advice = "Give each code by itself, or put one that has a comma or a space in double quotes"
            raise Invalid(f"{message}. {advice}", field=name, reason="one_code_or_several", text=guessed[0])
        result.by_field[name] = codes
        result.guessed.extend(guessed)
    return result


def candidates(name: str, texts: Sequence[str]) -> set[str]:
    """Return the codes that `read_codes` may ask about."""
    doubtful = (line for text in texts for line in _lines(name, text) if _SPECIAL.search(line))
    return {each for line in doubtful for each in _pieces(line) if len(each) <= MAX_NAME and not CONTROL.search(each)}


def read_codes(name: str, texts: Sequence[str], known: Collection[str]) -> Reading:
    """Split a field's texts. One that has no code stays as it is, since with no ids a cancellation covers more."""
    readings = [(text, _joined([_read(line, known) for line in _lines(name, text)])) for text in texts]
    return _joined([reading if reading.codes else Reading([text], []) for text, reading in readings])


def _lines(name: str, text: str) -> list[str]:
    """Split at what no code of the field can hold."""
    return text.split() if name == "event_ids" else text.replace("\t", "\n").splitlines()


def _pieces(text: str, level: int = 0) -> Iterator[str]:
    yield text
    if level < len(_SEPARATORS):
        for part in _split(text, level):
            yield from _pieces(part, level + 1)


def _read(text: str, known: Collection[str], level: int = 0) -> Reading:
    if text in known or level == len(_SEPARATORS):
        return Reading([text], [])
    if _QUOTED.fullmatch(text):
        return Reading([text[1:-1].replace('""', '"')], [])
    parts = _split(text, level)
    codes, guessed = _joined([_read(part, known, level + 1) for part in parts])
    may_be_one = len(parts) > 1 and len(text) <= MAX_NAME and _SEPARATORS[level] is not _QUOTED
    return Reading(codes, [text] if may_be_one and not all(each in known for each in codes) else guessed)


def _split(text: str, level: int) -> list[str]:
    return list(filter(None, map(pasted, _SEPARATORS[level].split(text))))


def _joined(readings: Sequence[Reading]) -> Reading:
    return Reading([code for each in readings for code in each.codes], [at for each in readings for at in each.guessed])


def _spelled(code: str) -> str:
    return '"' + code.replace('"', '""') + '"' if _SPECIAL.search(code) or pasted(code) != code else code


async def _known(history: SharedHistory, scope: Scope, name: str, codes: set[str]) -> set[str]:
    with suppress(Unavailable, RateLimited):
        if codes and name == "event_ids":
            return await known_ids(history, scope.account, codes)
        if codes:
            return await known_codes(history, scope, name, codes)
    return set()
