"""What follows when a cluster applies another value than Reenvio wants for a topic's setting."""

import pytest

from reenvio.kafka.topic_requests import Described
from reenvio.kafka.topic_settings import Shortfall, TopicSetting, explain
from reenvio.kafka.topics import longest_segment
from reenvio.model.times import DAY, HOUR

POLICY = TopicSetting("cleanup.policy", "compact,delete")
RETENTION = TopicSetting("retention.ms", 100)
SIZE = TopicSetting("max.message.bytes", 100, "higher")
SEGMENT = TopicSetting("segment.ms", 100, "lower", "slower", substitutes=(50, 100, 200, 400))
TOMBSTONES = TopicSetting("delete.retention.ms", 100, "higher", "exits", substitutes=(60, 30), worst=10)


@pytest.mark.parametrize(
    ("setting", "actual", "is_met", "will_do"),
    [
        (POLICY, "Delete, compact", True, True),
        (POLICY, "compact", False, False),
        (RETENTION, "100", True, True),
        (RETENTION, "99", False, False),
        (RETENTION, "101", False, False),  # erased data would outlast its date
        (RETENTION, None, False, False),
        (SIZE, "101", True, True),
        (SIZE, "99", False, False),
        (SEGMENT, "100", True, True),
        (SEGMENT, "99", True, True),
        (SEGMENT, "101", False, True),
        (SEGMENT, "-1", False, True),
        (SEGMENT, None, False, True),
        (TOMBSTONES, "10", False, True),
        (TOMBSTONES, "9", False, False),
    ],
)
def test_a_value_is_as_good_or_tolerable_or_neither(setting, actual, is_met, will_do):
    assert (setting.is_met_by(actual), setting.can_do_with(actual)) == (is_met, will_do)


@pytest.mark.parametrize(
    ("setting", "actual", "tried"),
    [
        (SEGMENT, "900", "100 200 400"),
        (SEGMENT, None, "100 200 400"),
        (SEGMENT, "400", "100 200"),
        (SEGMENT, "70", "100"),
        (TOMBSTONES, "40", "100 60"),
        (RETENTION, "7", "100"),
    ],
)
def test_a_substitute_is_tried_only_if_it_improves_on_what_the_topic_has(setting, actual, tried):
    assert setting.values_to_try(actual) == tried.split()


def test_each_setting_is_named_once_with_its_values_topics_and_costs():
    larger = TopicSetting("segment.ms", 1, "lower", "larger")
    shortfalls = [
        *(Shortfall(f"t{n}", SEGMENT, str(7 * DAY)) for n in range(4)),
        Shortfall("b", TOMBSTONES, None),
        Shortfall("t4", larger, str(4 * HOUR)),
        Shortfall("a", TOMBSTONES, None),
    ]
    assert explain(shortfalls)[1:] == [
        "  delete.retention.ms is not disclosed on a, b: exits.",
        "  segment.ms is 4h or 7d on 5 topics: larger; slower.",
    ]
    assert explain([]) == []


@pytest.mark.parametrize(
    ("values", "days"), [([HOUR], 1), ([DAY, 14 * DAY], 14), ([DAY, None], 7), ([2**63 - 1], 36_500)]
)
def test_an_erasure_allows_for_the_longest_segment(values, days):
    described = {f"t{n}": Described({"segment.ms": str(value)} if value else {}) for n, value in enumerate(values)}
    assert longest_segment(described) == days * DAY
