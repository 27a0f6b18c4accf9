"""An endpoint's filter: conditions on an event's body, all of which must hold.

A filter is stored as its JSON text, so that its numbers keep every digit.
"""

import operator
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from msgspec import Raw

from reenvio.model.encoding import encode
from reenvio.model.errors import Invalid, Mistakes
from reenvio.model.filter_paths import ACCOUNT, ANY_ITEM, check_path
from reenvio.model.filter_values import ABSENT, Reached, canonical, comparable, number_in, read_exactly

MAX_CONDITIONS = 20
MAX_CHOICES = 100  # in one `in`
MAX_FILTER_BYTES = 8 * 1024

Conditions = Mapping[str, Raw]  # by path, as they are given and shown

_ORDERINGS = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}
_OPERATORS = ("eq", "ne", "in", *_ORDERINGS, "exists")


class _Condition:
    """A path, and the tests that one value there must all pass. They take values in their comparable form."""

    def __init__(self, path: str, given: Any) -> None:
        operands = given if isinstance(given, dict) else {"eq": given}
        if not operands:
            raise Invalid(f"give a value, or one of {', '.join(_OPERATORS)}", reason="filter_operator")
        tests = {name: _test(name, operand) for name, operand in operands.items()}
        self.path, self.steps = path, tuple(path.split("."))
        self.is_of_any_item = ANY_ITEM in self.steps
        self.holds = _all_of(list(tests.values()))
        self.is_high_enough = _all_of([tests[name] for name in ("gt", "gte") if name in tests])
        self.choices = [comparable(each) for each in ([operands["eq"]] if "eq" in operands else operands.get("in", ()))]
        self.compared_with = [*operands.get("in", ()), *(operands[name] for name in ("eq", "ne") if name in operands)]


class Body:
    """An event's body. It is fetched and parsed once, and only if a filter is asked about it."""

    def __init__(self, fetch: Callable[[], bytes]) -> None:
        self._fetch = fetch

    def passes(self, filter: str | None) -> bool:
        return filter is None or all(map(self._meets, _conditions(filter)))

    def unmet(self, filter: str) -> list[str]:
        return [condition.path for condition in _conditions(filter) if not self._meets(condition)]

    @cached_property
    def _parsed(self) -> object:
        return read_exactly(self._fetch().decode())

    @cached_property
    def _index(self) -> Reached:
        return Reached([self._parsed])

    def _meets(self, condition: _Condition) -> bool:
        if condition.is_of_any_item:
            reached = self._index.along(condition.steps)
            return any(map(condition.holds, reached.witnesses(condition.choices, condition.is_high_enough)))
        value = self._parsed
        for step in condition.steps:
            if isinstance(value, dict) and step in value:
                value = value[step]
            elif isinstance(value, list) and step.isdecimal() and len(step) < 7 and int(step) < len(value):
                value = value[int(step)]
            else:
                return condition.holds(ABSENT)
        return condition.holds(comparable(value))


def checked_filter(given: Conditions) -> str | None:
    """Return the filter's text to store, or None for no conditions. Raises Invalid, naming the wrong condition."""
    if len(given) > MAX_CONDITIONS:
        message = f"`filter` has {len(given)} conditions, over the limit of {MAX_CONDITIONS}"
        raise Invalid(message, field="filter", reason="too_many_conditions", most=MAX_CONDITIONS)
    compact = {}
    with Mistakes() as mistakes:
        for path, condition in given.items():
            with mistakes.noted():
                compact[path] = _checked_condition(path, condition)
    if len(text := encode(compact)) > MAX_FILTER_BYTES:
        raise Invalid(f"`filter` is {len(text):,} bytes, over the limit of 8 KiB", field="filter", reason="long_filter")
    return text.decode() if given else None


def is_same_filter(one: str | None, other: str | None) -> bool:
    """Tell whether two filters are equal, ignoring key order and escapes."""
    return len({each and canonical(each) for each in (one, other)}) == 1


def conditions_of(filter: str) -> dict[str, Raw]:
    return msgspec.json.decode(filter, type=dict[str, Raw])


def required_paths(filter: str) -> list[str]:
    """Return the paths without which no event meets the filter."""
    return [condition.path for condition in _conditions(filter) if not condition.holds(ABSENT)]


def named_accounts(filter: str) -> list[object] | None:
    """Return the values that the filter compares `account` with, or None if it has no such condition."""
    return next((each.compared_with for each in _conditions(filter) if each.path == ACCOUNT), None)


def _checked_condition(path: str, condition: Raw) -> Raw:
    try:
        check_path(path)
        compact = msgspec.json.format(bytes(condition), indent=-1)
        values = _Condition(path, read_exactly(compact.decode())).compared_with
        if path == ACCOUNT and not all(isinstance(each, str) and each == each.strip() for each in values):
            raise Invalid('give an id as text with no spaces around it, such as "42"', reason="filter_account")
    except ValueError:
        mistake = Invalid("it holds half of a character, such as \\ud83d", reason="filter_value")
    except Invalid as error:
        mistake = error
    else:
        return Raw(compact)
    message = f"`filter`: the condition on {path[:200]!r} is wrong: {mistake}"
    raise Invalid(message, field="filter", reason=mistake.reason, path=path[:200], **mistake.values)


@lru_cache(maxsize=1024)
def _conditions(filter: str) -> list[_Condition]:
    """Read a stored filter. Its paths are not checked, since older releases stored spellings that are now refused."""
    return [_Condition(path, condition) for path, condition in read_exactly(filter).items()]


def _test(name: str, operand: Any) -> Callable[[object], bool]:
    if name == "exists":
        _require(isinstance(operand, bool), "`exists` takes true or false")
        return lambda value: (value is not ABSENT) == operand
    if compare := _ORDERINGS.get(name):
        if (bound := number_in(operand)) is None:
            raise Invalid(f"`{name}` takes a number, such as 150 or 19.90", reason="filter_value")
        return lambda value: (number := number_in(value)) is not None and compare(number, bound)
    if name == "in":
        is_list = isinstance(operand, list) and 0 < len(operand) <= MAX_CHOICES
        _require(is_list and all(map(_is_plain, operand)), f"`in` takes a list of 1 to {MAX_CHOICES} plain values")
    elif name in ("eq", "ne"):
        _require(_is_plain(operand), f"`{name}` takes text, a number, true, false or null; for a list, use `in`")
    else:
        raise Invalid(f"{name[:40]!r} is none of {', '.join(_OPERATORS)}", reason="filter_operator")
    choices, is_wanted = set(map(comparable, operand if name == "in" else [operand])), name != "ne"
    return lambda value: (value in choices) == is_wanted


def _all_of(tests: list[Callable[[object], bool]]) -> Callable[[object], bool]:
    return tests[0] if len(tests) == 1 else lambda value: all(test(value) for test in tests)


def _is_plain(value: object) -> bool:
    return not isinstance(value, dict | list)


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise Invalid(rule, reason="filter_value")
