"""One outage is one mail and its end one more, from real receivers to a real mail server."""

import json

import pytest
from aiohttp import web

from tests.support.inbox import PUBLIC_URL, Inbox
from tests.support.stack import Stack
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

ENDPOINTS = "/v1/me/webhook-endpoints"


@pytest.fixture(scope="module")
async def inbox():
    async with Inbox() as started:
        yield started


@pytest.fixture(scope="module")
async def mailing(brokers, postgres_url, tmp_path_factory, inbox):
    folder = tmp_path_factory.mktemp("mailing")
    async with Stack(brokers, postgres_url, folder, failing_after="1s", **inbox.settings) as own:
        await own.serve()
        yield own


@pytest.fixture
async def seller(mailing, mailed_seller):
    return await mailed_seller(mailing)


async def every_subject(seller, inbox):
    """Return the subjects of her mails, once a test mail shows that no other is on its way."""
    await seller.post("/v1/me/notifications/test", expect=202)
    await eventually(lambda: "Test mail" in inbox.to(seller.address)[-1].subject)
    return [mail.subject.removeprefix("[Reenvio] ") for mail in inbox.to(seller.address)[:-1]]


async def notices_of(seller):
    records = [json.loads(each.value) for each in await seller.stack.read("notices")]
    return sorted(each["type"].removeprefix("webhook.") for each in records if each["account"] == seller.account)


async def test_several_endpoints_of_one_server_get_one_mail_and_one_at_the_end(seller, inbox, new_receiver):
    server = await new_receiver(503)
    host = f"127.0.0.1:{server.port}"
    first = await seller.add_endpoint(f"http://shop:hunter2@{host}/hunter3?key=hunter4", max_attempts=3)
    await seller.add_endpoint(f"{server.url}/second", max_attempts=3)
    await seller.publish(data={"object": {"id": "ch_1", "buyer": "hunter5"}})

    [began] = await inbox.received(seller.address)
    await eventually(lambda: notices_of(seller), lambda types: types.count("endpoint_failing") == 2)
    server.answer(200)
    await seller.publish()
    _, ended = await inbox.received(seller.address, 2)

    assert await every_subject(seller, inbox) == [
        f"Webhooks to {host} are {how}" for how in ("failing", "arriving again")
    ]
    for part in (began.text, began.html):
        assert all(each in part for each in ("Failing since", "The server answered 503.", "start a recovery"))
    assert f"{PUBLIC_URL}/dashboard/endpoints/{first['id']}" in ended.text
    assert "hunter" not in began.text + began.html + ended.text + ended.html


async def test_an_outage_of_one_dead_delivery_ends_with_a_mail_and_with_no_notice(seller, inbox, new_receiver):
    server = await new_receiver(500)
    await seller.add_endpoint(server.url, max_attempts=1)
    await seller.publish()
    await inbox.received(seller.address)
    server.answer(200)
    await seller.publish()
    await inbox.received(seller.address, 2)

    assert [each.rpartition(" are ")[2] for each in await every_subject(seller, inbox)] == ["failing", "arriving again"]
    assert await notices_of(seller) == ["delivery_dead"]


async def test_a_healthy_server_that_rejects_one_delivery_is_not_called_failing(seller, inbox, new_receiver):
    async def all_but_one(request):
        if request.headers["X-Event-Id"] != "evt_odd":
            return web.Response()
        if request.headers["X-Attempt"] == "2":
            await seller.publish()
            await seller.attempts(status="success")
        return web.Response(status=422)

    await seller.add_endpoint((await new_receiver(all_but_one)).url, max_attempts=3)
    await seller.publish(id="evt_odd")
    [mail] = await inbox.received(seller.address)
    await seller.publish()
    await seller.attempts(2, status="success")

    assert "The server answered 422." in mail.text
    assert [each.endswith("was not delivered") for each in await every_subject(seller, inbox)] == [True]


async def test_a_disabling_is_mailed_and_so_is_the_end_of_its_outage(seller, inbox, new_receiver):
    server = await new_receiver(410)
    endpoint = await seller.add_endpoint(server.url, auto_disable=True, retry_schedule=["1h"])
    await seller.publish()
    [disabled] = await inbox.received(seller.address)
    server.answer(200)
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"enabled": True})
    await seller.publish()
    _, ended = await inbox.received(seller.address, 2)

    assert "was disabled" in disabled.subject
    assert "410 Gone" in disabled.text
    assert "arriving again" in ended.subject
    assert len(await every_subject(seller, inbox)) == 2


async def test_test_mode_sends_no_mail(seller, inbox, new_receiver):
    in_test, broken = seller.in_mode("test"), await new_receiver(500)
    await in_test.add_endpoint(broken.url, max_attempts=1)
    await in_test.publish()
    await eventually(lambda: notices_of(seller))
    live = await seller.add_endpoint(broken.url, max_attempts=1)
    await seller.publish()

    [mail] = await inbox.received(seller.address)
    assert (mail.text.count("Endpoint: "), live["id"] in mail.text) == (1, True)
