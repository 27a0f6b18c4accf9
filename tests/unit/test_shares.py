"""How much of each account's work goes to `deliveries`, ahead of `bulk`."""

from collections import Counter

import pytest

from reenvio.model.limits import BYTES_PER_SLOT
from reenvio.model.shares import Shares
from tests.support.values import NOON


def let_in(shares, wanted, *, second, size=1000):
    """How many of each account's attempts are within its share, if the accounts take turns."""
    turns = [name for number in range(max(wanted.values())) for name, count in wanted.items() if number < count]
    return Counter(name for name in turns if shares.spend(name, size, NOON + 1000 * second))


@pytest.mark.parametrize(("busy", "share"), [(1, 1000), (4, 500), (20, 300)])
def test_busy_accounts_share_a_rate_and_a_calm_one_is_never_diverted(busy, share):
    shares, wanted = Shares(), dict.fromkeys(map(str, range(busy)), 3000) | {"calm": 300}
    let_in(shares, wanted, second=0)  # in which it learns how many are busy
    for second in (1, 2):
        assert let_in(shares, wanted, second=second) == dict.fromkeys(wanted, share) | {"calm": 300}


def test_a_flood_that_has_ended_costs_the_next_one_nothing():
    shares = Shares()
    let_in(shares, dict.fromkeys("abcdefgh", 3000), second=0)
    assert let_in(shares, {"z": 3000}, second=2) == {"z": 1000}


def test_a_large_attempt_counts_as_several():
    assert let_in(Shares(), {"large": 3000}, second=0, size=9 * BYTES_PER_SLOT) == {"large": 100}
