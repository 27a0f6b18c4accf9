"""The bound that the fault scenarios put on repeated POSTs allows what a crash explains, and not one more."""

from collections import Counter

import pytest

from tests.faults.repeats import Attempt, unexplained


def by_number(counts, event_id="evt_1"):
    return Counter({Attempt("we_1", event_id, number): count for number, count in enumerate(counts, 1)})


@pytest.mark.parametrize(
    ("posts", "failures", "reread"),
    [
        pytest.param([1, 0], [], [], id="no crash"),
        pytest.param([1, 1, 1], [1, 1], [], id="retries"),
        pytest.param([3, 0], [], [2], id="uncommitted at two kills"),
        pytest.param([1, 2, 2, 2], [1, 2, 2], [0, 1], id="a repeated failure doubles the rest of the chain"),
        pytest.param([2, 3, 3], [2, 3], [1, 1], id="two repeated failures add two chains"),
    ],
)
def test_one_more_post_of_any_attempt_breaks_the_bound(posts, failures, reread):
    posts, failures, reread = map(by_number, (posts, failures, reread))

    assert not unexplained(posts, failures, reread)
    for attempt in posts:
        assert unexplained(posts + Counter([attempt]), failures, reread) == {attempt: 1}


def test_what_was_uncommitted_of_one_delivery_excuses_no_other():
    assert unexplained(by_number([2]), Counter(), by_number([100], "evt_2")) == by_number([1])
