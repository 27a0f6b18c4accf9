"""An endpoint's filter: conditions on an event's body, all of which must hold.

A filter is stored as its JSON text, so that its numbers keep every digit.
"""

import json
import operator
from collections.abc import Callable, Mapping
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from reenvio.model.encoding import encode
from reenvio.model.errors import Invalid
from reenvio.model.types import CONTROL

MAX_CONDITIONS = 20
MAX_CHOICES = 100  # in one `in`
MAX_FILTER_BYTES = 8 * 1024

Conditions = Mapping[str, Raw]  # by path, as they are given and shown

_BODY_FIELDS = ("data", "id", "object", "type", "mode", "created_at")
_ORDERINGS = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}
_OPERATORS = ("eq", "ne", "in", *_ORDERINGS, "exists")
_ABSENT = object()

# With no traps, an exponent beyond a decimal's range gives infinity or zero, and no error.
_number = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[]).create_decimal
_read = json.JSONDecoder(parse_int=_number, parse_float=_number).decode


class _Check(NamedTuple):
    path: str
    steps: tuple[str, ...]
    holds: Callable[[object], bool]


class Body:
    """An event's body. It is fetched and parsed once, and only if a filter is asked about it."""

    def __init__(self, fetch: Callable[[], bytes]) -> None:
        self._fetch = fetch

    def passes(self, filter: str | None) -> bool:
        return filter is None or all(check.holds(self._at(check.steps)) for check in _checks(filter))

    def unmet(self, filter: str) -> list[str]:
        """The paths of the conditions that do not hold."""
        return list(dict.fromkeys(check.path for check in _checks(filter) if not check.holds(self._at(check.steps))))

    @cached_property
    def _parsed(self) -> object:
        return _read(self._fetch().decode())

    def _at(self, steps: tuple[str, ...]) -> object:
        value = self._parsed
        for step in steps:
            if isinstance(value, dict) and step in value:
                value = value[step]
            elif isinstance(value, list) and step.isdecimal() and len(step) < 7 and int(step) < len(value):
                value = value[int(step)]
            else:
                return _ABSENT
        return value


def checked_filter(given: Conditions) -> str | None:
    """The text to store, which is None for no conditions. Raises Invalid, naming the condition at fault."""
    if len(given) > MAX_CONDITIONS:
        message = f"`filter` has {len(given)} conditions, over the limit of {MAX_CONDITIONS}"
        raise Invalid(message, field="filter", reason="too_many_conditions", most=MAX_CONDITIONS)
    compact = {path: _checked_condition(path, condition) for path, condition in given.items()}
    if len(text := encode(compact)) > MAX_FILTER_BYTES:
        raise Invalid(f"`filter` is {len(text):,} bytes, over the limit of 8 KiB", field="filter", reason="long_filter")
    return text.decode() if given else None


def is_same_filter(one: str | None, other: str | None) -> bool:
    """However each is ordered and escaped."""
    return len({each and json.dumps(_read(each), sort_keys=True, default=repr) for each in (one, other)}) == 1


def conditions_of(filter: str) -> dict[str, Raw]:
    return msgspec.json.decode(filter, type=dict[str, Raw])


def _checked_condition(path: str, condition: Raw) -> Raw:
    try:
        compact = msgspec.json.format(bytes(condition), indent=-1)
        _compile(path, _read(compact.decode()))
    except ValueError:
        mistake = Invalid("it holds half of a character, such as \\ud83d", reason="filter_value")
    except Invalid as error:
        mistake = error
    else:
        return Raw(compact)
    message = f"`filter`: the condition on {path[:200]!r} is wrong: {mistake}"
    raise Invalid(message, field="filter", reason=mistake.reason, path=path[:200])


@lru_cache(maxsize=1024)
def _checks(filter: str) -> list[_Check]:
    return [check for path, condition in _read(filter).items() for check in _compile(path, condition)]


def _compile(path: str, condition: object) -> list[_Check]:
    steps = tuple(path.split("."))
    if steps[0] not in _BODY_FIELDS or CONTROL.search(path) or not all(step and step == step.strip() for step in steps):
        raise Invalid("give a path into the event's body, such as data.object.amount", reason="filter_path")
    operands = condition if isinstance(condition, dict) else {"eq": condition}
    if not operands:
        raise Invalid(f"give a value, or one of {', '.join(_OPERATORS)}", reason="filter_operator")
    return [_Check(path, steps, _test(name, operand)) for name, operand in operands.items()]


def _test(name: str, operand: Any) -> Callable[[object], bool]:
    if name == "exists":
        _require(isinstance(operand, bool), "`exists` takes true or false")
        return lambda value: (value is not _ABSENT) == operand
    if compare := _ORDERINGS.get(name):
        _require(isinstance(operand, Decimal), f"`{name}` takes a number, without quotes")
        return lambda value: isinstance(value, Decimal) and compare(value, operand)
    if name == "in":
        is_list = isinstance(operand, list) and 0 < len(operand) <= MAX_CHOICES
        _require(is_list and all(map(_is_plain, operand)), f"`in` takes a list of 1 to {MAX_CHOICES} plain values")
    elif name in ("eq", "ne"):
        _require(_is_plain(operand), f"`{name}` takes text, a number, true, false or null; for a list, use `in`")
    else:
        raise Invalid(f"{name[:40]!r} is none of {', '.join(_OPERATORS)}", reason="filter_operator")
    choices, is_wanted = set(map(_comparable, operand if name == "in" else [operand])), name != "ne"
    return lambda value: (_is_plain(value) and _comparable(value) in choices) == is_wanted


def _comparable(value: object) -> object:
    """In Python, true equals 1."""
    return (value,) if isinstance(value, bool) else value


def _is_plain(value: object) -> bool:
    return not isinstance(value, dict | list)


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise Invalid(rule, reason="filter_value")
