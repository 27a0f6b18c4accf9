"""Waits for a condition, with a deadline."""

import asyncio
import inspect
import time
from pprint import pformat

from reenvio.model.times import format_time
from reenvio.runtime.clock import now

PATIENCE = 180  # seconds to wait for anything that ought to happen, even on a busy machine


async def eventually(probe, accept=bool, *, timeout=30, what=None):
    """Call `probe` (plain or async) until `accept` likes its result, and return that result.

    A failed assertion in `probe` means "not yet". Any other exception, such as the ServerError of a 500, ends the
    wait at once. At the deadline the failure shows what was last seen.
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


async def this_moment():
    """Return a time after all that has happened, and before all that will."""
    await asyncio.sleep(0.002)
    moment = format_time(now())
    await asyncio.sleep(0.002)
    return moment


async def ended(fetch, started):
    """Wait until an erasure or a replay is no longer running, and return it."""
    return await eventually(lambda: fetch(started.id), lambda seen: seen.status != "running", timeout=60)
