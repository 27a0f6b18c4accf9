"""Runs a seller's server on loopback that answers as scripted, and reads what it got."""

import asyncio
import hmac
import json
import time
from collections.abc import Mapping
from dataclasses import dataclass

from aiohttp import web

from tests.support.waiting import eventually


@dataclass(frozen=True)
class Received:
    method: str
    path: str  # With the query, as it was on the wire.
    headers: Mapping[str, str]
    body: bytes
    time: float

    @property
    def json(self):
        return json.loads(self.body)


def reply(status=200, *, after=0, **response):
    """Return an answer that comes `after` seconds. The rest (`body`, `text`, `headers`) goes to `web.Response`."""

    async def answer(request):
        await asyncio.sleep(after)
        return web.Response(status=status, **response)

    return answer


async def hang(request):
    """Leave the request unanswered for ever."""
    await asyncio.Event().wait()


class Gate:
    """Holds each POST until it is let through or the gate is opened, and counts them.

    An open gate answers `after` that many seconds.
    """

    def __init__(self, status=200, *, after=0, opened=False):
        self.under_way = self.most_at_once = self.ended = 0
        self.status, self.after, self.opened = status, after, opened
        self._passes = asyncio.Semaphore(0)

    def let_through(self, count):
        for _ in range(count):
            self._passes.release()

    def open(self):
        self.opened = True
        self.let_through(self.under_way)

    async def holding(self, count):
        await eventually(lambda: self.under_way, lambda seen: seen >= count, what=f"{count} POSTs under way")

    async def __call__(self, request):
        self.under_way += 1
        self.most_at_once = max(self.most_at_once, self.under_way)
        try:
            await (asyncio.sleep(self.after) if self.opened else self._passes.acquire())
        finally:
            self.under_way -= 1
            self.ended += 1
        return web.Response(status=self.status)


class Receiver:
    """Gives its answers in turn, and then repeats the last: `Receiver(500, hang, reply(200, after=1))`.

    An answer is a status or an aiohttp handler. With none, it is 200.
    """

    def __init__(self, *answers, ssl_context=None, host="127.0.0.1", port=0):
        self._address = host, port
        self.requests = []
        self._ssl_context = ssl_context
        self.answer(*answers)

    def answer(self, *answers):
        """Replace the script, from the next request on."""
        self._script = [reply(answer) if isinstance(answer, int) else answer for answer in answers or [200]]

    async def received(self, count=1, *, timeout=30):
        """Wait until there are at least `count` requests, and return them all."""
        return await eventually(
            lambda: list(self.requests),
            lambda requests: len(requests) >= count,
            timeout=timeout,
            what=f"{count} request(s) at {self.url}",
        )

    async def __aenter__(self):
        server = web.Server(self._handle, handler_cancellation=True, access_log=None)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, *self._address, ssl_context=self._ssl_context, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"{'https' if self._ssl_context else 'http'}://{self._address[0]}:{self.port}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _handle(self, request):
        body = await request.read()
        self.requests.append(Received(request.method, request.raw_path, request.headers, body, time.time()))
        answer = self._script.pop(0) if len(self._script) > 1 else self._script[0]
        return await answer(request)


def signed_by(request, *secrets):
    """Say whether X-Signature has one signature for each of these secrets, and no other."""
    t, *signatures = (part.partition("=")[2] for part in request.headers["X-Signature"].split(","))
    expected = [hmac.new(secret.encode(), f"{t}.".encode() + request.body, "sha256").hexdigest() for secret in secrets]
    return sorted(signatures) == sorted(expected)


def event_ids(receiver):
    return [request.headers["X-Event-Id"] for request in receiver.requests]
