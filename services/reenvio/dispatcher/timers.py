"""The dispatcher's periodic steps, which rest while it has no work."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

LONGEST_REST = 60  # seconds. What expires by itself, such as a chain, is noticed within this time


class Timers:
    def __init__(self, has_work: Callable[[], bool]) -> None:
        self._has_work = has_work
        self._resumed = asyncio.Event()

    def resume(self) -> None:
        """End the rest. Call it whenever work arrives."""
        self._resumed.set()
        self._resumed.clear()

    async def every(self, seconds: float, step: Callable[[], bool | None]) -> None:
        """Call `step` periodically while there is work, or while it returns True to say that it has more to do."""
        while True:
            await asyncio.sleep(seconds)
            if not (step() or self._has_work()):
                with suppress(TimeoutError):
                    async with asyncio.timeout(LONGEST_REST):
                        await self._resumed.wait()
