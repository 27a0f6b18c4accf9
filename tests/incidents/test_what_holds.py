"""The pages and the API say what holds a delivery or a replay, and what happens to it next."""

import html
import re
from functools import partial

import pytest

from reenvio.model.encoding import encode
from reenvio.model.records import Recovery, Replay
from reenvio.query.operations.history.delivery_codes import RECENT
from reenvio.runtime.clock import now
from tests.support import facts
from tests.support.api import as_admin
from tests.support.attempts import failed_once
from tests.support.endpoints import change, held
from tests.support.events import in_the_feed
from tests.support.pages import Visitor, text_of
from tests.support.paths import ACCOUNTS, ATTEMPTS, CANCELLATIONS, EVENTS, REPLAYS
from tests.support.receiver import reply
from tests.support.replays import EVER, miss, reaches, start
from tests.support.waiting import eventually


async def markup(visitor, path, **options):
    answer = await visitor.request("GET", path if path.startswith(visitor.root) else visitor.root + path, **options)
    assert answer.status == 200, answer
    return answer.body.decode().partition("<main")[2]


async def read(visitor, path, **options):
    return text_of(await markup(visitor, path, **options))


async def press(visitor, path):
    """Submit a form, and return the text of the page that it leads to."""
    answer = await visitor.submit(path)
    cookies = [visitor.headers["Cookie"], *(each.partition(";")[0] for each in answer.headers.getall("Set-Cookie", []))]
    return await read(visitor, answer.headers["Location"], headers={"Cookie": "; ".join(cookies)})


async def only_delivery(seller, event_id):
    [delivery] = (await seller.get(f"{EVENTS}/{event_id}"))["deliveries"]
    return delivery


@pytest.fixture
async def dashboard(seller):
    return await Visitor.by_key(seller)


@pytest.fixture
async def console(stack):
    return await Visitor.by_token(stack.admin)


async def test_resuming_a_disabled_endpoint_is_said_to_send_nothing_before_and_after(dashboard, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url)
    page = f"/endpoints/{endpoint['id']}"
    assert "are sent oldest first when you resume it" in await press(dashboard, f"{page}/pause")
    await in_the_feed(seller, event := await seller.publish())

    before = await press(dashboard, f"{page}/disable")
    assert "Enable it before you resume it. Otherwise what is waiting is not sent" in before
    assert "oldest first" not in before
    assert "sent only if it is enabled before it is resumed" in await read(dashboard, f"/events/{event['id']}")
    outlook = (await only_delivery(seller, event["id"]))["outlook"]
    assert outlook == {"next": "skip", "held_by": ["endpoint_pause"], "not_before": None, "awaits_recovery": False}

    after = await press(dashboard, f"{page}/resume")
    assert "it is disabled, so what was waiting is not sent" in after
    assert "oldest first" not in after
    assert [each["error"] for each in await seller.attempts()] == ["endpoint_disabled"]


@pytest.mark.slow
async def test_an_endpoint_s_own_switches_do_not_hide_the_operator_s_pause(dashboard, operator, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url, paused=True)
    page, pause = f"/endpoints/{endpoint['id']}", await operator.pause("why", account=seller.account)
    await seller.publish()
    await held(seller, endpoint, 1)

    assert "until both you and the platform have resumed" in await read(dashboard, page)
    assert "resumed, but its events wait until the platform resumes" in await press(dashboard, f"{page}/resume")
    assert "Enable the endpoint before the platform resumes" in await press(dashboard, f"{page}/disable")
    assert "1 delivery is waiting, but nothing is sent unless" in await read(dashboard, "")
    assert "enabled, but sending is still paused" in await press(dashboard, f"{page}/enable")
    await operator.resume(pause.id)
    assert [each["status"] for each in await seller.attempts()] == ["success"]


@pytest.mark.slow
async def test_a_paused_endpoint_s_retry_is_promised_for_no_time_and_can_be_made_by_hand(
    dashboard, console, seller, receiver
):
    async def pause_and_fail(request):
        await change(seller, endpoint, paused=True)
        return await reply(500)(request)

    receiver.answer(pause_and_fail, 200)
    endpoint = await seller.add_endpoint(receiver.url, retry_schedule=["2s"])
    await seller.publish()
    [attempt] = await seller.attempts()
    await held(seller, endpoint, 1)

    page = f"/attempts/{attempt['id']}"
    for shown in await read(dashboard, page), await read(console, f"/sellers/{seller.account}/test{page}"):
        assert "The endpoint is paused. This delivery is sent when the endpoint is resumed." in shown
        assert "You can send it now" in shown
        assert attempt["next_attempt_at"][11:19] not in shown
    await dashboard.submit(f"{page}/retry")
    assert [each["status"] for each in await seller.attempts(2)] == ["failed", "success"]


