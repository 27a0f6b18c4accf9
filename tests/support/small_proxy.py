"""Runs a proxy on loopback that takes every host for 127.0.0.1, and can be told how to refuse a port."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from reenvio.cli.local.ports import LOOPBACK
from tests.support.raw_receiver import response


class SmallProxy:
    def __init__(self):
        self.heads = []
        self.refusals = {}  # answers from `raw_receiver`, by port. None is the port of a request for the proxy itself
        self._serving = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, LOOPBACK, 0)
        self.address = f"{LOOPBACK}:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._serving:
            task.cancel()
        await asyncio.gather(*self._serving)

    async def _serve(self, reader, writer):
        self._serving.add(asyncio.current_task())
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            self.heads.append(head := (await reader.readuntil(b"\r\n\r\n")).decode())
            method, target, _ = head.split(" ", 2)
            port = urlsplit(target if "://" in target else f"//{target}").port
            if port in self.refusals:
                await self.refusals[port](writer)
            elif port is None:
                writer.write(response(200))
            else:
                far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
                if method == "CONNECT":
                    writer.write(b"HTTP/1.0 200 OK\r\n\r\n")
                else:
                    far_writer.write(head.encode())
                await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))
        writer.close()


async def _copy(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
    finally:
        writer.close()
