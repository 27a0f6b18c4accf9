"""The index of cancellations by window, against their plain definition."""

import cProfile
import random

import pytest
from msgspec.structs import replace

from reenvio.controls.records import Cancellation
from reenvio.controls.rules import Rules, Subject
from reenvio.model.deliveries import type_matches

TYPES = ["charge.paid", "charge.paid.late", "charge.", "charge", "order.paid"]
PATTERNS = [None, None, None, "*", "charge.*", "charge.paid.*", *TYPES]


def rules_of(cancellations):
    rules = Rules()
    for offset, cancellation in enumerate(cancellations):
        rules.add(cancellation, offset)
    return rules


def covering(windows, event):
    return [
        each
        for each in windows
        if each.account in (None, event.account)
        and each.mode in (None, event.mode)
        and each.since <= event.published_at <= each.until
        and type_matches(each.event_type or "*", event.type)
    ]


def publishing_time(windows, event, topic, partition, offset):
    def is_before(ends):
        return topic in ends and (partition >= len(ends[topic]) or offset >= ends[topic][partition])

    while (found := covering(windows, event)) and all(is_before(each.input_ends) for each in found):
        event = replace(event, published_at=max(each.created_at for each in found) + 1)
    return event.published_at


def any_window(chance, number):
    until = chance.randrange(60)
    ends = {topic: tuple(chance.choices(range(8), k=chance.randint(1, 2))) for topic in "xy" if chance.random() < 0.9}
    whose = chance.choice([None, "a", "a", "b"]), chance.choice([None, None, "live", "test"])
    window = max(until - chance.choice([0, 1, 5, 30]), 0), until
    return Cancellation(
        f"can_{number}", until + chance.choice([0, 3, 40]), "why", *whose, (), chance.choice(PATTERNS), *window, ends
    )


@pytest.mark.parametrize("seed", range(60))
def test_the_index_answers_as_the_plain_definition_does(seed):
    chance = random.Random(seed)
    windows = [any_window(chance, n) for n in range(chance.choice([3, 20, 100]))]
    rules = rules_of(windows)
    for _ in range(150):
        scope = chance.choice("abc"), chance.choice(["live", "test"])
        event = Subject(*scope, "evt", chance.choice(TYPES), chance.randrange(65), None, None)
        place = chance.choice("xy"), chance.randrange(3), chance.randrange(12)
        assert rules.is_cancelled(event) == bool(covering(windows, event))
        assert rules.publishing_time(event, *place) == publishing_time(windows, event, *place)
        assert rules.publishing_time(event, *place, is_mapped=True) == event.published_at


SHAPES = {
    "disjoint": lambda n: {"since": 10 * n, "until": 10 * n + 5},
    "chained": lambda n: {"since": 10 * n, "until": 10 * n + 9, "created_at": 10 * n + 9},
    "growing": lambda n: {"since": 0, "until": n},
    "shrinking": lambda n: {"since": n, "until": 10_000 - n},
    "overlapping": lambda n: {"since": n * 7919 % 5000, "until": n * 7919 % 5000 + 2000},
    "by type": lambda n: {"since": 0, "until": 9000, "event_type": f"type_{n}.*", "mode": "live"},
    "by account": lambda n: {"since": 0, "until": 9000, "account": f"acct_{n}"},
}


def calls(function):
    with cProfile.Profile() as profile:
        result = function()
    return result, sum(each.callcount for each in profile.getstats())


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_neither_loading_one_more_window_nor_checking_an_event_costs_more_when_there_are_many(shape):
    def costs(count):
        fields = [{"created_at": 10**6 + n, "input_ends": {"x": (n, n)}} | shape(n) for n in range(count)]
        windows = [Cancellation(f"can_{n}", reason="why", **each) for n, each in enumerate(fields)]
        rules, loading = calls(lambda: rules_of(windows))
        event = Subject("acct_1", "live", "evt", "type_1.paid", 2, None, None)
        (reason, at), checking = calls(lambda: (rules.stop_reason(event), rules.publishing_time(event, "x", 0, count)))
        assert reason == "cancelled"
        assert not covering(windows, replace(event, published_at=at))
        return loading / count, checking

    for few, many in zip(costs(100), costs(1000), strict=True):
        assert many < 1.2 * few


def test_cancellations_are_listed_by_time_and_once_each():
    made = [Cancellation(f"can_{n}", at, "why", since=0, until=0) for n, at in enumerate([5, 3, 5, 9, 1])]
    rules = rules_of([*made, made[0]])
    assert rules.cancellations_before(None, 3) == [made[0], made[2], made[3]]
    assert rules.cancellations_before((5, "can_2"), 9) == [made[4], made[1], made[0]]
