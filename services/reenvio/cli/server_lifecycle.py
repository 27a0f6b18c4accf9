"""The HTTP listener and the signal handling that `serve` and `listen` share."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from aiohttp import web

from reenvio.cli.running import end_on_signal
from reenvio.cli.stalled_clients import IDLE_SECONDS, TimeLimited, note_whole_requests
from reenvio.runtime.errors import Fatal


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int, *, option: str = "--port") -> AsyncIterator[int]:
    """Serve `app`, and yield the bound port. Port 0 means any free port. An error names the port as `option`."""
    app.middlewares.insert(0, note_whole_requests)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2, keepalive_timeout=IDLE_SECONDS)
    await runner.setup()
    new_protocol = runner.server
    assert new_protocol is not None
    try:
        try:
            server = await asyncio.get_running_loop().create_server(
                lambda: TimeLimited(new_protocol()), host, port, backlog=1024
            )
        except OSError as error:
            raise Fatal(f"Cannot listen on --host {host} {option} {port}: {error.strerror}") from None
        with closing(server):
            yield server.sockets[0].getsockname()[1]
    finally:
        await runner.cleanup()


def cancel_on_signal() -> None:
    """Make SIGINT or SIGTERM cancel the calling task, and a second signal end the process at once."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None

    def stop() -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.remove_signal_handler(number)
            end_on_signal(number)
        task.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stop)
