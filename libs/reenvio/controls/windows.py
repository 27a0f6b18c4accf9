"""The cancellations by window, indexed by account, mode, type and time."""

import sys
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product, zip_longest
from typing import NamedTuple

from reenvio.controls.records import Cancellation
from reenvio.model.types import Millis, Mode

Ends = Mapping[str, Sequence[int]]  # of each input topic, by partition


class Made(NamedTuple):
    """When the last of some rules was made: by the clock, and by the ends of the topics that they all know."""

    at: Millis
    input_ends: Ends

    def combined(self, other: "Made | None") -> "Made":
        if other is None:
            return self
        ends = {
            topic: array("q", map(max, zip_longest(own, other.input_ends[topic], fillvalue=0)))
            for topic, own in self.input_ends.items()
            if topic in other.input_ends
        }
        both = Made(max(self.at, other.at), ends)
        return self if both == self else other if both == other else both  # so that equal ones share their memory

    def is_before(self, topic: str, partition: int, offset: int) -> bool:
        """Tell whether a record was written after all these rules."""
        ends = self.input_ends.get(topic)
        return ends is not None and (not 0 <= partition < len(ends) or offset >= ends[partition])


class _Timeline:
    """Time, cut where the windows that cover it change. A later window usually replaces the cuts within it."""

    __slots__ = ("_made", "_starts")

    def __init__(self) -> None:
        self._starts: list[Millis] = []
        self._made: list[Made | None] = [None]  # before the first start, and then from each

    def at(self, moment: Millis) -> Made | None:
        return self._made[bisect_right(self._starts, moment)]

    def add(self, since: Millis, until: Millis, made: Made) -> None:
        low, high = bisect_left(self._starts, since), bisect_right(self._starts, until + 1)
        cuts = [since, *(start for start in self._starts[low:high] if since < start <= until)]
        pieces = [*((start, made.combined(self.at(start))) for start in cuts), (until + 1, self.at(until + 1))]
        starts, values = [], [self._made[low]]
        for start, value in pieces:
            if value != values[-1]:
                starts.append(start)
                values.append(value)
        self._starts[low:high], self._made[low : high + 1] = starts, values


class Windows:
    """Where an account or a mode is a key, None stands for all."""

    def __init__(self) -> None:
        self.ends_at = -1  # no window covers a later time
        self._timelines: dict[tuple[str | None, Mode | None, str], _Timeline] = {}
        self._timelines_of = lru_cache(maxsize=10_000)(self._find_timelines)
        self._of_all: dict[str | None, Made] = {}  # by account

    def add(self, rule: Cancellation) -> None:
        since, until = rule.since or 0, rule.created_at if rule.until is None else min(rule.until, rule.created_at)
        if since > until:
            return
        made = Made(rule.created_at, {sys.intern(topic): array("q", ends) for topic, ends in rule.input_ends.items()})
        pattern = rule.event_type or "*"
        key = rule.account, rule.mode, f"{pattern}*" if pattern.endswith(".") else pattern
        self._timelines.setdefault(key, _Timeline()).add(since, until, made)
        self._timelines_of.cache_clear()
        self._of_all[rule.account] = made.combined(self._of_all.get(rule.account))
        self.ends_at = max(self.ends_at, until)

    def covering(self, account: str, mode: Mode, event_type: str, published_at: Millis) -> list[Made]:
        """Return when the windows that cover an event were made. The list is empty only if there is none."""
        found = []
        for timeline in self._timelines_of(account, mode, event_type):
            if made := timeline.at(published_at):
                found.append(made)
        return found

    def all_for(self, account: str) -> list[Made]:
        """Return when all the windows of the account, and those for everybody, were made."""
        return [self._of_all[whose] for whose in (None, account) if whose in self._of_all]

    def _find_timelines(self, account: str, mode: Mode, event_type: str) -> list[_Timeline]:
        keys = product((None, account), (None, mode), _patterns_of(event_type))
        return [self._timelines[key] for key in keys if key in self._timelines]


@lru_cache(maxsize=1000)
def _patterns_of(event_type: str) -> tuple[str, ...]:
    """Return every pattern that matches a type, with each prefix spelled as in `charge.*`."""
    return event_type, "*", *(f"{event_type[:end]}*" for end, letter in enumerate(event_type, 1) if letter == ".")
