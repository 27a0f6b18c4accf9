"""The fault scenarios at full size: `python -m tests.faults.long [SCENARIO…]`."""

import argparse
import shutil
import sys
import tempfile
import time
import traceback
from pathlib import Path

import uvloop

from tests.faults.checker import Verdict
from tests.faults.lab import open_lab
from tests.faults.scenarios import SCENARIOS


async def run_one(lab, name):
    print(f"{name}…", file=sys.stderr)
    began, scenario = time.monotonic(), SCENARIOS[name]
    try:
        async with lab.for_scenario(name) as own:
            verdict = await scenario.run(own, **scenario.long)
    except Exception as failure:
        traceback.print_exc()
        verdict = Verdict(broken=[f"did not finish: {str(failure).partition(chr(10))[0][:200]}"])
    print(row(name, verdict), f"in {time.monotonic() - began:.0f} s", file=sys.stderr)
    return verdict


async def run_scenarios(folder, names):
    async with open_lab(folder) as lab:
        return {name: await run_one(lab, name) for name in names}


def row(name, verdict):
    measured = ", ".join(f"{what}: {value}" for what, value in verdict.measured.items())
    result = f"BROKEN: {'; '.join(verdict.broken)}" if verdict.broken else "held"
    return f"| `{name}` | {verdict.deliveries:,} | {verdict.lost:,} | {verdict.repeats:,} | {measured} | {result} |"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.long", description="Runs the long fault suite.")
    parser.add_argument("scenario", nargs="*", help=f"any of {', '.join(SCENARIOS)}; none means all")
    names = parser.parse_args().scenario or SCENARIOS
    if unknown := [name for name in names if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]}; choose from {', '.join(SCENARIOS)}")
    folder = Path(tempfile.mkdtemp(prefix="reenvio-faults-"))
    verdicts = uvloop.run(run_scenarios(folder, dict.fromkeys(names)))
    print("\n| scenario | deliveries | lost | repeats | measured | promise |\n|---|--:|--:|--:|---|---|")
    print(*(row(*each) for each in verdicts.items()), sep="\n")
    if any(verdict.broken for verdict in verdicts.values()):
        sys.exit(f"A promise was broken. The logs are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
