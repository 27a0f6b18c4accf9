"""A topic setting that Reenvio wants, and what follows if the cluster applies another value."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from reenvio.model.times import format_duration

_MOST_NAMED = 4  # topics


@dataclass(frozen=True)
class TopicSetting:
    name: str
    value: int | str
    also: Literal["lower", "higher"] | None = None  # which other values do as well
    cost: str = ""  # of a worse value. A setting without one is required
    substitutes: tuple[int, ...] = ()  # to ask for if the value is refused, best first
    worst: int | None = None  # that an optional setting may have

    def is_met_by(self, actual: str | None) -> bool:
        """Tell whether a topic's value does as well as the wanted one. None stands for an unknown value."""
        return self._reaches(actual, self.value)

    def can_do_with(self, actual: str | None) -> bool:
        if not self.cost:
            return self.is_met_by(actual)
        return self.worst is None or actual is None or self._reaches(actual, self.worst)

    def values_to_try(self, actual: str | None) -> list[str]:
        """Return the wanted value, and then each substitute for it that would improve on `actual`."""
        worse = (each for each in self.substitutes if not self.is_met_by(str(each)))
        return [str(self.value), *(str(each) for each in worse if not self._reaches(actual, each))]

    def _reaches(self, actual: str | None, goal: int | str) -> bool:
        if actual is None:
            return False
        if self.also and actual.isdecimal():
            return int(actual) <= int(goal) if self.also == "lower" else int(actual) >= int(goal)
        return is_same(actual, str(goal))


class Shortfall(NamedTuple):
    """An optional setting that a topic lacks."""

    topic: str
    setting: TopicSetting
    actual: str | None


def is_same(one: str | None, other: str | None) -> bool:
    """Compare two values of a setting. Clusters differ in the case, the spaces and the order of a list."""
    return _items(one) == _items(other)


def _items(value: str | None) -> set[str]:
    return {item.strip().lower() for item in (value or "").split(",")}


def explain(shortfalls: Iterable[Shortfall]) -> list[str]:
    """Return a heading and one line for each setting, or nothing if no topic lacks one."""
    by_name = defaultdict(list)
    for each in shortfalls:
        by_name[each.setting.name].append(each)
    if not by_name:
        return []
    heading = "Kafka refuses the values that Reenvio prefers for these topic settings. Reenvio goes on without them:"
    return [heading, *(_line(name, by_name[name]) for name in sorted(by_name))]


def _line(name: str, shortfalls: list[Shortfall]) -> str:
    values = " or ".join(sorted({_shown(name, each.actual) for each in shortfalls}))
    topics = sorted(each.topic for each in shortfalls)
    where = ", ".join(topics) if len(topics) <= _MOST_NAMED else f"{len(topics)} topics"
    return f"  {name} is {values} on {where}: {'; '.join(sorted({each.setting.cost for each in shortfalls}))}."


def _shown(name: str, value: str | None) -> str:
    if value is None:
        return "not disclosed"
    return format_duration(int(value)) if name.endswith(".ms") and value.isdecimal() and int(value) else value
