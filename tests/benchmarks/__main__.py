"""`make bench`: the figures of docs/performance.md. Name measures to run only those."""

import argparse
import sys
import tempfile
from pathlib import Path

import uvloop

from tests.benchmarks import (
    console,
    costly_queries,
    exports,
    filters,
    held,
    incidents,
    latency,
    listings,
    migrating,
    purging,
    resting,
    retries,
    starting,
    throughput,
    upgrading,
)
from tests.benchmarks.rig import open_rig
from tests.support.release import VERSION

MEASURES = {
    "throughput": throughput.fifty_sellers,
    "release": throughput.against_release,
    "shapes": throughput.other_shapes,
    "ordered": throughput.ordered,
    "receivers": throughput.other_receivers,
    "mapped": migrating.mapped_source,
    "mutual": migrating.mutual_tls,
    "filters": filters.measure,
    "latency": latency.measure,
    "purging": purging.measure,
    "upgrade": upgrading.measure,
    "idle": resting.idle,
    "startup": starting.measure,
    "retries": retries.measure,
    "held": held.measure,
    "listings": listings.measure,
    "release-listings": listings.against_release,
    "export": exports.measure,
    "console": console.measure,
    "costly": costly_queries.measure,
    "replay": incidents.replay_for_everybody,
    "erasures": incidents.erasures_on_record,
}


async def main(names, scale, against):
    with tempfile.TemporaryDirectory(prefix="reenvio-bench-") as folder:
        async with open_rig(Path(folder), scale, against) as rig:
            for name in names:
                print(f"\n## {name}", flush=True)
                await MEASURES[name](rig)
    return rig.misses


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("measures", nargs="*", help=", ".join(MEASURES))
parser.add_argument("--scale", type=float, default=1, help="shrinks every load, for a quick look")
parser.add_argument(
    "--against", default=VERSION, help="the release or commit that `release` and `release-listings` compare with"
)
arguments = parser.parse_args()
if unknown := set(arguments.measures) - set(MEASURES):
    parser.error(f"unknown measure: {', '.join(unknown)}")
misses = uvloop.run(main(arguments.measures or list(MEASURES), arguments.scale, arguments.against))
sys.exit(f"\nMissed: {'; '.join(misses)}" if misses else None)
