"""A marketplace on a stack: a parent with an endpoint that includes her children, and two of those."""

from dataclasses import dataclass

from tests.support.api import Seller
from tests.support.receiver import Receiver
from tests.support.waiting import eventually

_CHILD_INDEXES = "select from pg_index where indisvalid and indexrelid::regclass::text ~ '_rows_[0-9]+_child_'"


async def until_indexed_by_child(stack):
    await eventually(lambda: stack.sql(_CHILD_INDEXES), lambda rows: len(rows) >= 9, timeout=60)


@dataclass
class Marketplace:
    parent: Seller
    child: Seller
    sibling: Seller
    receiver: Receiver
    endpoint: dict

    @classmethod
    async def open(cls, stack, receiver, *, mode="test", **endpoint_fields):
        parent = await stack.seller(mode=mode)
        child, sibling = [await stack.seller(mode=mode, parent=parent.account) for _ in range(2)]
        endpoint = await parent.add_endpoint(receiver.url, include_children=True, **endpoint_fields)
        return cls(parent, child, sibling, receiver, endpoint)

    async def change_endpoint(self, **fields):
        return await self.parent.patch(f"/v1/me/webhook-endpoints/{self.endpoint['id']}", fields)

    def received(self):
        """Return the account and the event id of each request so far."""
        return [(each.headers["X-Account"], each.headers["X-Event-Id"]) for each in self.receiver.requests]
