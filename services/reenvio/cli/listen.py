"""`reenvio listen`: a local webhook receiver that verifies and prints each request."""

import asyncio
import time
from contextlib import suppress

from aiohttp import web

from reenvio.cli.server_lifecycle import cancel_on_signal, listening
from reenvio.client import InvalidSignature, verify


async def listen(*, secret: str | None, status: int, host: str, port: int) -> None:
    async def receive(request: web.Request) -> web.Response:
        body = await request.read()
        answer, verdict = status, "not verified: no --secret"
        if secret:
            try:
                verify(body, request.headers, secret)
                verdict = "verified"
            except (InvalidSignature, ValueError) as error:  # ValueError: the signed body is not JSON
                answer, verdict = 400, f"REFUSED: {error}"
        _show(request, body, f"{answer} {verdict}")
        return web.Response(status=answer, text=verdict)

    app = web.Application()
    app.router.add_post("/{path:.*}", receive)
    cancel_on_signal()
    with suppress(asyncio.CancelledError):
        async with listening(app, host, port) as port:
            print(f"Listening at http://{host}:{port}/ until Ctrl-C.", flush=True)
            await asyncio.Event().wait()


def _show(request: web.Request, body: bytes, outcome: str) -> None:
    kind, event, attempt = (request.headers.get(name, "?") for name in ("X-Event-Type", "X-Event-Id", "X-Attempt"))
    headline = f"{time.strftime('%X')} POST {request.raw_path} {kind} {event} attempt {attempt} -> {outcome}"
    lines = [headline, *(f"  {line}" for line in body.decode(errors="replace").splitlines())]
    print(*map(printable, lines), sep="\n", flush=True)


def printable(line: str) -> str:
    """Escape control characters, so that a sender cannot inject terminal escape sequences."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
