"""Running coroutines concurrently, periodically, or again after an outage."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import structlog

from reenvio.model.errors import Unavailable
from reenvio.runtime import metrics

log = structlog.get_logger()
T = TypeVar("T")


@asynccontextmanager
async def task_group() -> AsyncIterator[asyncio.TaskGroup]:
    """Open a task group that raises its first failure by itself, and not a group of them."""
    try:
        async with asyncio.TaskGroup() as group:
            yield group
    except ExceptionGroup as failures:
        first = failures.exceptions[0]
        raise first from first.__cause__


@asynccontextmanager
async def background(*jobs: Coroutine[Any, Any, object]) -> AsyncIterator[None]:
    """Run the jobs for as long as the block. If one fails, the block ends with its exception."""
    async with task_group() as group:
        tasks = [group.create_task(job) for job in jobs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()


async def run_all(*steps: Coroutine[Any, Any, object]) -> None:
    """Wait for all. The first failure cancels the others, and is raised once they have ended."""
    async with task_group() as group:
        for step in steps:
            group.create_task(step)


async def retry_outages(step: str, attempt: Callable[[], Awaitable[T]]) -> T:
    """Call `attempt` until it stops raising Unavailable, which it does while Kafka or Postgres is down."""
    pause = 0.05
    while True:
        try:
            return await attempt()
        except Unavailable as outage:
            metrics.OUTAGE_RETRIES.labels(step).inc()
            log.warning("will try again", step=step, cause=str(outage.__cause__ or outage))
        await asyncio.sleep(pause)
        pause = min(2 * pause, 2)


async def every(seconds: float, step: Callable[[], Awaitable[object] | None]) -> None:
    while True:
        await asyncio.sleep(seconds)
        if (result := step()) is not None:
            await result
