"""What limits apply to, and the order in which its work goes."""

from enum import IntEnum
from typing import NamedTuple


class Destination(NamedTuple):
    partition: int
    account: str
    name: str  # an endpoint's id, or for postbacks a scope and a host


class Priority(IntEnum):
    URGENT = 0
    FRESH = 1
    RETRY = 2
    REPLAY = 3
