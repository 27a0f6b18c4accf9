"""Runs Debian's Squid on loopback."""

import secrets
import shutil

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process

# Its helper takes any password, so the rules tell right credentials from wrong ones by the user's name.
_CONFIGURATION = """
http_port {address}
visible_hostname squid.test
pid_filename none
cache_log /dev/null
access_log none
netdb_filename none
pinger_enable off
cache_mem 0
shutdown_lifetime 0 seconds
auth_param basic program /usr/lib/squid/basic_fake_auth
auth_param basic children 1
{rules}
http_access allow all
"""


class Squid:
    def __init__(self, folder):
        self._folder, self.address = folder, f"{LOOPBACK}:{free_port()}"
        self.process = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def start(self, *rules):
        """Start it with these lines of configuration. It allows whatever they do not deny."""
        program = shutil.which("squid") or shutil.which("/usr/sbin/squid")
        assert program, "This test needs Squid: `apt-get install squid`"
        await self.stop()
        (file := self._folder / "squid.conf").write_text(
            _CONFIGURATION.format(address=self.address, rules="\n".join(rules))
        )
        command = [program, "-N", "-d1", "-n", secrets.token_hex(8), "-f", file]  # -n names its shared memory
        self.process = Process("squid", command, log=self._folder / "squid.log")
        await self.process.wait_until_logged("Accepting HTTP Socket connections")

    async def stop(self):
        if self.process:
            await self.process.stop(grace=5)
