"""The checks of the fault scenarios allow what a fault explains, and no more."""

import json
from collections import Counter

import pytest

from tests.faults import variations
from tests.faults.accounting import Evidence, Input, content_of, event_in, outcomes
from tests.faults.order_and_chains import Post, needless_retries, overtakers
from tests.faults.repeats import unexplained

DELIVERY = "/0", "evt_1"


def by_number(counts):
    return Counter({(*DELIVERY, number): count for number, count in enumerate(counts, 1)})


@pytest.mark.parametrize(("posts", "reread"), [([1], 0), ([1, 1, 1], 0), ([3], 2), ([1, 2, 1, 1], 1)])
def test_one_more_post_of_any_attempt_breaks_the_bound(posts, reread):
    posts, reread = by_number(posts), Counter({DELIVERY: reread})
    assert not unexplained(posts, reread)
    for attempt in posts:
        assert unexplained(posts + Counter([attempt]), reread) == {DELIVERY: 1}


def test_what_was_uncommitted_of_one_delivery_excuses_no_other():
    assert unexplained(by_number([2]), Counter({("/0", "evt_2"): 100})) == {DELIVERY: 1}


@pytest.mark.parametrize(
    ("story", "needless"),
    [
        ("1 2 3+", 0),
        ("1 1 2 3+", 0),
        ("1 2 fault 2 3+", 0),
        ("1 2+ fault 2+", 0),
        ("1 fault 1 2 2 3 3", 2),
        ("fault 1 2 3 2", 1),
        ("1 fault 1+ 2", 1),
        ("1 2+ 2+ fault", 1),
    ],
)
def test_a_retry_may_be_repeated_or_follow_a_success_only_across_a_fault(story, needless):
    """A number is a POST of that attempt, and a plus means that it was accepted."""
    steps = list(enumerate(story.split()))
    posts = [Post(at, *DELIVERY, int(step[0]), "+" in step) for at, step in steps if step != "fault"]
    assert len(needless_retries(posts, [(at, at) for at, step in steps if step == "fault"])) == needless


@pytest.mark.parametrize(
    ("story", "early"),
    [("a+ b+ c+", ""), ("a x+ a+ b+ a+ c+", ""), ("a b+ a+ c+", "b"), ("a+ c b+ c+", "c"), ("c+ b+ a+", "cb")],
)
def test_no_event_may_be_sent_before_the_previous_one_of_its_charge_was_accepted(story, early):
    posts = [Post(at, "/0", step[0], 1, "+" in step) for at, step in enumerate(story.split())]
    assert "".join(post.event_id for post in overtakers(posts, ["abc", "x"])) == early


EVENT = {"id": "evt_1", "account": "loja", "mode": "live", "type": "charge.paid", "data": {"object": {"id": "ch_1"}}}
OTHER_DATA = "It is a repeat, but has other data"


def outcome_after_an_event(variation, *, reason=None, sent=False, taken=False, listed=False, copy=None):
    """The outcome of a second record, given what was seen of it. The first was delivered."""
    varied = variation(EVENT)
    values = [json.dumps(EVENT).encode(), varied if isinstance(varied, bytes) else json.dumps(varied).encode()]
    inputs = [Input(("events", 0, offset), value, event_in(value)) for offset, value in enumerate(values)]
    rejected = {inputs[1].source: (reason, copy or values[1])} if reason else {}
    seen = ({content_of(EVENT), *([content_of(varied)] if fact else [])} for fact in (sent or taken, taken, listed))
    first, second = outcomes(inputs, Evidence(rejected, *seen))
    assert first == "delivered"
    return second


@pytest.mark.parametrize(
    ("variation", "seen", "outcome"),
    [
        (variations.other_type, {"taken": True}, "delivered"),
        (variations.other_charge, {"taken": True}, "delivered"),
        (variations.other_order, {"taken": True}, "delivered"),
        (variations.not_for_sending, {"listed": True}, "skipped"),
        (variations.other_data, {"reason": OTHER_DATA}, "rejected"),
        (variations.cut_short, {"reason": "Not JSON"}, "rejected"),
        (variations.wrong_mode, {"reason": "No such mode"}, "rejected"),
    ],
)
def test_a_record_that_left_no_trace_has_vanished_and_is_not_taken_for_a_repeat(variation, seen, outcome):
    assert outcome_after_an_event(variation, **seen) == outcome
    assert outcome_after_an_event(variation) == "vanished"


@pytest.mark.parametrize(
    ("variation", "seen", "outcome"),
    [
        (variations.true_repeat, {}, "repeats"),
        (variations.true_repeat, {"reason": OTHER_DATA}, "misjudged"),
        (variations.other_type, {"sent": True, "listed": True}, "vanished"),
        (variations.other_type, {"reason": OTHER_DATA}, "misjudged"),
        (variations.other_order, {"reason": OTHER_DATA, "taken": True}, "misjudged"),
        (variations.other_data, {"reason": OTHER_DATA, "sent": True}, "misjudged"),
        (variations.other_data, {"reason": "Unknown account"}, "misjudged"),
        (variations.other_data, {"reason": OTHER_DATA, "copy": b"{}"}, "vanished"),
        (variations.not_for_sending, {"listed": True, "sent": True}, "misjudged"),
    ],
)
def test_a_record_has_only_the_one_outcome_that_it_should(variation, seen, outcome):
    assert outcome_after_an_event(variation, **seen) == outcome


def test_a_repeat_of_an_event_that_vanished_has_vanished_too():
    inputs = [Input(("events", 0, offset), b"", EVENT) for offset in range(2)]
    assert outcomes(inputs, Evidence({}, set(), set(), set())) == ["vanished"] * 2
