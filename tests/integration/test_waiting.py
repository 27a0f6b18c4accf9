"""The helpers that wait try again after a 503, and fail at the first 500."""

from types import SimpleNamespace

import pytest

from tests.support.api import Seller, ServerError
from tests.support.events import in_the_feed
from tests.support.pages import Visitor
from tests.support.receiver import reply
from tests.support.replays import reaches
from tests.support.waiting import eventually

FINE = reply(text='{"data": [{}], "has_more": false, "status": "done"}')
WAITS = {
    "a call": lambda seller: eventually(lambda: seller.get("/v1/events")),
    "a status": lambda seller: eventually(lambda: seller.request("GET", "/readyz"), lambda it: it.status == 200),
    "a page": lambda seller: eventually(lambda: Visitor(seller.stack).get("/dashboard")),
    "attempts": lambda seller: seller.attempts(),
    "the feed": lambda seller: in_the_feed(seller, {"id": "evt_1"}),
    "a replay": lambda seller: reaches(seller, {"id": "rpl_1"}, status="done"),
}


@pytest.fixture
async def seller(new_stack, receiver):
    """A seller on a stack's own session, whose API is played by `receiver`."""
    stack = SimpleNamespace(url=receiver.url, http=(await new_stack(migrate=False)).http)
    return Seller(stack, "loja", {"test": "sk_test_1"}, "test")


@pytest.mark.parametrize("wait", WAITS.values(), ids=WAITS)
async def test_a_wait_outlasts_a_503_and_ends_at_a_500(wait, seller, receiver):
    receiver.answer(503, FINE)
    await wait(seller)
    assert len(receiver.requests) == 2

    receiver.answer(reply(500, text="broken"), FINE)
    with pytest.raises(ServerError, match=r"GET .* answered 500: b'broken'"):
        await wait(seller)
    assert len(receiver.requests) == 3
