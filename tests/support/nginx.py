"""Runs a real nginx on loopback, with a plain port and one for TLS."""

import grp
import pwd
import signal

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
    server {{
        listen {host}:{port} backlog=4096;
        listen {host}:{tls_port} ssl backlog=4096;
        ssl_certificate server.pem;
        ssl_certificate_key server.pem;
        {locations}
    }}
}}
"""


DEMAND_CERTIFICATE = "ssl_client_certificate ca.pem; ssl_verify_client on;"


class Nginx:
    def __init__(self, folder, locations, *, authority=None, name=LOOPBACK):
        self.authority = authority or trustme.CA()
        self._folder, self._locations, self._name = folder, locations, name
        self._ports = {"port": free_port(), "tls_port": free_port()}
        self.url = f"http://{LOOPBACK}:{self._ports['port']}"
        self.tls_url = f"https://{LOOPBACK}:{self._ports['tls_port']}"
        self.ca_file = folder / "ca.pem"

    async def __aenter__(self):
        authority = self.authority
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert(self._name).private_key_and_cert_chain_pem.write_to_path(self._folder / "server.pem")
        group = grp.getgrgid(pwd.getpwnam("nobody").pw_gid).gr_name  # its name differs between distributions
        text = _CONFIGURATION.format(host=LOOPBACK, group=group, locations=self._locations, **self._ports)
        (self._folder / "nginx.conf").write_text(text)
        command = [await program("nginx"), "-p", self._folder, "-c", self._folder / "nginx.conf", "-e", "stderr"]
        self.process = Process("nginx", command, log=self._folder / "nginx.log", orphan_signal=signal.SIGTERM)
        await self.process.wait_until_logged("start worker process")
        return self

    async def __aexit__(self, *_):
        await self.process.stop(grace=5)
