"""Throughput and disk beside a release, and beside this same version, which shows what a comparison can resolve."""

from functools import partial

from tests.benchmarks import baseline
from tests.benchmarks.comparing import EVENTS, THOROUGH, compare
from tests.benchmarks.runs import push
from tests.support import load
from tests.support.release import install_release

DOORS = {
    "through Kafka": (load.to_kafka, 2 * EVENTS),
    "over HTTP, one a request": (load.one_by_one, EVENTS // 2),
}
SPEED_UPS = {("0.2.0", "through Kafka"): 1.4, ("0.2.0", "over HTTP, one a request"): 1.3}
NO_REGRESSION = 0.95  # the target against any other commit
RESOLUTION = 0.05


async def against_release(rig):
    program = (await install_release(rig.against)).program
    async with rig.installation(program=program) as released, rig.installation() as current:
        old, new = [partial(push, each, await each.sellers(50, [rig.nginx.url])) for each in (released, current)]
        before = [await each.disk() for each in (released, current)]
        for door, (send, events) in DOORS.items():
            loads = {
                rig.against: partial(old, send=send),
                door: partial(new, send=send),
                "the raw loop": lambda _: baseline.run(rig, baseline.raw, rig.sized(2 * EVENTS)),
            }
            comparison = await compare(rig, loads, events=events, seconds=THOROUGH * 2 / 3)  # the loop takes little
            comparison.report(door, of=rig.against, target=SPEED_UPS.get((rig.against, door), NO_REGRESSION))
            rig.report.figure(f"{door}, of the raw loop", comparison.rate(door, of="the raw loop"))
        was, now = [
            ((await each.disk())["postgres"] - empty["postgres"]) / each.published
            for each, empty in zip((released, current), before, strict=True)
        ]
    figure = f"{now:,.0f}, and {was:,.0f} in {rig.against}"
    rig.report.figure("Postgres's bytes for a delivery", figure, target="no more", met=now <= was)


async def against_itself(rig):
    async with rig.installation() as one, rig.installation() as other:
        sides = {"this version": one, "the same again": other}
        loads = {name: partial(push, each, await each.sellers(50, [rig.nginx.url])) for name, each in sides.items()}
        comparison = await compare(rig, loads, seconds=THOROUGH)
    for what, estimate in (("rate", comparison.rate), ("CPU", comparison.cpu)):
        found = estimate("the same again", of="this version")
        met = found.margin <= RESOLUTION and abs(found.estimate - 1) <= RESOLUTION
        target = f"1 within {RESOLUTION:.0%}, and an interval no wider than ±{RESOLUTION:.0%}"
        rig.report.figure(f"{what}, of itself", f"{found}, ±{found.margin:.1%}", target=target, met=met)
    rig.report.figure("the rate by the clock alone", comparison.rate_by_the_clock("the same again", of="this version"))
