"""Measures what a process has used, and computes percentiles."""

import re
from pathlib import Path

import psutil

MOST_MEGABYTES = 300  # that a role may take


def cpu_seconds(pid):
    """Return the CPU time of a process and its children, including those that have ended."""
    total, parent = 0, psutil.Process(pid)
    for process in [parent, *parent.children(recursive=True)]:
        try:
            total += sum(process.cpu_times()[:4])
        except psutil.NoSuchProcess:
            continue
    return total


def megabytes(pid):
    """Return the memory that the process has resident now."""
    return psutil.Process(pid).memory_info().rss / 1e6


def peak_megabytes(pid):
    """Return the most memory that the process has had resident."""
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]
