"""POST /v1/webhook-events/{code}/resend, which waits for the receiver."""

import pytest

from tests.support.attempts import failed_once
from tests.support.paths import ATTEMPTS, DELIVERIES, ENDPOINTS, EVENTS
from tests.support.receiver import hang, signed_by
from tests.support.refusals import refused


def resend_path(item):
    return f"{DELIVERIES}/{item['code']}/resend"


async def test_a_resend_answers_with_the_delivery_once_the_receiver_took_it(seller, receiver):
    endpoint, dead = await failed_once(seller, receiver, body_id="delivery")
    receiver.answer(204)
    item = await seller.post(resend_path(dead), expect=200)

    assert (item["sucess"], item["success"], item["status_code"], item["attempts"]) == (True, True, 204, 2)
    assert (await seller.get(DELIVERIES))["data"] == [item]
    first, again = receiver.requests
    assert (again.body, again.headers["X-Attempt"]) == (first.body, "2")
    assert signed_by(again, endpoint["secret"])


@pytest.mark.parametrize(("answer", "error"), [(503, "http_error"), (hang, "timeout")])
async def test_a_failed_resend_is_a_400_and_does_not_undo_a_success(seller, receiver, answer, error):
    await seller.publish(postback_url=receiver.url)
    [success] = await seller.attempts()
    receiver.answer(answer)
    refusal = await refused(seller, "POST", resend_path(success))

    failure, _ = await seller.every(ATTEMPTS)
    assert (refusal["status"], refusal["code"], refusal["message"]) == (400, "delivery_failed", failure["error_detail"])
    assert (failure["trigger"], failure["status"], failure["error"]) == ("manual", "failed", error)
    [item] = (await seller.get(DELIVERIES, success="true"))["data"]
    assert (item["attempts"], item["status_code"]) == (2, failure["status_code"])


async def test_nothing_is_resent_to_a_disabled_or_deleted_endpoint(seller, receiver):
    endpoint, dead = await failed_once(seller, receiver)
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"enabled": False})
    assert (await seller.post(resend_path(dead), expect=400))["error"]["code"] == "endpoint_disabled"
    await seller.delete(f"{ENDPOINTS}/{endpoint['id']}")
    assert (await seller.post(resend_path(dead), expect=400))["error"]["code"] == "endpoint_deleted"
    assert (await seller.attempts(), len(receiver.requests)) == ([dead], 1)


async def test_what_was_skipped_while_disabled_can_be_resent(seller, receiver):
    endpoint, skipped = await failed_once(seller, receiver, enabled=False)
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"enabled": True})
    receiver.answer(200)
    assert (await seller.post(resend_path(skipped)))["success"]


async def test_paging_by_code_misses_nothing_while_resends_shrink_the_list(seller, receiver):
    await failed_once(seller, receiver)
    for _ in range(4):
        await seller.publish()
    await seller.attempts(5)
    receiver.answer(200)

    after = ""
    while items := (await seller.get(DELIVERIES, success="false", per_page=2, after=after))["data"]:
        for item in items:
            after = (await seller.post(resend_path(item)))["code"]
    assert [each["sucess"] for each in (await seller.get(DELIVERIES))["data"]] == [True] * 5


async def test_only_a_successful_resend_calls_off_the_retry_and_a_restart_does_not_bring_it_back(new_stack, receiver):
    stack = await new_stack(partitions=1)
    first = await stack.serve("api", "fanout", "projector", "dispatcher")  # no scheduler, so retries stay scheduled
    seller = await stack.seller()
    _, mended = await failed_once(seller, receiver, max_attempts=2)
    later = await seller.publish()
    [unmended] = await seller.attempts(event_id=later["id"])
    receiver.answer(200, 500)
    await seller.post(resend_path(mended), expect=200)
    await seller.post(resend_path(unmended), expect=400)
    for attempt, expected in ((mended, ("success", None)), (unmended, ("retrying", unmended["next_attempt_at"]))):
        [target] = (await seller.get(f"{EVENTS}/{attempt['event_id']}"))["deliveries"]
        assert (target["status"], target["next_attempt_at"]) == expected

    await first.stop()
    await stack.serve()
    rows = await seller.attempts(3, code=unmended["code"])  # its retry was queued behind the other
    assert [(each["attempt"], each["trigger"]) for each in rows] == [(1, "automatic"), (2, "manual"), (2, "automatic")]
    assert [request.json["id"] for request in receiver.requests].count(mended["event_id"]) == 2
