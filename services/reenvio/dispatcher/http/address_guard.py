"""Refusing to connect to an address that is not public. `model/addresses.py` has the rule."""

import socket
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Any

from reenvio.model.addresses import IpNetwork, may_dial


@dataclass(slots=True)
class Dials:
    """What happened as one POST's connection was made."""

    allowed: bool = False
    blocked: bool = False  # a host with several addresses may have both
    asked_for_certificate: bool = False


_dials: ContextVar[Dials] = ContextVar("dials")


def watch_dials() -> Dials:
    """Record what the guard does from now on in the calling task."""
    _dials.set(dials := Dials())
    return dials


def current_dials() -> Dials:
    return _dials.get()


def guarded_socket(allowed_networks: Sequence[IpNetwork], candidate: tuple[Any, ...]) -> socket.socket:
    """Make a socket for aiohttp, if the guard allows the address. Every address that is dialled passes here."""
    family, kind, protocol, _, (host, *_) = candidate
    if not admits(allowed_networks, host):
        raise PermissionError("not a public address")
    return socket.socket(family, kind, protocol)


def admits(allowed_networks: Sequence[IpNetwork], address: str) -> bool:
    """Tell whether an address may be dialled, and note the verdict in the task's Dials."""
    dials, is_allowed = _dials.get(), may_dial(ip_address(address), allowed_networks)
    dials.allowed |= is_allowed
    dials.blocked |= not is_allowed
    return is_allowed
