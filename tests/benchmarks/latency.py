"""From publishing on Kafka to the receiver, at a trickle and at a tenth of the top rate, beside the fastest release."""

from functools import partial
from itertools import chain

from tests.benchmarks.comparing import alternate
from tests.benchmarks.receivers import timing_receiver
from tests.benchmarks.throughput import top_rate
from tests.support import load
from tests.support.ratios import ratio
from tests.support.release import install_release
from tests.support.usage import percentile

RELEASE, CURRENT = "0.1.0", "this version"
TRICKLE = 50  # events a second
ROUNDS = 10


async def measure(rig):
    # The seconds of a turn give each side 1,500 delays or more, of which 15 are beyond the p99.
    paces = (await top_rate(rig) / 10, 1.5), (TRICKLE, 3)
    async with (
        rig.installation(program=(await install_release(RELEASE)).program) as released,
        rig.installation() as current,
        timing_receiver() as (url, arrivals),
    ):
        sides = {
            name: partial(_delays, each, await each.sellers(50, [url]), arrivals)
            for name, each in ((RELEASE, released), (CURRENT, current))
        }
        for rate, seconds in paces:
            turns = {name: partial(side, rate, rig.sized(rate * seconds)) for name, side in sides.items()}
            await alternate(turns, rounds=1)  # to warm up
            _report(rig, rate, await alternate(turns, rounds=ROUNDS))


async def _delays(installation, accounts, arrivals, rate, count):
    """Return each event's milliseconds."""
    events = list(load.events(installation.kafka, accounts, count, first=installation.published))
    installation.published += count
    sent_at = await load.produce_at(rate, installation.kafka, iter(events))
    await installation.until_listed(installation.published)
    return [(arrivals.pop(event_id) - at) * 1000 for event_id, at in sent_at.items()]


def _report(rig, rate, turns):
    """Judge by all rounds' delays together, since a stall that is rarer than a turn still belongs in the p99."""
    for name, share in (("p50", 0.5), ("p99", 0.99)):
        delays = [list(chain(*turns[side])) for side in (CURRENT, RELEASE)]
        now, was = (percentile(each, share) for each in delays)
        by_round = ratio(*([percentile(turn, share) for turn in turns[side]] for side in (CURRENT, RELEASE)))
        figure = f"{now:.1f} ms, and {was:.1f} in {RELEASE}, of {len(delays[0]):,} events each; by round {by_round}"
        rig.report.figure(f"{name} at {rate:.0f} a second", figure, target="no more", met=now <= was)
