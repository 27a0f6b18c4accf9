"""A DNS server on loopback. The first label of a name says how it is answered."""

import asyncio
import struct

_A = 1
_ERRORS = {"failing": 2, "unknown": 3, "refused": 5}


class NameServer(asyncio.DatagramProtocol):
    """`failing`, `unknown` and `refused` get that error, `empty` no address, and all others 127.0.0.1.

    `slow` is answered only once `release` is called.
    """

    def __init__(self):
        self.asked = set()
        self.ttl = 0
        self.moved = {}  # the last byte of a name's address, if it is not 1
        self._held = []

    async def __aenter__(self):
        loop = asyncio.get_running_loop()
        self._transport, _ = await loop.create_datagram_endpoint(lambda: self, local_addr=("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._transport.get_extra_info('sockname')[1]}"
        return self

    async def __aexit__(self, *_):
        self._transport.close()

    def release(self):
        held, self._held = self._held, None
        for answer, client in held:
            self._transport.sendto(answer, client)

    def datagram_received(self, query, client):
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
            self._transport.sendto(answer, client)
