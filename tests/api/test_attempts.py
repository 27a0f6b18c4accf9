"""An attempt's detail, pings and manual retries."""

import asyncio
import hmac
import json

import pytest

from tests.support.attempts import failed_once, finished
from tests.support.paths import ATTEMPTS, DELIVERIES, ENDPOINTS, EVENTS
from tests.support.receiver import Gate, reply, signed_by
from tests.support.refusals import refused


async def retry(seller, attempt):
    return await finished(seller, await seller.post(f"{ATTEMPTS}/{attempt['id']}/retry", expect=202))


async def conflict(seller, attempt):
    error = await refused(seller, "POST", f"{ATTEMPTS}/{attempt['id']}/retry")
    assert (error["status"], error["code"]) == (409, "invalid_state")
    return error


def outcome(attempt):
    return attempt["attempt"], attempt["trigger"], attempt["status"], attempt["next_attempt_at"]


@pytest.mark.parametrize("body_id", ["event", "delivery"])
async def test_the_signature_is_not_shown_but_can_be_recomputed(seller, receiver, body_id):
    receiver.answer(reply(202, text="é" + "a" * 2000))
    endpoint = await seller.add_endpoint(f"{receiver.url}/a?b=c", body_id=body_id, headers={"X-Token": "open sesame"})
    await seller.publish(data={"name": 'São "João" 😀'})
    [item], [request] = await seller.attempts(), receiver.requests
    detail = await seller.get(f"{ATTEMPTS}/{item['id']}")

    t = detail["request_headers"]["X-Signature"].removeprefix("t=")
    v1 = hmac.new(endpoint["secret"].encode(), f"{t}.{detail['payload_raw']}".encode(), "sha256").hexdigest()
    assert request.headers["X-Signature"] == f"t={t},v1={v1}"
    assert v1 not in json.dumps(detail)
    as_sent = "Content-Type", "User-Agent", "X-Event-Id", "X-Event-Type", "X-Hook-Id", "X-Attempt", "webhook-id"
    assert detail == item | {
        "url": endpoint["url"],
        "payload": request.json,
        "payload_raw": request.body.decode(),
        "request_headers": {name: request.headers[name] for name in as_sent}
        | {"X-Signature": f"t={t}", "webhook-timestamp": t, "X-Token": "***", "X-Account": seller.account},
        "response_body_excerpt": "é" + "a" * 1022,
    }


@pytest.mark.parametrize("enabled", [True, False])
async def test_a_ping_goes_signed_to_that_endpoint_alone(seller, receiver, enabled):
    await seller.add_endpoint(f"{receiver.url}/other")
    endpoint = await seller.add_endpoint(f"{receiver.url}/this", events=["charge.paid"], enabled=enabled)
    attempt = await finished(seller, await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping", expect=202))

    [request] = receiver.requests
    assert (request.path, request.json["type"], request.headers["X-Event-Type"]) == ("/this", "ping", "ping")
    assert request.json["data"] == {"object": {"endpoint_id": endpoint["id"], "url": endpoint["url"]}}
    assert signed_by(request, endpoint["secret"])
    assert outcome(attempt) == (1, "ping", "success", None)


async def test_a_failed_ping_is_retried_only_by_hand_and_is_neither_an_event_nor_a_delivery(stack, seller, receiver):
    receiver.answer(500, 200)
    endpoint = await seller.add_endpoint(receiver.url, max_attempts=1)
    ping = await finished(seller, await seller.post(f"/v1/webhook-endpoints/{endpoint['id']}/ping"))
    assert outcome(ping) == (1, "ping", "failed", None)
    assert outcome(await retry(seller, ping)) == (2, "manual", "success", None)

    assert await seller.every(EVENTS) == (await seller.get(DELIVERIES))["data"] == []
    assert await stack.admin.every("/v1/admin/events", event_id=ping["event_id"]) == []
    await seller.get(f"{EVENTS}/{ping['event_id']}", expect=404)
    await seller.post(f"{DELIVERIES}/{ping['code']}/resend", expect=404)


async def test_an_accepted_attempt_is_pending_at_once_in_every_process(seller, receiver, via_other_api):
    receiver.answer(gate := Gate(200))
    endpoint = await seller.add_endpoint(receiver.url)
    accepted = await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping")

    pending = await via_other_api(seller).get(f"{ATTEMPTS}/{accepted['delivery_id']}")
    assert outcome(pending) == (1, "ping", "pending", None)
    assert await seller.every(ATTEMPTS) == []
    assert (await conflict(seller, pending))["reason"] == "attempt_scheduled"
    gate.open()
    ended = await finished(seller, accepted)
    for same in ("id", "code", "url", "payload_raw", "target_host"):
        assert ended[same] == pending[same]


async def test_a_retry_takes_the_next_number_and_is_never_dead(seller, receiver):
    endpoint, dead = await failed_once(seller, receiver, body_id="delivery")
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"max_attempts": 6, "body_id": "event"})
    for number in range(2, 8):
        assert outcome(await retry(seller, dead)) == (number, "manual", "failed", None)
    receiver.answer(200)
    assert outcome(await retry(seller, dead)) == (8, "manual", "success", None)

    assert [request.headers["X-Attempt"] for request in receiver.requests] == list("12345678")
    assert len({(request.body, request.headers["X-Event-Id"]) for request in receiver.requests}) == 1
    assert all(signed_by(request, endpoint["secret"]) for request in receiver.requests)
    assert (await seller.attempts(8, resolved="true"))[0] == dead


