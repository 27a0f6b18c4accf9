"""From the first event produced until the last attempt can be listed."""

import os
import statistics
import sys
import time
from dataclasses import dataclass
from functools import partial
from operator import attrgetter, itemgetter
from unittest import mock

from tests.benchmarks.receivers import timing_receiver
from tests.support import load
from tests.support.release import install_release
from tests.support.stack import run

EVENTS = 100_000
ROUNDS = 5
TURNS, TURN_EVENTS = 15, 20_000


@dataclass
class Run:
    rate: float
    cpu: dict  # µs per POST
    memory: dict
    disk: dict  # bytes per POST

    def __str__(self):
        cpu = ", ".join(f"{name} {spent:.0f}" for name, spent in self.cpu.items())
        return f"{self.rate:,.0f} POSTs/s; µs of CPU each: {cpu}, in all {sum(self.cpu.values()):.0f}"


async def push(installation, accounts, events, posts, *, make=load.events, send=load.to_kafka, **options):
    """Produce `events` as fast as Kafka takes them, and time the `posts` that follow. `options` are for `make`."""
    made = make(installation.kafka, accounts, events, **options)
    records, since = [record for _, record in made], int(time.time() // 3600 * 3_600_000)
    listed, used = await installation.listed(since=since), await _disk(installation)
    before, began = installation.cpu(), time.monotonic()
    await send(installation, records)
    await installation.until_listed(listed + posts, since=since)
    elapsed = time.monotonic() - began
    cpu = {name: (spent - before[name]) / posts * 1e6 for name, spent in installation.cpu().items()}
    disk = {name: (size - used[name]) / posts for name, size in (await _disk(installation)).items()}
    return Run(posts / elapsed, cpu, installation.memory(), disk)


async def _disk(installation):
    data, prefix = installation.rig.kafka.nodes[0].folder / "data", installation.stack.prefix
    return {
        "postgres": await installation.bytes_in_postgres(),
        **{
            f"kafka {topic}": sum(file.stat().st_size for file in data.glob(f"{prefix}.{topic}-*/*.log"))
            for topic in ("events", "deliveries", "history")
        },
    }


async def deliver(rig, urls, *, sellers=50, events=EVENTS, posts_each=1, send=load.to_kafka, **fields):
    async with rig.installation() as installation:
        accounts = await installation.sellers(sellers, urls, **fields)
        events = rig.sized(events) // 10 * 10
        return await push(installation, accounts, events, round(events * posts_each), send=send)


async def take_turns(rig, what, usual, changed, *, target, turns=TURNS, events=TURN_EVENTS):
    """Report one load's rate as a share of another's. Each is `push`, given its installation and accounts."""
    events, rounds = rig.sized(events), []
    for number in range(1 + turns):
        order = [usual, changed][:: 1 if number % 2 else -1]
        runs = {each: await each(events, events, first=(2 * number + turn) * events) for turn, each in enumerate(order)}
        rounds.append((runs[changed].rate / runs[usual].rate, runs[usual], runs[changed]))
    rounds = sorted(rounds[1:], key=itemgetter(0))  # the first warms up
    ratio, runs = rounds[turns // 2][0], [_median([each[side] for each in rounds]) for side in (1, 2)]
    figure = f"{ratio:.2f}; rounds from {rounds[0][0]:.2f} to {rounds[-1][0]:.2f}"
    rig.report(what, figure, target=target, met=ratio >= target)
    for name, each in zip(("  without", "  with"), runs, strict=True):
        rig.report(name, each)


def _median(runs):
    cpu = {name: statistics.median(each.cpu[name] for each in runs) for name in runs[0].cpu}
    return Run(statistics.median(each.rate for each in runs), cpu, {}, {})


async def baseline(rig, loop):
    done = await run(sys.executable, "-m", "tests.benchmarks.baseline", loop, rig.nginx.url, str(rig.sized(EVENTS)))
    return float(done.stdout)


async def top_rate(rig):
    """The first row's rate, measured now if it has not been."""
    if rig.top_rate is None:
        await _warm_up(rig)
        rig.top_rate = (await deliver(rig, [rig.nginx.url])).rate
    return rig.top_rate


async def _warm_up(rig):
    """The broker's JVM compiles as it goes."""
    await deliver(rig, [rig.nginx.url], events=EVENTS // 5)


async def fifty_sellers(rig):
    await _warm_up(rig)
    ways = {
        "through Kafka": {},
        "over HTTP, in batches": {"send": load.in_batches},
        "over HTTP, one event a request": {"send": load.one_by_one, "events": EVENTS // 2},
    }
    baselines, runs = {"raw": [], "session": []}, {name: [] for name in ways}
    for number in range(ROUNDS):
        for loop, rates in baselines.items():
            rates.append(await baseline(rig, loop))
            rig.report(f"  the {loop} loop", f"{rates[-1]:,.0f} POSTs/s")
        for name in list(ways)[:: -1 if number % 2 else 1]:  # so that none always runs first
            runs[name].append(await deliver(rig, [rig.nginx.url], **ways[name]))
            rig.report(f"  {name}", runs[name][-1])

    raw, session = map(statistics.median, baselines.values())
    rig.report("baselines", f"{raw:,.0f} POSTs/s by the raw loop, {session:,.0f} by the session loop")
    middles = {name: sorted(each, key=attrgetter("rate"))[ROUNDS // 2] for name, each in runs.items()}
    kafka = middles["through Kafka"]
    rig.top_rate = kafka.rate
    targets = (0.25, "the raw loop", raw), (0.8, "the Kafka figure", kafka.rate), (0.08, "the raw loop", raw)
    for (name, middle), (share, of, rate) in zip(middles.items(), targets, strict=True):
        shares = {"the raw loop": raw, "the session loop": session, of: rate}
        figure = ", ".join(f"{middle.rate / whole:.3f} of {other}" for other, whole in shares.items())
        rig.report(name, f"{figure}; {middle}", target=f"{share} of {of}", met=middle.rate >= share * rate)
    stored = kafka.disk["postgres"]
    rig.report("Postgres bytes for an event with one attempt", f"{stored:,.0f}", target="1,500", met=stored <= 1500)
    rig.report("MB of memory", ", ".join(f"{role} {size:.0f}" for role, size in kafka.memory.items()))
    rig.report("MB of disk per million", ", ".join(f"{place} {size:,.0f}" for place, size in kafka.disk.items()))


async def against_release(rig):
    """Two installations run side by side, and take turns under the same load."""
    program = (await install_release(rig.against)).program
    async with rig.installation(program=program) as released, rig.installation() as current:
        loads = [partial(push, each, await each.sellers(50, [rig.nginx.url])) for each in (released, current)]
        await take_turns(rig, f"through Kafka, of {rig.against}", *loads, target=0.95)


async def other_shapes(rig):
    """Each between two runs of the first row, since a machine's speed drifts."""
    url, before = rig.nginx.url, await top_rate(rig)
    shapes = {
        "one endpoint": {"urls": [url], "sellers": 1},
        "5 endpoints an event": {"urls": [url] * 5, "events": EVENTS // 5, "posts_each": 5},
        "a tenth failing once": {"urls": [f"{url}/tenth-fails-once"], "posts_each": 1.1, "retry_schedule": ["1s"]},
    }
    for name, shape in shapes.items():
        done, after = await deliver(rig, **shape), (await deliver(rig, [url])).rate
        ratio, before = done.rate / statistics.mean([before, after]), after
        rig.report(name, f"{ratio:.2f} of the first row; {done}", target=0.8, met=ratio >= 0.8)


async def ordered(rig):
    """An ordered endpoint takes turns with one that is not."""
    for per_charge in (1, 3):
        async with rig.installation() as both:
            sellers = [await both.sellers(1, [rig.nginx.url], ordered=each) for each in (False, True)]
            loads = [partial(push, both, each, per_charge=per_charge) for each in sellers]
            await take_turns(rig, f"ordered, {per_charge} a charge, of unordered", *loads, target=0.7)


async def other_receivers(rig):
    async with timing_receiver(delay=0.2) as (url, _):
        rig.report("200 ms, 50 sellers", await deliver(rig, [url]))
        rig.report("200 ms, one endpoint", await deliver(rig, [url], sellers=1, events=EVENTS // 5))
    with mock.patch.dict(os.environ, SSL_CERT_FILE=str(rig.nginx.ca_file)):
        rig.report("TLS", await deliver(rig, [rig.nginx.tls_url]))
