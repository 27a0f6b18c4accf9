"""Opens copies of a stack's directory, like those that its processes have."""

from contextlib import AsyncExitStack, asynccontextmanager

from reenvio.directory.directory import Directory
from reenvio.kafka.connection import connect


@asynccontextmanager
async def copies(stack, count):
    """Yield `count` directories, followed in the test's own task so that a reader's failure cancels the test."""
    async with AsyncExitStack() as opened:
        kafka = await opened.enter_async_context(connect(stack.parsed_settings))
        yield [await opened.enter_async_context(Directory(kafka).following()) for _ in range(count)]
