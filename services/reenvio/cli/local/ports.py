"""Free TCP ports on loopback."""

import random
import socket
from pathlib import Path

from reenvio.cli.local.safe_files import remembered, write_private

LOOPBACK = "127.0.0.1"

# Below the ephemeral range, so that no outgoing connection takes a server's port while the server restarts.
_CANDIDATES = range(15_000, 32_000)


def is_free(port: int) -> bool:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def free_port() -> int:
    """Return a port that nothing listens on, and that this function has not given to another running process."""
    while True:
        port = random.SystemRandom().choice(_CANDIDATES)
        if is_free(port) and _claim(port):
            return port


def kept_port(path: Path) -> int:
    """Return the port that is saved in this file if it is still free. Otherwise choose and save a new one."""
    port = int(remembered(path, lambda: str(free_port())))
    if not is_free(port):
        port = free_port()
        write_private(path, str(port))
    _claim(port)
    return port


def _claim(port: int) -> bool:
    """Keep `free_port` in any process from choosing a port on which a server is about to listen.

    The claim is the UDP port of the same number, which stays bound until this process ends.
    """
    with socket.socket(type=socket.SOCK_DGRAM) as claim:
        try:
            claim.bind((LOOPBACK, port))
        except OSError:
            return False
        claim.detach()
    return True
