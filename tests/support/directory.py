"""Copies of a stack's directory, as its processes have them."""

from contextlib import AsyncExitStack, asynccontextmanager

from reenvio.directory.directory import Directory
from reenvio.kafka.connection import connect


@asynccontextmanager
async def copies(stack, count):
    """Each is followed inside the test's own task, which a failure of its reader must cancel."""
    async with AsyncExitStack() as opened:
        kafka = await opened.enter_async_context(connect(stack.parsed_settings))
        yield [await opened.enter_async_context(Directory(kafka).following()) for _ in range(count)]
