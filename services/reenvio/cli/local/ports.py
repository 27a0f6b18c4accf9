"""Free TCP ports on loopback."""

import random
import socket
from pathlib import Path

from reenvio.cli.local.files import remembered, write_private

LOOPBACK = "127.0.0.1"

# Below the ports that systems lend to clients, so none takes a server's port while it restarts.
_CANDIDATES = range(15_000, 32_000)
_promised: set[int] = set()


def is_free(port: int) -> bool:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True


def free_port() -> int:
    """A port that nothing listens on, and that this process has not handed out before."""
    while True:
        port = random.SystemRandom().choice(_CANDIDATES)
        if port not in _promised and is_free(port):
            _promised.add(port)
            return port


def kept_port(path: Path) -> int:
    """The port noted in this file if it is still free, else a new one, noted for the next time."""
    port = int(remembered(path, lambda: str(free_port())))
    if not is_free(port):
        port = free_port()
        write_private(path, str(port))
    _promised.add(port)
    return port
