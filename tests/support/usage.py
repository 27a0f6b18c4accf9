"""Measures what a process has used, and computes percentiles."""

import re
import time
from contextlib import suppress
from pathlib import Path

import psutil

MOST_MEGABYTES = 300  # that a role may take


def cpu_seconds(pid):
    """Return the CPU time of a process and its children, including those that have ended.

    It is exact for the running ones, whereas /proc counts in ticks of 10 ms.
    """
    ended = psutil.Process(pid).cpu_times()
    total = _own_cpu_seconds(pid) + ended.children_user + ended.children_system
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(OSError):  # it has just ended
            total += _own_cpu_seconds(int(child))
    return total


def _own_cpu_seconds(pid):
    return time.clock_gettime(~pid << 3 | 2)  # Linux's clock_getcpuclockid, which Python lacks


def megabytes(pid):
    """Return the memory that the process has resident now."""
    return psutil.Process(pid).memory_info().rss / 1e6


def peak_megabytes(pid):
    """Return the most memory that the process has had resident."""
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
