"""Chains of attempts, and endpoints that change in the middle of one."""

import asyncio
from collections import defaultdict
from datetime import datetime, timedelta

import pytest
from aiohttp import web

from tests.end_to_end.checks import assert_signed, detail, outcome
from tests.support.paths import ENDPOINTS
from tests.support.receiver import reply
from tests.support.waiting import eventually

FAILED = ("failed", "http_error", 500)


def wait_after(attempt):
    return datetime.fromisoformat(attempt["next_attempt_at"]) - datetime.fromisoformat(attempt["created_at"])


@pytest.fixture
def fail_once_and(seller, new_receiver):
    """Runs `change(endpoint's path)` between attempts 1 and 2, and returns both rows and the first receiver."""

    async def run(change):
        changed = asyncio.Event()

        async def fail_when_changed(request):
            await changed.wait()
            return web.Response(status=500)

        receiver = await new_receiver(fail_when_changed, 200)
        endpoint = await seller.add_endpoint(receiver.url)
        await seller.produce()
        await receiver.received()
        await change(f"{ENDPOINTS}/{endpoint['id']}")
        changed.set()
        return await seller.attempts(2), receiver

    return run


async def test_a_retry_goes_to_the_url_as_it_is_then(seller, receiver, fail_once_and):
    attempts, first = await fail_once_and(lambda path: seller.patch(path, {"url": f"{receiver.url}/new"}))
    assert [(await detail(seller, each))["url"] for each in attempts] == [first.url, f"{receiver.url}/new"]
    assert [request.body for request in receiver.requests] == [request.body for request in first.requests]


async def test_a_retry_is_signed_with_the_secret_as_it_is_then(seller, fail_once_and):
    rotated = {}

    async def rotate(path):
        rotated.update(await seller.post(f"{path}/rotate-secret", {"grace_seconds": 0}))

    _, receiver = await fail_once_and(rotate)
    assert_signed(receiver.requests[1], rotated["secret"])


async def test_a_retry_keeps_the_body_id_that_its_delivery_was_made_with(seller, fail_once_and):
    _, receiver = await fail_once_and(lambda path: seller.patch(path, {"body_id": "delivery"}))
    assert receiver.requests[0].body == receiver.requests[1].body


async def test_a_retry_ends_at_a_disabled_endpoint(seller, fail_once_and):
    (_, last), receiver = await fail_once_and(lambda path: seller.patch(path, {"enabled": False}))
    assert (outcome(last), last["next_attempt_at"]) == (("failed", "endpoint_disabled", None), None)
    assert len(receiver.requests) == 1


async def test_a_retry_ends_at_a_deleted_endpoint_whose_history_stays(seller, fail_once_and):
    (first, last), receiver = await fail_once_and(seller.delete)
    assert (outcome(last), last["next_attempt_at"]) == (("failed", "endpoint_deleted", None), None)
    assert len(receiver.requests) == 1
    assert await seller.attempts(2, endpoint_id=first["endpoint_id"]) == [first, last]


async def test_a_disabled_endpoint_gets_a_row_for_what_it_subscribes_to_and_no_post(seller, receiver):
    await seller.add_endpoint(receiver.url, enabled=False, events=["charge.paid"])
    other = await seller.produce(type="charge.refunded")
    await seller.produce()

    [attempt] = await seller.attempts()
    assert (outcome(attempt), attempt["next_attempt_at"]) == (("failed", "endpoint_disabled", None), None)
    assert (await eventually(lambda: seller.get(f"/v1/events/{other['id']}")))["deliveries"] == []
    assert receiver.requests == []


async def test_each_target_of_an_event_has_its_own_chain(seller, new_receiver):
    recovering, broken, postback = await new_receiver(500, 200), await new_receiver(500), await new_receiver(500)
    ids = [(await seller.add_endpoint(each.url, max_attempts=3))["id"] for each in (recovering, broken)]
    await seller.produce(postback_url=postback.url)

    chains = defaultdict(list)
    for attempt in await seller.attempts(2 + 3 + 6):
        chains[attempt["endpoint_id"]].append((attempt["attempt"], attempt["status"]))
    assert chains == {
        ids[0]: [(1, "failed"), (2, "success")],
        ids[1]: [(1, "failed"), (2, "failed"), (3, "dead")],
        None: [*((number, "failed") for number in range(1, 6)), (6, "dead")],
    }


async def test_the_wait_counts_from_the_failure(seller, new_receiver):
    receiver = await new_receiver(reply(500, after=0.5), 200)
    await seller.add_endpoint(receiver.url)
    await seller.produce()

    first, _ = await seller.attempts(2)
    assert wait_after(first) >= timedelta(seconds=1.5)
    assert receiver.requests[1].time - receiver.requests[0].time >= 1.5


async def test_retry_after_lengthens_the_wait(seller, new_receiver):
    await seller.add_endpoint((await new_receiver(reply(429, headers={"Retry-After": "3600"}))).url)
    await seller.produce()
    assert timedelta(hours=1) <= wait_after(*await seller.attempts()) < timedelta(hours=1, minutes=1)


async def test_rows_never_change_and_a_success_stays_one(seller, new_receiver):
    await seller.add_endpoint((await new_receiver(500, 200, 500)).url)
    event = await seller.produce()
    first, *_ = await seller.attempts()
    await seller.attempts(2)
    await seller.post(f"/v1/webhook-events/{first['code']}/resend", expect=400)

    attempts = await seller.attempts(3)
    assert attempts[0] == first
    assert [outcome(each) for each in attempts] == [FAILED, ("success", None, 200), FAILED]
    assert [each["status"] for each in (await seller.get(f"/v1/events/{event['id']}"))["deliveries"]] == ["success"]
