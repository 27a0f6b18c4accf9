"""How every comparison is made: its sides take short turns for many rounds, and each round gives one ratio.

The turns of a round are seconds apart, which cancels the machine's slow drift. Each turn is also divided by the
machine's speed during it, which halves the remaining noise. The rest is random: four times as long halves an interval.
"""

import asyncio
import time
from contextlib import asynccontextmanager

from tests.benchmarks.machine_speed import watching_speed
from tests.benchmarks.runs import median_run
from tests.support.ratios import FEWEST_ROUNDS, ratio
from tests.support.tables import connected

EVENTS = 10_000  # in a turn
BRIEF, THOROUGH = 25, 45  # seconds for each side
_WARM_UP = 5000  # events
_LONGEST_TURN = 120  # seconds


async def alternate(sides, *, rounds=FEWEST_ROUNDS, seconds=0):
    """Call the sides in turn, for at least so many rounds and seconds, and return each one's results.

    Every other round goes backwards, so that no side gains from its place.
    """
    results, order, until = {name: [] for name in sides}, list(sides), time.monotonic() + seconds
    while len(results[order[0]]) < rounds or time.monotonic() < until:
        for name in order:
            async with asyncio.timeout(_LONGEST_TURN):
                results[name].append(await sides[name]())
        order.reverse()
    return results


async def compare(rig, loads, *, seconds=BRIEF, events=EVENTS, rounds=FEWEST_ROUNDS):
    """Warm up the loads, and alternate them for `seconds` each. A load takes a number of events, and returns a Run."""

    def turns_of(count):
        count = -(-rig.sized(count) // 10) * 10  # some loads treat every tenth or fifth event differently
        return {name: lambda load=load: load(count) for name, load in loads.items()}

    async with watching_speed(rig.folder) as speeds, _without_autovacuum(rig.postgres.url):
        await alternate(turns_of(_WARM_UP), rounds=1)
        runs = await alternate(turns_of(events), rounds=rounds, seconds=len(loads) * seconds * rig.time * rig.scale)
        for name, own in runs.items():
            rig.report.figure(name, median_run(own))
        return Comparison(rig.report, runs, {name: speeds(run.span for run in own) for name, own in runs.items()})


@asynccontextmanager
async def _without_autovacuum(url):
    """Put off the vacuum. It comes once a minute, and would be charged to whichever side's turn it is."""
    async with connected(url) as server:
        await server.execute("alter system set autovacuum = off")
        await server.execute("select pg_reload_conf()")
        try:
            yield
        finally:
            await server.execute("alter system reset autovacuum")
            await server.execute("select pg_reload_conf()")


class Comparison:
    """Gives one side's figures as shares of another's."""

    def __init__(self, report, runs, speeds):
        self._report, self._runs, self._speeds = report, runs, speeds

    def rate(self, side, *, of):
        return self._ratio(side, of, lambda run, speed: run.rate / speed)

    def rate_by_the_clock(self, side, *, of):
        return self._ratio(side, of, lambda run, _: run.rate)

    def cpu(self, side, *, of):
        return self._ratio(side, of, lambda run, speed: run.all_cpu * speed)

    def report(self, side, *, of, target=None):
        """Report the rate, which the target is for, and the CPU time for a POST."""
        rate = self.rate(side, of=of)
        doubt = "; the target is within the interval" if target and rate.low < target < rate.high else ""
        figure = f"rate {rate}; CPU {self.cpu(side, of=of)}{doubt}"
        self._report.figure(f"{side}, of {of}", figure, target=target, met=rate.estimate >= (target or 0))
        self._report.figure("  the rate by the clock alone", self.rate_by_the_clock(side, of=of))

    def _ratio(self, side, of, figure):
        return ratio(*(map(figure, self._runs[name], self._speeds[name]) for name in (side, of)))
