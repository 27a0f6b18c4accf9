"""The demo's three receivers, and how it serves HTTP."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass

from aiohttp import web

from reenvio.cli.local.ports import LOOPBACK


@dataclass(frozen=True)
class _Receiver:
    description: str
    status: Callable[[int], int]
    """Maps an attempt's number to the status that the receiver responds with."""


RECEIVERS = {
    "healthy": _Receiver("Healthy: always answers 200", lambda attempt: 200),
    "flaky": _Receiver("Flaky: answers 503 twice, then 200", lambda attempt: 200 if attempt > 2 else 503),
    "broken": _Receiver("Broken: always answers 500", lambda attempt: 500),
}


async def start_receivers(started: AsyncExitStack, port: int) -> str:
    """Serve each under its name, and return their origin."""

    async def answer(request: web.Request) -> web.Response:
        attempt = int(request.headers.get("X-Attempt", 1))
        return web.Response(status=RECEIVERS[request.path.removeprefix("/")].status(attempt))

    await serve_on_loopback(started, [web.post(f"/{name}", answer) for name in RECEIVERS], port)
    return f"http://{LOOPBACK}:{port}"


async def serve_on_loopback(started: AsyncExitStack, routes: list[web.RouteDef], port: int) -> None:
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    started.push_async_callback(runner.cleanup)
    await web.TCPSite(runner, LOOPBACK, port).start()
