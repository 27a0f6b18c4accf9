"""Which delay tiers a retry waits in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model.tiers import LONGEST_OVERSTAY, TIERS, release_at, tier_for
from reenvio.model.times import DAY, HOUR, MINUTE, SECOND, parse_duration

waits = st.integers(-1000, 20_000) | st.integers(0, 3 * DAY)
delays = st.integers(0, 250) | st.integers(0, 5 * MINUTE)


def journey(due, delay):
    """The tiers that a record passes from time 0, if each write takes `delay`, and when it leaves the last."""
    now, tiers = 0, []
    while tier := tier_for(due, now):
        tiers.append(tier)
        now = max(now + delay, release_at(now + delay, TIERS[tier], due))
    return tiers, now


@given(waits, delays)
def test_a_record_leaves_never_early_and_at_most_one_write_late(due, delay):
    tiers, left_at = journey(due, delay)
    assert due <= left_at <= max(due, 0) + delay
    assert len(tiers) <= due // (12 * HOUR) + 7


@given(st.integers(1, 90 * MINUTE), delays)
def test_a_wait_of_up_to_an_hour_and_a_half_takes_one_tier(due, delay):
    assert len(journey(due, delay)[0]) == 1


@pytest.mark.parametrize("delay", [0, 30, 2 * SECOND, MINUTE])
@pytest.mark.parametrize(
    ("wait", "tiers"), [*((tier, [tier]) for tier in TIERS), ("6h", ["2h"] * 3), ("24h", ["12h"] * 2)]
)
def test_a_late_write_adds_no_tier(wait, tiers, delay):
    assert journey(parse_duration(wait) - 20, delay)[0] == tiers


@given(st.sampled_from(list(TIERS.values())), st.integers(0, DAY), waits)
def test_a_record_s_stay_is_bounded(wait, entered, due):
    assert release_at(entered, wait, due) <= min(due, entered + wait + LONGEST_OVERSTAY)
