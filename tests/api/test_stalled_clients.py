"""Clients that stop in the middle of a request or of its answer."""

import asyncio
from contextlib import suppress

import pytest
from aiohttp import web

from reenvio.cli import stalled_clients
from reenvio.cli.server_lifecycle import listening
from tests.support.waiting import eventually

HEAD = b"POST /%b HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n"
WHOLE, LIMIT = HEAD % b"quick" + b"{}", 0.5


@pytest.fixture
async def connect(monkeypatch, enter):
    async def answer(request):
        await request.read()
        await asyncio.sleep(2 * LIMIT * (request.path == "/slow"))
        return web.Response(body=bytes(20_000_000) if request.path == "/large" else b"done")

    for name in ("REQUEST_SECONDS", "RESPONSE_SECONDS"):
        monkeypatch.setattr(stalled_clients, name, LIMIT)
    app, writers = web.Application(), []
    app.router.add_post("/{name}", answer)
    port = await enter(listening(app, "127.0.0.1", 0))

    async def connect(sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writers.append(writer)
        writer.write(sent)
        return reader, writer

    yield connect
    for writer in writers:
        writer.close()


async def rest_of(reader):
    with suppress(ConnectionError):
        return await asyncio.wait_for(reader.read(), 20)
    return b""


@pytest.mark.parametrize("sent", [b"", WHOLE[:20], WHOLE[:-1], WHOLE + WHOLE[:-1]], ids=len)
async def test_a_request_that_never_ends_is_closed(connect, sent):
    reader, _ = await connect(sent)
    assert (await rest_of(reader)).count(b"done") == sent.count(WHOLE)


async def test_a_slow_answer_and_a_pause_between_requests_are_no_stall_but_a_later_head_is(connect):
    reader, writer = await connect(HEAD % b"slow" + b"{}")
    await reader.readuntil(b"done")
    await asyncio.sleep(2 * LIMIT)
    writer.write(WHOLE)
    await reader.readuntil(b"done")
    writer.write(WHOLE[:20])
    assert await rest_of(reader) == b""


async def test_an_answer_that_is_not_taken_is_dropped(connect):
    reader, _ = await connect(HEAD % b"large" + b"{}")
    await reader.readuntil(b"\r\n\r\n")
    await asyncio.sleep(3 * LIMIT)
    assert len(await rest_of(reader)) < 20_000_000


@pytest.mark.slow
async def test_the_api_closes_stalled_requests_after_30_seconds_and_logs_no_error(new_stack):
    stack = await new_stack()
    process = await stack.serve("api")
    key = b"Authorization: Bearer %b\r\n\r\n{" % stack.admin.token.encode()
    stalls = [b"GET /v1/ev", *((HEAD % path)[:-2] + key for path in (b"v1/admin/events", b"dashboard/sign-in"))]
    connections = [await asyncio.open_connection("127.0.0.1", int(stack.url.rpartition(":")[2])) for _ in stalls]
    for (_, writer), sent in zip(connections, stalls, strict=True):
        writer.write(sent)
    await eventually(lambda: all(reader.at_eof() or reader.exception() for reader, _ in connections), timeout=45)
    for _, writer in connections:
        writer.close()
    assert await process.stop() == 0
    assert '"level":"error"' not in process.output()
