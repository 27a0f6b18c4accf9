"""Running a few steps side by side."""

import asyncio
from collections.abc import Coroutine
from typing import Any


async def together(*steps: Coroutine[Any, Any, object]) -> None:
    """Wait for all. The first failure cancels the others, and is raised once they have ended."""
    try:
        async with asyncio.TaskGroup() as group:
            for step in steps:
                group.create_task(step)
    except ExceptionGroup as failures:
        first = failures.exceptions[0]
    else:
        return
    raise first