@pytest.mark.slow
async def test_a_recovery_names_its_paused_endpoint_and_a_retry_overtakes_it(dashboard, seller, receiver):
    endpoint, attempt = await failed_once(seller, receiver, description="Shop")
    receiver.answer(200)
    await change(seller, endpoint, paused=True)
    replay = await start(seller)
    await held(seller, endpoint, 1)

    hold = {"reason": "endpoint_pause", "account": seller.account, "endpoint_id": endpoint["id"]}
    await reaches(seller, replay, status="running", held_by=[hold], waiting=True)
    shown = await read(dashboard, f"/recover/{replay['id']}")
    assert "Recovery Waiting" in shown
    assert "Shop · The endpoint is paused." in shown
    assert "Held by a paused endpoint" in await read(dashboard, "/recover")

    shown = await read(dashboard, f"/attempts/{attempt['id']}")
    assert "The endpoint is paused." in shown
    assert "under way" not in shown
    [mark] = re.findall('name="mark" value="([^"]*)"', await markup(dashboard, f"/attempts/{attempt['id']}"))
    await dashboard.submit(f"/attempts/{attempt['id']}/retry", mark=mark)
    await seller.attempts(status="success")
    await change(seller, endpoint, paused=False)
    await reaches(seller, replay, status="done", held_by=[], waiting=False)
    assert len(receiver.requests) == 2


async def test_a_cancelled_recovery_promises_nothing_while_its_attempts_are_held(dashboard, seller, receiver):
    [event_id], endpoint = await miss(seller, 1, receiver)
    await change(seller, endpoint, paused=True)
    replay = await start(seller)
    await held(seller, endpoint, 1)
    await seller.delete(f"/v1/replays/{replay['id']}")

    delivery = await only_delivery(seller, event_id)
    assert (delivery["status"], delivery["outlook"]["next"]) == ("undelivered", None)
    assert "The rest were not sent" in await read(dashboard, f"/recover/{replay['id']}")


async def test_the_operator_s_replay_names_a_suspended_seller(stack, console, seller, receiver):
    _, endpoint = await miss(seller, 1, receiver)
    await change(seller, endpoint, paused=True)
    replay = await stack.admin.post(REPLAYS, EVER | {"account": seller.account, "mode": "test"})
    await held(seller, endpoint, 1)
    name = (await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"suspended": True}))["name"]
    await change(as_admin(seller), endpoint, paused=False)

    shown = await stack.admin.get(f"{REPLAYS}/{replay['id']}")
    assert shown["held_by"] == [{"reason": "suspension", "account": seller.account, "endpoint_id": None}]
    assert f"{name} · The account is suspended." in await read(console, f"/replays/{replay['id']}")
    assert "Held by a suspended account" in await read(console, "/replays")
    await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"suspended": False})
    await receiver.received()


async def test_an_automatic_recovery_is_marked(stack, dashboard, seller):
    replay = Replay(
        seller.account, "test", f"rpl_{seller.account}", now(), 0, None, 0, {}, status="done", recovery=Recovery("")
    )
    await stack.produce(encode(replay), topic="history")
    await eventually(lambda: seller.get(f"/v1/replays/{replay.id}"))
    assert "Automatic recovery started this" in await read(dashboard, f"/recover/{replay.id}")
    assert "Automatic 0 of 0 delivered" in await read(dashboard, "/recover")


async def test_an_event_lists_each_endpoint_that_it_skipped_and_why(dashboard, console, seller, receiver):
    settings = {
        "Shop": {},
        "Payouts": {"events": ["payout.paid"]},
        "Large": {"filter": {"data.object.amount": {"gte": 100_000}}},
        "Edited": {"events": ["payout.paid"]},
    }
    endpoints = {
        name: await seller.add_endpoint(receiver.url, description=name, **its) for name, its in settings.items()
    }
    event = await seller.publish()
    await seller.attempts()
    await change(seller, endpoints["Edited"], events=["*"])
    await seller.add_endpoint(receiver.url, description="New")

    skipped = (await seller.get(f"{EVENTS}/{event['id']}"))["skipped"]
    assert [each["reason"] for each in skipped] == ["not_subscribed", "filtered", "changed_since", "added_later"]
    for shown in await read(dashboard, f"/events/{event['id']}"), await read(console, f"/search?q={event['id']}"):
        assert "Payouts This endpoint did not subscribe to charge.paid." in shown
        assert "Large The event did not meet this endpoint" in shown
        assert "Not met: data.object.amount" in shown
        assert "has been changed since. As it is now, it would get such an event." in shown
        assert "New This endpoint was added after the event." in shown
    assert "3 endpoints were skipped" in await read(dashboard, f"/attempts?q={event['id']}")


