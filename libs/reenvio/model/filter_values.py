"""The values of an event as a filter sees them, and an index of those that a path with `*` reaches.

A seller may have 2,000 conditions, and a list 100,000 items. With the index, the work is their sum, not their product.
"""

import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from functools import cached_property, lru_cache
from itertools import islice
from operator import itemgetter

from reenvio.model.filter_paths import ANY_ITEM

ABSENT = object()
_COMPOUND = object()  # a list or an object; a filter can only ask whether it exists

_DECIMAL = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?")
# With no traps, an exponent beyond a decimal's range gives infinity or zero, and no error.
_decimal = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[]).create_decimal
read_exactly = json.JSONDecoder(parse_int=_decimal, parse_float=_decimal).decode


def canonical(text: str) -> str:
    """Spell a JSON text in one way, whatever its spaces, its escapes and the order of its keys at any depth."""
    return json.dumps(read_exactly(text), sort_keys=True, default=lambda number: {"": str(number)})


def comparable(value: object) -> object:
    """Return a value in a form that can be hashed, and in which true does not equal 1."""
    return _COMPOUND if isinstance(value, dict | list) else (value,) if isinstance(value, bool) else value


def number_in(value: object) -> Decimal | None:
    """Return a number, or the one that a text such as "150.00" spells."""
    return value if isinstance(value, Decimal) else _number_in_text(value) if isinstance(value, str) else None


@lru_cache(maxsize=64)  # or every condition would read a long text again
def _number_in_text(text: str) -> Decimal | None:
    return _decimal(text) if _DECIMAL.fullmatch(text) else None


class Reached:
    """The values at the end of a path. `has_gap` means that some branch, such as one list item, lacks the path."""

    def __init__(self, values: list[object], *, has_gap: bool = False) -> None:
        self._values = values
        self._has_gap = has_gap
        self._next: dict[str, Reached] = {}

    def along(self, steps: tuple[str, ...]) -> "Reached":
        reached = self
        for step in steps:
            if not reached._values:
                break
            if step not in reached._next:
                reached._next[step] = reached._step(step)
            reached = reached._next[step]
        return reached

    def witnesses(self, choices: Collection[object], is_high_enough: Callable[[object], bool]) -> Iterator[object]:
        """Yield a few comparable values. If any of all the values meets a condition, one of these does.

        `choices` is what the condition's `eq` and `in` name, and `is_high_enough` tests its `gt` and `gte`. Values
        come in twos, since its `ne` may rule one out.
        """
        if self._has_gap:
            yield ABSENT
        yield from (choice for choice in choices if choice in self._distinct)
        yield from islice(self._distinct, 2)
        lowest = bisect_left(self._numbers, True, key=is_high_enough)
        yield from self._numbers[lowest : lowest + 2]

    def _step(self, step: str) -> "Reached":
        if step != ANY_ITEM:
            found = self._members.get(step, [])
            return Reached(found, has_gap=self._has_gap or len(found) < len(self._values))
        groups = list(map(_items, self._values))
        return Reached([item for group in groups for item in group], has_gap=self._has_gap or not all(groups))

    @cached_property
    def _members(self) -> dict[str, list[object]]:
        members = defaultdict(list)
        for value in self._values:
            if isinstance(value, dict | list):
                for key, member in value.items() if isinstance(value, dict) else enumerate(value):
                    members[str(key)].append(member)
        return members

    @cached_property
    def _distinct(self) -> set[object]:
        return set(map(comparable, self._values))

    @cached_property
    def _numbers(self) -> list[object]:
        """Return the distinct values that are numbers or numeric strings, in ascending order."""
        numbered = [(number, value) for value in self._distinct if (number := number_in(value)) is not None]
        return [value for _, value in sorted(numbered, key=itemgetter(0))]


def _items(value: object) -> list[object]:
    """Return the values that `*` reaches: a list's items, or an object's member that is named `*`."""
    if isinstance(value, dict) and ANY_ITEM in value:
        return [value[ANY_ITEM]]
    return value if isinstance(value, list) else []
