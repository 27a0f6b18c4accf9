"""`make bench`: the figures of docs/performance.md. Name measures to run only those, or `quick` for the main ones."""

import argparse
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import uvloop

from tests.benchmarks import (
    console,
    costly_queries,
    exports,
    filters,
    held,
    latency,
    listings,
    marketplace,
    marketplace_listings,
    migrating,
    purging,
    releases,
    replaying,
    resting,
    retries,
    rules,
    shapes,
    sizing,
    starting,
    throughput,
    traces,
    upgrading,
)
from tests.benchmarks.rig import open_rig
from tests.support.release import VERSION

# They always run in this order. `console` adds to the data that it shares with `startup`, `listings` and `export`.
MEASURES = {
    "throughput": throughput.measure,
    "noise": releases.against_itself,
    "release": releases.against_release,
    "latency": latency.measure,
    "idle": resting.idle,
    "sizing": sizing.measure,
    "cancellations": rules.cancellations,
    "erasures": rules.erasures,
    "shapes": shapes.other_shapes,
    "ordered": shapes.ordered,
    "receivers": shapes.other_receivers,
    "filters": filters.measure,
    "mapped": migrating.mapped_source,
    "mutual": migrating.mutual_tls,
    "marketplace": marketplace.measure,
    "traces": traces.measure,
    "retries": retries.measure,
    "held": held.measure,
    "replay": replaying.measure,
    "purging": purging.measure,
    "upgrade": upgrading.measure,
    "costly": costly_queries.measure,
    "release-listings": listings.against_release,
    "wide-listings": listings.of_a_wide_seller,
    "marketplace-listings": marketplace_listings.of_a_parent,
    "wide-marketplace-listings": marketplace_listings.of_a_wide_parent,
    "startup": starting.measure,
    "listings": listings.as_history_grows,
    "export": exports.measure,
    "console": console.measure,
}
QUICK = {name: MEASURES[name] for name in ("release", "latency", "idle", "cancellations")} | {
    "retries": partial(retries.measure, waiting=retries.WAITING // 10)
}
QUICK_TIME = 0.55


async def main(measures, **options):
    began = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="reenvio-bench-") as folder:
        async with open_rig(Path(folder), **options) as rig:
            for name, measure in measures.items():
                with rig.report.measuring(name):
                    try:
                        await measure(rig)
                    finally:
                        await rig.end_measure()
            rig.report.print_summary()
    print(f"\nIt took {(time.monotonic() - began) / 60:.1f} minutes.", flush=True)
    return rig.report.problems


parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
parser.add_argument("measures", nargs="*", help=f"quick ({', '.join(QUICK)}), or any of: {', '.join(MEASURES)}")
parser.add_argument("--scale", type=float, default=1, help="shrinks every load, to check that the measures work")
parser.add_argument("--time", type=float, default=1, help="lengthens comparisons of throughput: 4 halves an interval")
parser.add_argument(
    "--against", default=VERSION, help="the release or commit that `release` and `release-listings` compare with"
)
arguments = parser.parse_args()
named = set(arguments.measures or MEASURES)
if unknown := named - {"quick", *MEASURES}:
    parser.error(f"unknown measure: {', '.join(unknown)}")
chosen = {name: measure for name, measure in MEASURES.items() if name in named}
if "quick" in named:
    chosen, arguments.time = QUICK | chosen, arguments.time * QUICK_TIME
problems = uvloop.run(main(chosen, scale=arguments.scale, time=arguments.time, against=arguments.against))
sys.exit("\n".join(problems) or None)
