"""What the dashboard and the API say of automatic recovery."""

from datetime import datetime, timedelta

import pytest

from tests.support.endpoints import change, shown
from tests.support.outages import at_rest, let_die, looked_at, probes
from tests.support.pages import Visitor, text_of
from tests.support.paths import ENDPOINTS, EVENTS
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

WAITING = "are sent automatically when the server is back"
PROMISED = "Automatic recovery sends this delivery"


async def page(visitor, path):
    return text_of(await visitor.request("GET", f"/dashboard/{path}"))


async def test_the_switch_decides_whether_the_pages_promise_a_recovery_and_when_the_probe_is(new_stack, receiver):
    stack = await new_stack(probe_interval="3h")
    await stack.serve()
    seller = await stack.seller()
    endpoint = await seller.add_endpoint(receiver.url, max_attempts=1)
    assert endpoint["auto_recover"] is False
    [event_id] = await let_die(seller, 1)
    [death], visitor, path = await seller.attempts(), await Visitor.by_key(seller), f"endpoints/{endpoint['id']}"

    async def promises():
        [delivery] = (await seller.get(f"{EVENTS}/{event_id}"))["deliveries"]
        assert delivery["status"] == "undelivered"
        pages = [await page(visitor, each) for each in (path, f"attempts/{death['id']}", f"events/{event_id}")]
        return [delivery["outlook"]["awaits_recovery"], WAITING in pages[0], *(PROMISED in each for each in pages[1:])]

    assert await promises() == [False] * 4
    await visitor.submit(f"/{path}/recovery-on")
    assert (await shown(seller, endpoint))["auto_recover"] is True
    assert await promises() == [True] * 4
    due = datetime.fromisoformat(death["created_at"]) + timedelta(hours=3)
    await eventually(
        lambda: page(visitor, path), lambda text: f", {due:%H:%M:%S}" in text.partition("Next probe:")[2][:30]
    )

    await change(seller, endpoint, paused=True)
    assert "No probe is made while sending is paused" in await page(visitor, path)
    await change(seller, endpoint, paused=False, enabled=False)
    assert await promises() == [False] * 4
    await change(seller, endpoint, enabled=True)
    await visitor.submit(f"/{path}/recovery-off")
    assert await promises() == [False] * 4


async def test_turning_it_on_late_in_an_outage_brings_a_probe_at_once(new_stack, shop, receiver):
    stack = await new_stack(probe_interval="3h")
    await stack.serve()
    seller = await stack.seller()
    endpoint = await seller.add_endpoint(receiver.url, max_attempts=1)
    ids = await let_die(seller, 3)
    await looked_at(seller, times=0)
    await stack.sql("update delivery_rows set ended_at = ended_at - 4 * 3600000")
    shop.come_back()

    await change(seller, endpoint, auto_recover=True)
    await shop.has(ids)
    assert len(await probes(seller)) == 1


async def test_the_endpoint_s_page_follows_the_replay_and_promises_nothing_for_what_it_refused(seller, shop, endpoint):
    visitor, path = await Visitor.by_key(seller), f"endpoints/{endpoint['id']}"
    await change(seller, endpoint, auto_recover=False)
    shop.refused = {(await let_die(seller, 3))[0]}
    await change(seller, endpoint, auto_recover=True, paused=True)
    shop.come_back()
    await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping")
    await eventually(lambda: page(visitor, path), lambda text: "sent when the pause ends. See progress" in text)

    await change(seller, endpoint, paused=False)
    await at_rest(seller)
    assert "server is back." not in (await page(visitor, path)).partition("Automatic recovery is on")[0]
    assert PROMISED not in await page(visitor, f"events/{min(shop.refused)}")


async def test_the_postbacks_page_names_the_host_that_is_probed(seller, receiver):
    [event_id] = await let_die(seller, 1, postback_url=f"{receiver.url}/pix")
    await probes(seller)
    visitor = await Visitor.by_key(seller)
    assert f"127.0.0.1 The deliveries that gave up {WAITING}" in await page(visitor, "postbacks")
    await eventually(lambda: page(visitor, f"events/{event_id}"), lambda text: PROMISED in text)  # between two probes
