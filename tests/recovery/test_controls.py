"""What an endpoint may ask for: its own schedule, pace and headers, and to be disabled."""

import asyncio
import time
from datetime import datetime
from email.utils import formatdate

from aiohttp import web

from tests.support.endpoints import change, shown
from tests.support.events import publish_many
from tests.support.paths import ENDPOINTS
from tests.support.receiver import Gate, reply
from tests.support.waiting import eventually

HOUR = 3600
DEFAULTS = {"retry_schedule": None, "rate_limit": None, "max_concurrency": 256, "headers": {}, "auto_disable": False}


def seconds(text):
    return datetime.fromisoformat(text).timestamp()


def waits(row, wanted):
    """Whether the row's retry is due that many seconds after a moment between its start and now."""
    return seconds(row["created_at"]) <= seconds(row["next_attempt_at"]) - wanted <= time.time()


async def test_controls_are_shown_as_set_and_null_brings_back_the_default(seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url)
    assert DEFAULTS.items() <= endpoint.items()

    controls = {"retry_schedule": ["30s", "10m"], "rate_limit": 0.5, "max_concurrency": 3, "auto_disable": True}
    await change(seller, endpoint, **controls, headers={"X-Shop": "7"})
    assert (controls | {"headers": {"X-Shop": "***"}}).items() <= (await shown(seller, endpoint)).items()
    reset = await change(seller, endpoint, **dict.fromkeys(DEFAULTS) | {"auto_disable": False})
    assert DEFAULTS.items() <= reset.items()


async def test_a_bad_control_is_refused_by_name(seller, receiver):
    ours = ["Content-Type", "user-agent", "X-EVENT-ID", "X-Event-Type", "X-Hook-Id", "X-Attempt", "X-Signature"]
    standard = ["Webhook-Id", "webhook-timestamp", "webhook-signature"]
    framing = ["Host", "Content-Length", "Transfer-Encoding", "Connection", "Upgrade", "Expect", " host "]
    bad = {
        "retry_schedule": [[], ["soon"], ["-1s"], ["31d"], [30], "30s"],
        "rate_limit": [0, -1, "20"],
        "max_concurrency": [0, 1.5, 2001],
        "auto_disable": ["yes"],
        "headers": [
            *({name: "1"} for name in [*ours, *standard, *framing, "", "X Shop", "X-Shop:", "Ação"]),
            *({"X-Shop": value} for value in ["7\r\nX-Attempt: 9", "7\n", "ação", "***", 7, "7" * 4097]),
            {"X-Shop": "7", "x-shop": "8"},
        ],
    }
    for field, values in bad.items():
        for value in values:
            error = (await seller.post(ENDPOINTS, {"url": receiver.url, field: value}, expect=400))["error"]
            assert field in error["message"], value
    assert await seller.every(ENDPOINTS) == []


async def test_an_endpoints_schedule_replaces_the_installations(seller, new_receiver):
    receiver = await new_receiver(500)
    await seller.add_endpoint(receiver.url, retry_schedule=["2s", "10m"])
    await seller.publish()

    first, second = await seller.attempts(2)
    assert seconds(first["created_at"]) + 2 <= seconds(first["next_attempt_at"]) <= seconds(second["created_at"])
    assert waits(second, 600)


async def test_retry_after_lengthens_a_wait_to_twelve_hours_at_most_and_never_shortens_it(seller, new_receiver):
    date = int(time.time()) + 3 * HOUR
    expected = {
        (429, "7200"): 2 * HOUR,
        (503, "7200"): 2 * HOUR,
        (500, "7200"): HOUR,
        (429, "5"): HOUR,
        (429, "9" * 50): 12 * HOUR,
        (503, formatdate(date + 48 * HOUR, usegmt=True)): 12 * HOUR,
        (503, formatdate(0, usegmt=True)): HOUR,
        (503, "when it suits us"): HOUR,
    }

    async def endpoint_answering(status, retry_after):
        receiver = await new_receiver(reply(status, headers={"Retry-After": retry_after}))
        return (await seller.add_endpoint(receiver.url, retry_schedule=["1h"]))["id"]

    endpoints = {answer: await endpoint_answering(*answer) for answer in expected}
    dated = await endpoint_answering(503, formatdate(date, usegmt=True))
    await seller.publish()

    rows = {row["endpoint_id"]: row for row in await seller.attempts(len(expected) + 1)}
    assert [answer for answer, wait in expected.items() if not waits(rows[endpoints[answer]], wait)] == []
    assert seconds(rows[dated]["next_attempt_at"]) == date


