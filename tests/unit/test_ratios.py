"""The statistics with which the benchmarks compare two sides."""

import random

import pytest

from tests.support.ratios import ratio


def noisy_rounds(chance, truth, count=20):
    """Return both sides' figures, on a machine whose speed varies by half between rounds and by 7% within one."""
    speeds = [chance.uniform(1, 1.5) for _ in range(count)]
    return [[speed * factor * chance.lognormvariate(0, 0.07) for speed in speeds] for factor in (truth, 1)]


@pytest.mark.parametrize(("count", "critical"), [(6, 0), (7, 2), (10, 8), (15, 25), (20, 52)])
def test_the_interval_follows_the_table_of_the_signed_rank_test(count, critical):
    logarithms = [2**number / 2**count for number in range(count)]
    means = sorted((one + other) / 2 for at, one in enumerate(logarithms) for other in logarithms[at:])
    found = ratio([10**each for each in logarithms], [1] * count)
    assert (found.low, found.high) == pytest.approx((10 ** means[critical], 10 ** means[-1 - critical]), rel=1e-9)


def test_the_interval_holds_the_truth_19_times_in_20():
    chance = random.Random(0)
    found = [ratio(*noisy_rounds(chance, 1.4)) for _ in range(1000)]
    assert 935 < sum(each.low <= 1.4 <= each.high for each in found) < 965
    assert 0.04 < sum(each.margin for each in found) / 1000 < 0.05


def test_swapping_the_sides_gives_the_inverse():
    one, other = noisy_rounds(random.Random(1), 1.4)
    forth, back = ratio(one, other), ratio(other, one)
    assert (forth.estimate, forth.low, forth.high) == pytest.approx((1 / back.estimate, 1 / back.high, 1 / back.low))


def test_a_disturbed_round_shows_only_in_the_range():
    found = ratio([98, 99, 99, 100, 100, 100, 101, 101, 102, 102, 20], [100] * 11)
    assert (found.estimate, found.high) == pytest.approx((1, 1.01), abs=0.001)
    assert str(found).endswith("(11 rounds, 0.20 to 1.02)")


def test_too_few_rounds_are_refused():
    with pytest.raises(ValueError, match="needs 6 rounds, and there are 5"):
        ratio([1] * 5, [1] * 5)
