"""Receives hundreds of thousands of POSTs on loopback. It parses little, and keeps no body."""

import asyncio
import re
import time
from collections import Counter

from tests.support.raw_receiver import response

_HEAD = re.compile(rb"X-Event-Id: (\S+).*?X-Hook-Id: (\S+).*?X-Attempt: (\d+).*?Content-Length: (\d+)\r\n\r\n", re.S)


OK, FAILURE = response(), response(500)


class Sink:
    """Answers each POST with the bytes of `answer(attempt number)`, or hangs until `recover` if that is None.

    An answer takes `delay` seconds.
    """

    def __init__(self, answer=lambda number: OK, *, delay=0):
        self.answer, self._delay = answer, delay
        self.times = []  # when each POST arrived
        self.event_ids = []  # of each POST
        self.posts = Counter()  # by delivery code and attempt number
        self.taken = set()  # the codes of the deliveries that were answered with OK
        self.hanging = {}  # by connection: its delivery's code
        self.connections = set()

    def recover(self):
        """Answer OK, also to the POSTs that hang."""
        self.answer = lambda number: OK
        while self.hanging:
            self._send(*self.hanging.popitem(), OK)

    async def __aenter__(self):
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Connection(self), "127.0.0.1", 0, backlog=4096)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for transport in list(self.connections):
            transport.abort()

    def receive(self, transport, head):
        event_id, code, number = head[1].decode(), head[2], int(head[3])
        self.times.append(time.time())
        self.event_ids.append(event_id)
        self.posts[code, number] += 1
        if (answer := self.answer(number)) is None:
            self.hanging[transport] = code
        elif self._delay:
            asyncio.get_running_loop().call_later(self._delay, self._send, transport, code, answer)
        else:
            self._send(transport, code, answer)

    def _send(self, transport, code, answer):
        transport.write(answer)
        if answer is OK:
            self.taken.add(code)


class _Connection(asyncio.Protocol):
    """Reads requests one at a time, as a dispatcher sends them. A head must fit in the first packet."""

    def __init__(self, sink):
        self._sink, self._head, self._unread = sink, None, 0

    def connection_made(self, transport):
        self._transport = transport
        self._sink.connections.add(transport)

    def connection_lost(self, _):
        self._sink.connections.discard(self._transport)
        self._sink.hanging.pop(self._transport, None)

    def data_received(self, data):
        if not self._unread:
            self._head = _HEAD.search(data)
            self._unread = self._head.end() + int(self._head[4])
        self._unread -= len(data)
        if not self._unread:
            self._sink.receive(self._transport, self._head)
