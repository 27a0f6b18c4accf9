"""Receivers on loopback that cost as little as they can."""

import asyncio
import grp
import pwd
import re
import signal
import time
from contextlib import asynccontextmanager

import trustme

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from tests.support.programs import program

_CONFIGURATION = """
daemon off;
user nobody {group};
pid nginx.pid;
error_log stderr notice;
worker_rlimit_nofile 16384;
events {{ worker_connections 16000; }}
http {{
    access_log off;
    keepalive_requests 100000000;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    map "$http_x_attempt $http_x_event_id" $unlucky {{ "~^1 .*0$" 1; }}
    server {{
        listen {host}:{port} backlog=4096;
        listen {host}:{tls_port} ssl backlog=4096;
        ssl_certificate server.pem;
        ssl_certificate_key server.pem;
        location / {{ return 200 ok; }}
        location /tenth-fails-once {{ if ($unlucky) {{ return 500 no; }} return 200 ok; }}
        location /fails-once {{ if ($http_x_attempt = 1) {{ return 500 no; }} return 200 ok; }}
    }}
}}
"""


class Nginx:
    def __init__(self, folder):
        self._folder = folder
        self._ports = {"port": free_port(), "tls_port": free_port()}
        self.url = f"http://{LOOPBACK}:{self._ports['port']}"
        self.tls_url = f"https://{LOOPBACK}:{self._ports['tls_port']}"
        self.ca_file = folder / "ca.pem"

    async def __aenter__(self):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.write_to_path(self._folder / "server.pem")
        group = grp.getgrgid(pwd.getpwnam("nobody").pw_gid).gr_name  # its name differs between distributions
        (self._folder / "nginx.conf").write_text(_CONFIGURATION.format(host=LOOPBACK, group=group, **self._ports))
        command = [await program("nginx"), "-p", self._folder, "-c", self._folder / "nginx.conf", "-e", "stderr"]
        self.process = Process("nginx", command, log=self._folder / "nginx.log", orphan_signal=signal.SIGTERM)
        await self.process.wait_until_logged("start worker process")
        return self

    async def __aexit__(self, *_):
        await self.process.stop(grace=5)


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
