"""What limits apply to, and the order in which its work goes."""

from enum import IntEnum
from typing import NamedTuple


class Destination(NamedTuple):
    partition: int
    account: str
    name: str  # see `records.destination`

    @property
    def endpoint_id(self) -> str:
        return self.name.partition(" ")[0]


class Priority(IntEnum):
    URGENT = 0
    FRESH = 1
    RETRY = 2
    REPLAY = 3
