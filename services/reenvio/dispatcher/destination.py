"""What limits apply to, and the order in which its work goes."""

from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from reenvio.model.records import endpoint_destination


class Destination(Struct, frozen=True, gc=False, order=True, cache_hash=True):
    partition: int
    account: str
    name: str  # see `records.destination`

    @property
    def endpoint_id(self) -> str:
        return self.name.partition(" ")[0]


@lru_cache(maxsize=10_000)
def of_endpoint(partition: int, account: str, endpoint_id: str) -> Destination:
    """Return an endpoint's destination. Its jobs share the object, which makes each lookup by it cheaper."""
    return Destination(partition, account, endpoint_destination(account, endpoint_id))


class Priority(IntEnum):
    URGENT = 0
    FRESH = 1
    RETRY = 2
    REPLAY = 3
