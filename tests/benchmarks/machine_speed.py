"""Measures how fast the machine is from moment to moment. Run as a program, it does that for one core.

On a shared host each core slows down and recovers by itself, by half and within a second, so alternating cannot cancel
that. The CPU time of a small fixed task follows it closely, and does not depend on how busy the core is.
"""

import os
import sys
import time
from contextlib import asynccontextmanager
from statistics import mean

from reenvio.cli.local.process import Process

EVERY = 0.01  # seconds, of which the task takes about a hundredth


@asynccontextmanager
async def watching_speed(folder):
    """Yield a function that returns the cores' mean speed in each of some spans of time. Only its ratios matter."""
    meters = [
        Process("A speed meter", [sys.executable, "-m", __name__, str(core)], log=folder / f"speed-{core}.log")
        for core in os.sched_getaffinity(0)
    ]

    def speeds(spans):
        lines = [line for meter in meters for line in meter.output().splitlines()[1:-1]]  # the last may be unfinished
        samples, slack = [tuple(map(float, line.split())) for line in lines], 5 * EVERY
        return [mean(speed for at, speed in samples if began - slack < at < ended + slack) for began, ended in spans]

    try:
        for meter in meters:
            await meter.wait_until_logged("Measuring")
        yield speeds
    finally:
        for meter in meters:
            await meter.kill()


def _task():
    return {f"key {number}": number * number for number in range(200)}


def _measure(core):
    os.sched_setaffinity(0, {core})
    print("Measuring")
    while True:
        time.sleep(EVERY)
        _task()  # to refill the caches, which the load has used meanwhile
        began = time.thread_time()
        _task()
        print(time.time(), 1 / (time.thread_time() - began), flush=True)


if __name__ == "__main__":
    _measure(int(sys.argv[1]))
