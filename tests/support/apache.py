"""Runs Debian's Apache on loopback. It echoes every POST, and demands a client certificate only under /guarded."""

import shutil
import signal

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process

_MODULES = ("mpm_event", "authz_core", "ssl", "reflector")
_CONFIGURATION = """
ServerName {host}
Listen {host}:{port}
User nobody
Group nogroup
PidFile apache.pid
DefaultRuntimeDir .
DocumentRoot /usr/share
ErrorLog "||/bin/cat"
CustomLog requests.log "%U %>s %{{SSL_CLIENT_S_DN_CN}}x"
SSLEngine on
SSLProtocol {protocol}
SSLCertificateFile server.pem
SSLCACertificateFile ca.pem
SetHandler reflector
<Location /guarded>
    SSLVerifyClient require
    SSLVerifyDepth 3
</Location>
"""


class Apache:
    def __init__(self, folder, authority, protocol):
        self._folder, self._authority, self._protocol, self._port = folder, authority, protocol, free_port()
        self.url = f"https://{LOOPBACK}:{self._port}"

    async def __aenter__(self):
        program, folder = shutil.which("apache2") or shutil.which("/usr/sbin/apache2"), self._folder
        assert program, "This test needs Apache: `apt-get install apache2-bin`"
        self._authority.cert_pem.write_to_path(folder / "ca.pem")
        self._authority.issue_cert(LOOPBACK).private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        loads = "".join(f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so\n" for name in _MODULES)
        text = _CONFIGURATION.format(host=LOOPBACK, port=self._port, protocol=self._protocol)
        (folder / "apache.conf").write_text(loads + text)
        command = [program, "-d", folder, "-f", "apache.conf", "-D", "FOREGROUND"]
        self.process = Process("apache", command, log=folder / "apache.log", orphan_signal=signal.SIGTERM)
        await self.process.wait_until_logged("resuming normal operations")
        return self

    async def __aexit__(self, *_):
        await self.process.stop(grace=5)

    def requests(self):
        """Return the path, the status and the client's name of each request. `-` is a client with no certificate."""
        return [tuple(line.split()) for line in (self._folder / "requests.log").read_text().splitlines()]
