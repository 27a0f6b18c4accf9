"""Only the parent is told that her endpoint fails, even when the events are her children's."""

import pytest

from tests.support.inbox import Inbox
from tests.support.marketplace import Marketplace
from tests.support.paths import EVENTS
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


async def test_notices_mails_and_the_failing_list_name_the_parent_and_not_the_child(new_stack, enter, new_receiver):
    inbox = await enter(Inbox())
    stack = await new_stack(failing_after="1s", **inbox.settings)
    await stack.serve()
    receiver = await new_receiver(503)
    market = await Marketplace.open(stack, receiver, mode="live", max_attempts=3, auto_disable=True)
    parent, child = market.parent, market.child
    for seller, address in ((parent, "parent@example.com"), (child, "child@example.com")):
        await stack.admin.patch(f"/v1/admin/accounts/{seller.account}", {"notify_emails": [address]})

    async def told_of(*types):
        async def notices():
            return {each["type"]: each["data"]["object"] for each in await parent.every(EVENTS, type="webhook.*")}

        return await eventually(notices, lambda found: set(types) <= found.keys())

    event = await child.publish()
    dead = (await told_of("webhook.endpoint_failing", "webhook.delivery_dead"))["webhook.delivery_dead"]
    assert (dead["event_id"], dead["account"]) == (event["id"], child.account)
    await inbox.received("parent@example.com")
    [failing] = await stack.admin.every("/v1/admin/failing")
    assert (failing["account"], failing["endpoint_id"]) == (parent.account, market.endpoint["id"])

    receiver.answer(410)
    last = await child.publish()
    assert (await told_of("webhook.endpoint_disabled"))["webhook.endpoint_disabled"]["disabled_reason"] == "gone"
    await child.post("/v1/me/notifications/test", expect=202)  # it follows any other mail to her
    [mail] = await inbox.received("child@example.com")
    assert "Test mail" in mail.subject
    assert {each["id"] for each in await child.every(EVENTS)} == {event["id"], last["id"]}