async def test_max_concurrency_caps_the_posts_under_way_and_waiting_spends_no_attempt(seller, new_receiver):
    gate = Gate(after=0.1, opened=True)
    await seller.add_endpoint((await new_receiver(gate)).url, max_concurrency=3)
    await publish_many(seller, 20)

    assert [(row["attempt"], row["status"]) for row in await seller.attempts(20)] == [(1, "success")] * 20
    assert gate.most_at_once == 3


async def test_a_rate_limit_spaces_the_posts_of_its_endpoint(seller, receiver):
    await seller.add_endpoint(receiver.url, rate_limit=12.5)
    published = time.time()
    await publish_many(seller, 15)

    rows = await seller.attempts(15)
    assert [(row["attempt"], row["status"]) for row in rows] == [(1, "success")] * 15
    assert all(request.time >= published + turn / 12.5 for turn, request in enumerate(receiver.requests))


async def test_custom_headers_are_sent_and_their_values_are_kept_nowhere(stack, seller, new_receiver):
    async def echo(request):
        return web.Response(text=f"{request.headers['Authorization']} {request.headers['X-Shop-Key']}")

    token, key = "tok_5f1e0c9a7b3d", "key_8d2b6a4c1e0f"
    receiver = await new_receiver(echo)
    endpoint = await seller.add_endpoint(receiver.url, headers={"Authorization": f"Bearer {token}", "X-Shop-Key": key})
    await seller.publish()

    [row] = await seller.attempts()
    [request] = receiver.requests
    assert (request.headers["Authorization"], request.headers["X-Shop-Key"]) == (f"Bearer {token}", key)
    detail = await seller.get(f"/v1/webhook-deliveries/{row['id']}")
    assert detail["request_headers"]["X-Shop-Key"] == endpoint["headers"]["Authorization"] == "***"
    topics = await asyncio.gather(*map(stack.read, ("directory", "deliveries", "history")))
    records = [record.value for topic in topics for record in topic]
    kept = repr([endpoint, detail, records, [process.output() for process in stack.processes]])
    assert endpoint["id"] in repr(records)
    assert [secret for secret in (token, key) if secret in kept] == []


async def test_a_masked_value_sent_back_keeps_the_header_and_one_left_out_goes(seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url, headers={"X-Kept": "1", "X-Dropped": "2"})
    await change(seller, endpoint, headers={"x-kept": "***", "X-New": "3"})
    await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping")

    [request] = await receiver.received()
    assert [request.headers.get(name) for name in ("X-Kept", "X-Dropped", "X-New")] == ["1", None, "3"]


async def test_a_410_disables_only_an_endpoint_that_asked_even_with_postgres_away(stack, seller, new_receiver):
    gone, watcher = await new_receiver(410), await new_receiver()
    asked = await seller.add_endpoint(f"{gone.url}/asked", auto_disable=True)
    other = await seller.add_endpoint(f"{gone.url}/other", retry_schedule=["1h"])
    await seller.add_endpoint(watcher.url, events=["webhook.endpoint_disabled"])

    async with stack.without_postgres():
        await seller.get("/v1/webhook-deliveries", expect=503)
        await seller.produce()
        [notice] = await watcher.received()
        disabled = await eventually(lambda: shown(seller, asked), lambda seen: not seen["enabled"])
        later = await seller.produce()

    assert disabled["disabled_reason"] == "gone"
    assert notice.json["data"]["object"] == {"endpoint_id": asked["id"], "url": asked["url"], "disabled_reason": "gone"}
    rows = await seller.attempts(2, event_id=later["id"])
    errors = {row["endpoint_id"]: row["error"] for row in rows}
    assert errors == {asked["id"]: "endpoint_disabled", other["id"]: "http_error"}
    assert (await change(seller, asked, enabled=True))["disabled_reason"] is None


async def test_a_success_that_began_before_a_failure_ends_the_run_of_failures(stack, seller, new_receiver):
    gate = Gate()
    receiver = await new_receiver(gate, 500)
    endpoint = await seller.add_endpoint(receiver.url, auto_disable=True, max_attempts=1)
    await publish_many(seller, 2)
    await seller.attempts(status="dead")
    gate.open()

    async def is_failing():
        saved = [record.value for record in await stack.read("directory") if endpoint["id"].encode() in record.value]
        return [b"failing_since" in value for value in saved]

    await eventually(is_failing, lambda seen: seen == [False, True, False])
