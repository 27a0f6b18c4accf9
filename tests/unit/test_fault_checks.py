"""The checks of the fault scenarios allow what a fault explains, and no more."""

from collections import Counter

import pytest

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
