"""Runs a DNS server on loopback. The first label of a name says how it is answered."""

import asyncio
import socket
import struct
from contextlib import suppress

_A = 1
_ERRORS = {"failing": 2, "unknown": 3, "refused": 5}


class NameServer:
    """Answers `failing`, `unknown` and `refused` with that error, `empty` with no address, and others with 127.0.0.1.

    `slow` is answered only once `release` is called.
    """

    def __init__(self):
        self.asked = set()
        self.ttl = 0
        self.moved = {}  # the last byte of a name's address, if it is not 1
        self._held = []

    async def __aenter__(self):
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * 1024 * 1024)
        self._socket.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._socket.getsockname()[1]}"
        asyncio.get_running_loop().add_reader(self._socket, self._answer_all)
        return self

    async def __aexit__(self, *_):
        asyncio.get_running_loop().remove_reader(self._socket)
        self._socket.close()

    def release(self):
        held, self._held = self._held, None
        for answer, client in held:
            self._socket.sendto(answer, client)

    def _answer_all(self):
        """Answer every waiting query. asyncio's transport reads one in each turn of the loop, and loses bursts."""
        with suppress(BlockingIOError):
            while True:
                self._answer(*self._socket.recvfrom(512))

    def _answer(self, query, client):
        labels, at = [], 12
        while length := query[at]:
            labels.append(query[at + 1 : at + 1 + length].decode().lower())
            at += 1 + length
        self.asked.add(".".join(labels))
        error = _ERRORS.get(labels[0], 0)
        found = not error and labels[0] != "empty" and int.from_bytes(query[at + 1 : at + 3]) == _A
        head = query[:2] + struct.pack("!5H", 0x8180 | error, 1, found, 0, 0)
        record = struct.pack("!HHHIH4B", 0xC00C, _A, 1, self.ttl, 4, 127, 0, 0, self.moved.get(".".join(labels), 1))
        answer = head + query[12 : at + 5] + record * found
        if labels[0] == "slow" and self._held is not None:
            self._held.append((answer, client))
        else:
            self._socket.sendto(answer, client)
