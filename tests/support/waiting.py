"""Waiting on a condition, with a deadline."""

import asyncio
import inspect
import time
from pprint import pformat


async def eventually(probe, accept=bool, *, timeout=30, what=None):
    """Call `probe` (plain or async) until `accept` likes its result, and return that result.

    A failed assertion in `probe` means "not yet". At the deadline the failure shows what was last seen.
    """
    __tracebackhide__ = True
    began = time.monotonic()
    while True:
        try:
            seen = probe()
            if inspect.isawaitable(seen):
                seen = await asyncio.wait_for(seen, timeout)
            if accept(seen):
                return seen
        except AssertionError as failure:
            seen = failure
        if (waited := time.monotonic() - began) > timeout:
            what = what or getattr(probe, "__qualname__", probe)
            raise AssertionError(f"Waited {timeout} s for {what}. Last seen: {pformat(seen)[:4000]}")
        await asyncio.sleep(min(0.05 + waited / 10, 0.3))  # a long wait asks less often, to leave the CPU to others
