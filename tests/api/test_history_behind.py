"""While Postgres lacks old facts, as in a rebuild, reconciling does not answer that nothing happened."""

import time
from functools import partial

from tests.support.pages import Visitor
from tests.support.topics import configure_topic
from tests.support.waiting import eventually


async def add_old_history(stack):
    """Write a record two minutes back, so that the test need not wait for one to grow old."""
    await configure_topic(stack.brokers, stack.topic("history"), {"message.timestamp.type": "CreateTime"})
    then = int(time.time() - 120) * 1000
    write = partial(stack.produce, b"{}", topic="history", timestamp_ms=then)
    # Until the change takes effect, records get the broker's time. The old one must not come after one of those.
    await eventually(lambda: write(partition=0), lambda written: written[0].timestamp == then)
    await write(partition=1)


async def test_none_is_a_503_until_the_projector_has_caught_up(new_stack):
    stack = await new_stack()
    await add_old_history(stack)
    await stack.serve("api", "fanout")
    seller = await stack.seller()
    event = await seller.publish()

    for path in ("events", f"events/{event['id']}", f"charges/{event['data']['object']['id']}"):
        assert (await seller.get(f"/v1/{path}", expect=503))["error"]["reason"] == "behind"
    await stack.admin.get("/v1/admin/failing", expect=503)
    page = await (await Visitor.by_token(stack.admin)).request("GET", "/console/failing")
    assert b"The history is more than a minute behind" in page.body

    await stack.serve("projector")
    await eventually(lambda: seller.get(f"/v1/events/{event['id']}"))
    await eventually(lambda: seller.get("/v1/events/another", expect=404))
    await seller.get("/v1/charges/another", expect=404)
    assert await seller.every("/v1/events", type="payout.paid") == []
