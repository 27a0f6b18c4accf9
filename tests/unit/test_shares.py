"""How much of each account's work goes first."""

from collections import Counter

import pytest

from reenvio.model.limits import BYTES_PER_SLOT
from reenvio.model.shares import POOL, SMALLEST_SHARE, STEADY_SHARE, STEADY_TOTAL, Shares
from tests.support.values import NOON

ALONE = SMALLEST_SHARE + POOL // 2
CROWD = dict.fromkeys(map(str, range(200)), 300)


def in_turns(wanted):
    return [name for number in range(max(wanted.values())) for name, count in wanted.items() if number < count]


def one_after_another(wanted):
    return [name for name, count in wanted.items() for _ in range(count)]


def let_in(shares, wanted, *, second=0, size=1000, order=in_turns):
    """How many of each account's attempts are within its share."""
    return Counter(name for name in order(wanted) if shares.spend(name, size, NOON + 1000 * second))


def event_is_let_in(shares, account, *, targets):
    return shares.spend(account, 1000, NOON) and shares.spend_on_targets(account, 1000, NOON, targets)


def test_a_flood_leaves_room_for_the_next_seller_and_costs_a_later_one_nothing():
    shares = Shares()
    assert let_in(shares, {"flood": 5000, "next": 300}, order=one_after_another) == {"flood": ALONE, "next": 300}
    assert let_in(shares, {"later": 5000}, second=1) == {"later": ALONE}


@pytest.mark.parametrize("order", [in_turns, one_after_another])
def test_many_busy_sellers_have_a_total_and_one_with_ten_events_is_always_let_in(order):
    shares = Shares()
    for second, steady in enumerate([0, *[STEADY_TOTAL] * 5]):
        sent = let_in(shares, CROWD, second=second, order=order)
        assert sent.total() <= steady + POOL + len(CROWD) * SMALLEST_SHARE
        assert let_in(shares, {f"quiet {second}": 10}, second=second).total() == 10


def test_a_seller_keeps_her_steady_rate_when_a_crowd_comes():
    shares = Shares()
    let_in(shares, {"steady": 120})
    for second, each in enumerate((300, 12, 12, 300), 1):
        wanted = dict.fromkeys(CROWD, each) | {"steady": 200}
        assert let_in(shares, wanted, second=second, order=one_after_another)["steady"] == 200


def test_sellers_that_grow_slowly_together_have_a_total_too_and_the_largest_give_way():
    shares = Shares()
    for second in range(1, 60):
        sent = let_in(shares, dict.fromkeys(CROWD, 2 * second) | {"small": min(second, 15)}, second=second)
        assert sent.total() <= 2 * STEADY_TOTAL + POOL + len(CROWD) * SMALLEST_SHARE
        assert sent["small"] == min(second, 15)


def test_one_seller_cannot_grow_past_the_steady_share_and_half_of_the_pool():
    shares = Shares()
    sent = [let_in(shares, {"growing": 100 * second}, second=second).total() for second in range(1, 30)]
    assert max(sent) == STEADY_SHARE + POOL // 2


def test_a_large_attempt_counts_as_several_and_so_does_an_event_with_several():
    assert let_in(Shares(), {"large": 3000}, size=9 * BYTES_PER_SLOT) == {"large": ALONE // 10}
    shares = Shares()
    assert sum(event_is_let_in(shares, "wide", targets=101) for _ in range(100)) == ALONE // 100
    assert not shares.spend("wide", 1000, NOON)


def test_a_new_seller_with_ten_events_to_a_dozen_endpoints_is_let_in_beside_a_crowd():
    let_in(shares := Shares(), CROWD)
    assert all(event_is_let_in(shares, "quiet", targets=12) for _ in range(10))


def test_each_second_is_counted_apart_in_whatever_order_they_come():
    shares = Shares()
    assert sum(shares.spend("late", 1000, NOON - 1000 * (number % 5)) for number in range(20_000)) >= 5 * ALONE
    assert not shares.spend("late", 1000, NOON)
