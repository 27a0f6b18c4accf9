"""Receivers on loopback that cost as little as they can."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from reenvio.cli.local.ports import LOOPBACK

NGINX_LOCATIONS = """
location / { return 200 ok; }
location /tenth-fails-once {
    set $try "$http_x_attempt $http_x_event_id";
    if ($try ~ "^1 .*0$") { return 500 no; }
    return 200 ok;
}
location /fails-once { if ($http_x_attempt = 1) { return 500 no; } return 200 ok; }
"""
_EVENT_ID = re.compile(rb"X-Event-Id: (\S+)")


@asynccontextmanager
async def timing_receiver(*, delay=0):
    """Answers 200 after `delay` seconds. Yields its URL, and when each event id arrived."""
    loop, arrivals = asyncio.get_running_loop(), {}

    class Answering(asyncio.Protocol):
        def connection_made(self, transport):
            self.transport = transport

        def data_received(self, data):
            if found := _EVENT_ID.search(data):
                arrivals[found[1].decode()] = time.monotonic()
                loop.call_later(delay, self.answer)

        def answer(self):
            if not self.transport.is_closing():
                self.transport.write(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")

    server = await loop.create_server(Answering, LOOPBACK, 0, backlog=4096)
    try:
        yield f"http://{LOOPBACK}:{server.sockets[0].getsockname()[1]}", arrivals
    finally:
        server.close()
