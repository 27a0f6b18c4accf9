"""Reads a database URL as psql does. asyncpg would send a parameter that it does not know to the server."""

import getpass
import os
import ssl
from typing import Any
from urllib.parse import parse_qsl, urlencode

from reenvio.runtime.errors import Fatal
from reenvio.runtime.tls import trusting

CONNECT_TIMEOUT = 3  # seconds

# Parameters of psql's that asyncpg lacks. Without those in the first set, nothing becomes less safe or goes elsewhere.
_IGNORED = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("fallback_application_name", "client_encoding", "sslcompression", "load_balance_hosts"),
}
_REFUSED = {
    *("hostaddr", "channel_binding", "gssencmode", "gssdelegation", "require_auth", "requirepeer", "requiressl"),
    *("sslcertmode", "sslcrldir", "sslsni", "sslkeylogfile", "replication"),
    *("min_protocol_version", "max_protocol_version"),
}
_DEMANDING_NOTHING = ("disable", "prefer")
_TLS_VERSIONS = {"TLSv1.2": ssl.TLSVersion.TLSv1_2, "TLSv1.3": ssl.TLSVersion.TLSv1_3}  # Python allows no earlier one


def connect_options(url: str) -> dict[str, Any]:
    """Return the arguments of `asyncpg.connect`. An unknown parameter is left for the server, which names it."""
    address, _, query = url.partition("?")
    given = dict(parse_qsl(query))
    for name in _REFUSED.intersection(given):
        if given.pop(name) not in _DEMANDING_NOTHING:
            raise Fatal(f"REENVIO_DATABASE_URL has the parameter `{name}`, which Reenvio's driver does not support")
    if not ("@" in address or {"user", "service"} & given.keys() or {"PGUSER", "PGSERVICE"} & os.environ.keys()):
        _require_own_name()
    timeout = given.pop("connect_timeout", "0")
    if not (timeout.isascii() and timeout.isdigit()):
        raise Fatal("REENVIO_DATABASE_URL is wrong: `connect_timeout` must be a whole number of seconds")
    options: dict[str, Any] = {"timeout": int(timeout) or CONNECT_TIMEOUT}
    if given.get("sslrootcert") == "system":  # otherwise asyncpg makes a context with psql's rules, on any Python
        options["ssl"] = _trusting_the_system(given)
    kept = {name: value for name, value in given.items() if name not in _IGNORED}
    return options | {"dsn": f"{address}?{urlencode(kept)}"}


def _require_own_name() -> None:
    """Check that the process's user has a name, which the driver would sign in with. A container's often has none."""
    try:
        getpass.getuser()
    except (KeyError, OSError):
        raise Fatal("REENVIO_DATABASE_URL must name a user, as in postgresql://user:password@host/database") from None


def _trusting_the_system(given: dict[str, str]) -> ssl.SSLContext:
    """Make a context that trusts the system's certificates and, as psql does then, checks the host's name."""
    if "sslcrl" in given:
        raise Fatal("REENVIO_DATABASE_URL is wrong: with `sslcrl`, `sslrootcert` must be a file")
    context = trusting()
    context.minimum_version = _TLS_VERSIONS.get(given.get("ssl_min_protocol_version", ""), context.minimum_version)
    context.maximum_version = _TLS_VERSIONS.get(given.get("ssl_max_protocol_version", ""), context.maximum_version)
    try:
        if "sslcert" in given:
            context.load_cert_chain(given["sslcert"], given.get("sslkey"), given.get("sslpassword"))
    except OSError as error:
        raise Fatal(f"REENVIO_DATABASE_URL is wrong: `sslcert` or `sslkey` cannot be used: {error}") from None
    return context
