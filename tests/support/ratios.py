"""Estimates how many times larger one figure is than another, from rounds that each measured both."""

import math
import statistics
from itertools import accumulate, combinations_with_replacement
from typing import NamedTuple

CONFIDENCE = 0.95
FEWEST_ROUNDS = 6  # with fewer, not even their whole range gives that confidence


class Ratio(NamedTuple):
    estimate: float
    low: float  # the confidence interval
    high: float
    rounds: list[float]  # sorted

    def __str__(self):
        digits = 3 if self.estimate < 0.3 else 2
        estimate, low, high, least, most = (f"{x:.{digits}f}" for x in (*self[:3], self.rounds[0], self.rounds[-1]))
        return f"{estimate} [{low}, {high}] ({len(self.rounds)} rounds, {least} to {most})"

    @property
    def margin(self):
        """Return half the interval's width, as a share: 0.05 is ±5%."""
        return math.sqrt(self.high / self.low) - 1


def ratio(figures, of):
    """Return the Hodges-Lehmann estimate of the rounds' ratios, with Wilcoxon's signed-rank interval.

    Like a median, it ignores a few disturbed rounds, but it needs a third fewer rounds for the same interval.
    """
    rounds = sorted(figure / other for figure, other in zip(figures, of, strict=True))
    if len(rounds) < FEWEST_ROUNDS:
        raise ValueError(f"An interval needs {FEWEST_ROUNDS} rounds, and there are {len(rounds)}")
    means = sorted(math.sqrt(one * other) for one, other in combinations_with_replacement(rounds, 2))
    outside = _critical_rank_sum(len(rounds))
    return Ratio(statistics.median(means), means[outside], means[-1 - outside], rounds)


def _critical_rank_sum(count):
    """Return the largest sum of positive ranks that is too rare, at this confidence, between equal sides."""
    chances = [1.0]  # by sum
    for rank in range(1, count + 1):
        zeros = [0.0] * rank
        chances = [(without + added) / 2 for without, added in zip(chances + zeros, zeros + chances, strict=True)]
    return sum(chance <= (1 - CONFIDENCE) / 2 for chance in accumulate(chances)) - 1