async def test_a_delivery_is_found_by_its_code_while_it_is_held_and_afterwards(
    stack, dashboard, console, seller, receiver
):
    endpoint, stranger = (
        await seller.add_endpoint(receiver.url, paused=True),
        await Visitor.by_key(await stack.seller()),
    )
    event = await seller.publish()
    code = (await in_the_feed(seller, event))["deliveries"][0]["code"]

    async def check():
        for visitor, page in (dashboard, "/attempts"), (dashboard, "/events"), (console, "/search"):
            assert event["id"] in await read(visitor, f"{page}?q={code}")
        assert [each["id"] for each in await stack.admin.every("/v1/admin/events", code=code)] == [event["id"]]
        assert "Nothing found" in await read(stranger, f"/attempts?q={code}")

    await check()
    assert "The endpoint is paused." in await read(dashboard, f"/attempts?q={code}")
    await change(seller, endpoint, paused=False)
    [attempt] = await seller.attempts()
    await check()
    assert attempt["id"] in await markup(dashboard, f"/attempts?q={code}")


@pytest.mark.slow
async def test_a_held_delivery_is_found_behind_many_later_events(stack, console, seller, receiver):
    live = seller.in_mode("live")
    endpoint, event = await live.add_endpoint(receiver.url, paused=True), await live.publish()
    code = (await in_the_feed(live, event))["deliveries"][0]["code"]
    later = [facts.accepted(f"evt_{number}", now(), account=seller.account) for number in range(RECENT + 1)]
    await stack.produce(*map(encode, later), topic="history", key=b"one")
    await in_the_feed(live, {"id": later[-1].id})
    await held(live, endpoint, 1)

    dashboard = await Visitor.by_key(live)
    assert event["id"] in await read(dashboard, f"/attempts?q={code}")
    again = partial(dashboard.request, "GET", f"/dashboard/attempts?q={code}")
    await eventually(again, lambda answer: answer.status == 429)
    assert event["id"] in await read(console, f"/search?q={code}")


async def test_a_cancelled_event_is_found_by_its_charge_and_its_order(stack, dashboard, console, seller):
    await in_the_feed(seller, event := await seller.publish(order_code="or_1"))
    await stack.admin.post(CANCELLATIONS, {"account": seller.account, "event_ids": [event["id"]], "reason": "why"})
    charge = event["data"]["object"]["id"]

    for query in f"charge_code={charge}", "order_code=or_1", f"q={charge}":
        assert f"Cancelled {event['id']}" in await read(dashboard, f"/events?{query}")
    assert event["id"] in await read(console, f"/search?q={charge}")
    assert await seller.every(EVENTS, charge_code=charge) == []
    [found] = await seller.every(EVENTS, charge_code=charge, include_cancelled="true")
    assert (found["id"], found["cancelled"]) == (event["id"], True)


async def test_the_status_failed_lists_the_attempts_that_the_overview_counts_as_failed(dashboard, seller, new_receiver):
    broken = await new_receiver(500)
    for settings in {"max_attempts": 1}, {}, {"enabled": False}:
        await seller.add_endpoint(broken.url, **settings)
    await seller.publish()
    await seller.attempts(3)

    async def badges(path):
        return sorted(re.findall(r'class="badge \w+">([^<]+)', await markup(dashboard, path)))

    address, count = re.search(r'id="count-failed" href="([^"]+)">(\d+)', await markup(dashboard, "")).groups()
    assert (count, await badges(html.unescape(address))) == ("2", ["Failed", "Gave up"])
    assert await badges("/attempts?status=dead") == ["Gave up"]
    assert await badges("/attempts?status=not_sent") == ["Not sent"]
    assert (await dashboard.request("GET", "/dashboard/attempts?status=lost")).status == 400
    assert len((await dashboard.request("GET", "/dashboard/attempts.csv?status=failed")).body.splitlines()) == 3
    assert {each["error"] for each in await seller.every(ATTEMPTS, outcome="failed")} == {"http_error"}
    assert {each["error"] for each in await seller.every(ATTEMPTS, status="failed")} == {
        "http_error",
        "endpoint_disabled",
    }
