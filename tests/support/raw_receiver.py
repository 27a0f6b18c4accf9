"""Runs a seller's server on loopback that answers with any bytes at all."""

import asyncio
import re
import socket
import struct
from contextlib import suppress


def says(*packets):
    """Answer with these packets, a moment apart, and keep the connection open."""

    async def answer(writer):
        for packet in packets:
            writer.write(packet)
            await asyncio.sleep(0.05)

    return answer


def says_and_closes(packet):
    async def answer(writer):
        writer.write(packet)
        writer.close()

    return answer


def says_and_resets(*packets):
    async def answer(writer):
        await says(*packets)(writer)
        writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        writer.transport.abort()

    return answer


def never_ends(start, piece, *, pause=0):
    async def answer(writer):
        writer.write(start)
        while True:
            writer.write(piece)
            await writer.drain()
            await asyncio.sleep(pause)

    return answer


def response(status=200, *headers, body=b""):
    lines = [b"HTTP/1.1 %d Whatever" % status, *headers, b"Content-Length: %d" % len(body), b"", body]
    return b"\r\n".join(lines)


class RawReceiver:
    """Reads whole requests and gives its answers in turn, repeating the last."""

    def __init__(self, *answers):
        self.requests = []  # each one's head
        self.connections = 0
        self.open_connections = set()
        self._script = list(answers)

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for connection in self.open_connections:
            connection.cancel()
        await asyncio.gather(*self.open_connections)

    async def _serve(self, reader, writer):
        self.connections += 1
        self.open_connections.add(asyncio.current_task())
        try:
            with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
                while not writer.is_closing():
                    head = await reader.readuntil(b"\r\n\r\n")
                    await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))
                    self.requests.append(head)
                    await (self._script.pop(0) if len(self._script) > 1 else self._script[0])(writer)
        finally:
            writer.transport.abort()
            self.open_connections.remove(asyncio.current_task())