async def test_a_retry_follows_the_endpoint_to_its_new_url(seller, receiver, new_receiver):
    endpoint, dead = await failed_once(seller, receiver)
    mended = await new_receiver()
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"url": mended.url})
    retried = await retry(seller, dead)
    assert (retried["status"], retried["url"]) == ("success", mended.url)
    assert (await seller.get(f"{ATTEMPTS}/{dead['id']}"))["url"] == receiver.url


async def test_a_dead_postback_can_be_retried_even_if_its_url_is_hopeless(seller):
    await seller.publish(postback_url="http://a..b/")
    retried = await retry(seller, (await seller.attempts())[0])
    assert (outcome(retried), retried["error"]) == ((2, "manual", "failed", None), "invalid_url")


async def test_no_attempt_of_a_delivery_that_succeeded_is_retried(seller, receiver):
    _, dead = await failed_once(seller, receiver)
    receiver.answer(200)
    for attempt in (await retry(seller, dead), dead):
        assert (await conflict(seller, attempt))["reason"] == "already_succeeded"


async def test_a_retry_gives_way_to_a_scheduled_attempt(seller, receiver):
    _, failed = await failed_once(seller, receiver, max_attempts=2, retry_schedule=["1h"])
    error = await conflict(seller, failed)
    assert error["reason"] == "attempt_scheduled"
    assert failed["next_attempt_at"] in error["message"]


async def test_a_retry_needs_its_endpoint_to_be_there_and_enabled(seller, receiver, via_other_api):
    endpoint, dead = await failed_once(seller, receiver)
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"enabled": False})
    assert (await conflict(via_other_api(seller), dead))["reason"] == "endpoint_disabled"
    await seller.delete(f"{ENDPOINTS}/{endpoint['id']}")
    assert (await conflict(via_other_api(seller), dead))["reason"] == "endpoint_deleted"
    assert len(receiver.requests) == 1


async def test_a_row_that_was_skipped_while_disabled_points_to_replays(seller, receiver):
    endpoint, skipped = await failed_once(seller, receiver, enabled=False)
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"enabled": True})
    error = await conflict(seller, skipped)
    assert error["reason"] == "endpoint_disabled"
    assert "/v1/replays" in error["message"]


async def test_of_ten_simultaneous_retries_in_two_processes_one_wins(seller, receiver, via_other_api):
    _, dead = await failed_once(seller, receiver)
    receiver.answer(gate := Gate(500))
    callers = [seller, via_other_api(seller)] * 5
    answers = await asyncio.gather(*(each.request("POST", f"{ATTEMPTS}/{dead['id']}/retry") for each in callers))
    gate.open()

    won, *lost = sorted(answers, key=lambda answer: answer.status)
    assert won.status == 202
    assert [(each.status, each.json["error"]["reason"]) for each in lost] == [(409, "attempt_scheduled")] * 9
    await finished(seller, won.json)
    assert [request.headers["X-Attempt"] for request in receiver.requests] == ["1", "2"]


async def test_a_ping_does_not_wait_behind_its_endpoint_s_backlog(stack, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url, rate_limit=0.01)
    await stack.produce(*(json.dumps(seller.event()).encode() for _ in range(20)))
    await seller.attempts()

    ping = await finished(seller, await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping"))
    assert ping["status"] == "success"
    assert [request.headers["X-Event-Type"] for request in receiver.requests] == ["charge.paid", "ping"]
    await seller.delete(f"{ENDPOINTS}/{endpoint['id']}")
