"""A filter's paths into an event's body: how they are spelled, and which ones a body has."""

import re
from collections.abc import Iterator

from reenvio.model.errors import Invalid
from reenvio.model.types import CONTROL

ANY_ITEM = "*"
ACCOUNT = "account"  # only the body of a child's event has it
MAX_MIXED_STEPS = 4  # of `*` and numbers in one path; each more doubles the number of paths that can reach a value

_TEXT_FIELDS = ("id", "object", "type", "mode", "created_at", ACCOUNT)  # the body's other field is `data`
_WRAPPERS = ("$", "body", "payload", "event")  # other tools' names for the whole body
_BRACKETS = re.compile(r"\[([^][]*)]")
_SELECTION = re.compile(r"|-[0-9]+|.*[?:,].*", re.DOTALL)  # such as [], [-1] or [0:2]


def check_path(path: str) -> None:
    """Raise Invalid if the path can only be a mistake, with its right spelling where there is one."""
    steps = path.split(".")
    is_rooted = steps[0] == "data" or path in _TEXT_FIELDS
    if not is_rooted or re.search(r"[][]", path) or CONTROL.search(path) or steps != _tidied(steps):
        right = _respelled(path[:200])
        if right is None:
            raise Invalid("give a path into the event's body, such as data.object.amount", reason="filter_path")
        raise Invalid(f"give a path into the event's body, spelled as {right}", reason="filter_spelling", right=right)
    numbers = sum(map(str.isdecimal, steps))
    if numbers and ANY_ITEM in steps and numbers + steps.count(ANY_ITEM) > MAX_MIXED_STEPS:
        message = f"a path with both `*` and numbers may have {MAX_MIXED_STEPS} of them in all"
        raise Invalid(message, reason="filter_mixed_steps", most=MAX_MIXED_STEPS)


def _respelled(path: str) -> str | None:
    """Read a path as JSONPath, jq, a JSON Pointer or PHP would write it."""
    dotted = _BRACKETS.sub(_as_step, CONTROL.sub("", path).strip("{} "))
    separators = r"[][.]|->" if "." in path else r"[][./]|->"
    steps = _tidied(re.split(separators, dotted))
    while len(steps) > 1 and steps[0] in _WRAPPERS:
        del steps[0]
    if not steps:
        return None
    if (first := steps[0].lower()) == "data" or (first in _TEXT_FIELDS and len(steps) == 1):
        return ".".join([first, *steps[1:]])
    return ".".join(["data", *steps])


def _as_step(brackets: re.Match[str]) -> str:
    inside = brackets[1].strip()
    return "." + (ANY_ITEM if _SELECTION.fullmatch(inside) else inside.strip("'\"")) + "."


def _tidied(steps: list[str]) -> list[str]:
    return [step.strip() for step in steps if step.strip()]


def generalised(path: str) -> str:
    """Put `*` for each number, since an example's list shows what its items are like and not how many there are."""
    return ".".join(ANY_ITEM if step.isdecimal() else step for step in path.split("."))


def paths_of_event(data: object) -> frozenset[str]:
    """Return every generalised path of a body with this `data`."""
    return frozenset([*_TEXT_FIELDS, *map(generalised, _paths(data, "data"))])


def _paths(value: object, path: str) -> Iterator[str]:
    yield path
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}.{ANY_ITEM}")
    elif isinstance(value, dict):
        for key, member in value.items():
            if "." not in key:  # no path can name it
                yield from _paths(member, f"{path}.{key}")
