"""A record's way down the ladder of delay topics."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model.tiers import TIERS, release_at, tier_for
from reenvio.model.times import DAY, SECOND

waits = st.integers(-1000, 20_000) | st.integers(0, 3 * DAY)
hop_times = st.integers(0, 250)


def journey(due, hop):
    """The tiers that a record passes from time 0, if each write takes `hop`, and when it leaves the last."""
    now, tiers = 0, []
    while tier := tier_for(due, now):
        tiers.append(tier)
        now = max(now + hop, release_at(now + hop, TIERS[tier], due))
    return tiers, now


@given(waits, hop_times)
def test_a_record_arrives_never_early_and_at_most_one_hop_late(due, hop):
    tiers, arrival = journey(due, hop)
    assert due <= arrival <= max(due, 0) + hop
    assert tiers == sorted(tiers, key=TIERS.get, reverse=True)
    assert len(tiers) <= 40


@pytest.mark.parametrize("wait", ["1m", "5m", "30m", "2h", "12h"])
def test_the_default_schedule_takes_one_hop(wait):
    assert journey(TIERS[wait] - 20, hop=30)[0] == [wait]


@given(st.integers(1, 3 * DAY // SECOND), st.integers(0, 999))
def test_the_time_that_hops_take_does_not_add_up_to_more_hops(seconds, hop):
    tiers, _ = journey(seconds * SECOND, hop)
    assert sum(map(TIERS.get, tiers)) == seconds * SECOND
    assert tiers == journey(seconds * SECOND, hop=0)[0]


@given(st.sampled_from(list(TIERS.values())), st.integers(0, DAY), st.integers(0, DAY), waits)
def test_a_record_never_holds_a_later_one_past_the_tier_s_wait(wait, entered, later, due):
    assert release_at(entered, wait, due) <= entered + later + wait
