"""Sending in the platform's own format, and only within an account's window."""

import hashlib
import hmac
import json
import time
from base64 import b64encode

import pytest
from aiohttp import web

from reenvio.client import Client, verify
from reenvio.model.times import format_time
from tests.support.api import unique
from tests.support.guide import EXAMPLES
from tests.support.paths import ENDPOINTS
from tests.support.waiting import eventually

SECRET = "the old sender's secret"


def mac(text, secret=SECRET):
    return hmac.new(secret.encode(), text, hashlib.sha256).digest()


async def saved(stack, **fields):
    made = {"body": "data", "headers": {"X-Sig": "{signature}"}} | fields
    return (await stack.admin.put(f"/v1/admin/formats/{unique('f')}", made, expect=201))["name"]


async def test_a_format_is_saved_once_and_never_changes(stack):
    path, given = f"/v1/admin/formats/{unique('f')}", {"headers": {"A": "{type}", "B": "1"}, "algorithm": "sha1"}
    made = await stack.admin.put(path, given, expect=201)
    assert made.items() >= (given | {"body": "envelope", "signed": "{body}", "encoding": "hex"}).items()
    assert (
        await stack.admin.put(path, given | {"headers": {"B": "1", "A": "{type}"}, "body": "envelope"}, expect=200)
        == made
    )
    await stack.admin.put(path, given | {"encoding": "base64"}, expect=409)
    await stack.admin.put("/v1/admin/formats/reenvio", given, expect=409)
    for wrong in ({}, {"headers": {"A": "{body}"}}, given | {"algorithm": "md5"}):
        await stack.admin.put(f"/v1/admin/formats/{unique('f')}", wrong, expect=400)
    assert made in await stack.admin.every("/v1/admin/formats")


async def test_the_guide_s_formats_verify_as_their_receivers_check_them(stack, seller, receiver):
    for name, format in json.loads(EXAMPLES["formats"]).items():
        await stack.admin.put(f"/v1/admin/formats/{name}", format)
        await seller.add_endpoint(f"{receiver.url}/{name}", format=name, secret=SECRET)
    event = await seller.publish()
    github, shopify, token = sorted(await receiver.received(3), key=lambda each: each.path)
    assert github.body == shopify.body == token.body == json.dumps(event["data"]).encode()
    assert github.headers["X-Hub-Signature-256"] == f"sha256={mac(github.body).hex()}"
    assert shopify.headers["X-Shop-Hmac-Sha256"] == b64encode(mac(shopify.body)).decode()
    assert (token.headers["X-Access-Token"], shopify.headers["X-Shop-Topic"]) == (SECRET, "charge.paid")
    assert not [name for name in token.headers if name.lower().startswith(("webhook-", "x-event", "x-sig", "x-hook"))]


async def test_an_account_s_format_covers_postbacks_pings_and_endpoints_that_have_none(stack, receiver):
    seller = await stack.seller(format=await saved(stack), postback_secrets={"test": SECRET})
    inherits = await seller.add_endpoint(f"{receiver.url}/inherits", secret=SECRET)
    await seller.add_endpoint(f"{receiver.url}/own", secret=SECRET, format="reenvio")
    event = await seller.publish(postback_url=f"{receiver.url}/postback")
    await seller.post(f"{ENDPOINTS}/{inherits['id']}/ping")
    for request in await receiver.received(4):
        if request.path == "/own":
            assert verify(request.body, request.headers, SECRET)["id"] == event["id"]
        else:
            assert (request.headers["X-Sig"], list(request.json)) == (mac(request.body).hex(), ["object"])
    await seller.patch(f"{ENDPOINTS}/{inherits['id']}", {"format": "unknown"}, expect=400)
    await stack.admin.patch(f"/v1/admin/accounts/{seller.account}", {"format": "unknown"}, expect=400)


async def test_what_is_shown_is_what_was_sent_and_no_signature_or_secret_is_stored(stack, seller, new_receiver):
    async def echo(request):
        return web.json_response(dict(request.headers))

    headers = {"X-Sig": "t={timestamp_ms},{signature}", "X-Token": "{secret}", "User-Agent": "Pagamentos/2"}
    format = await saved(stack, headers=headers, algorithm="sha512", signed="{timestamp_ms}{body}")
    receiver = await new_receiver(echo)
    await seller.add_endpoint(receiver.url, format=format, secret=SECRET, headers={"X-Own": "a credential"})
    await seller.publish()
    [request], [row] = await receiver.received(), await seller.attempts()
    shown = await seller.get(f"/v1/webhook-deliveries/{row['id']}")
    stamp, signature = request.headers["X-Sig"].split(",")
    assert (shown["payload_raw"].encode(), shown["payload"]) == (request.body, request.json)
    assert shown["request_headers"] == {
        "Content-Type": "application/json",
        "User-Agent": "Pagamentos/2",
        "X-Sig": f"{stamp},***",
        "X-Token": "***",
        "X-Own": "***",
    }
    assert "Pagamentos/2" in shown["response_body_excerpt"]
    stored = [str(await stack.sql("select * from attempt_view")), stack.processes[0].output()]
    stored += [str(each.value) for topic in ("history", "deliveries", "directory") for each in await stack.read(topic)]
    assert not [text for text in stored if signature[:20] in text or SECRET[:12] in text]


async def test_a_delivery_keeps_its_format_and_only_the_newest_secret_signs(stack, new_receiver):
    first, second = await saved(stack), await saved(stack, headers={"X-Second": "{signature}"})
    seller, receiver = await stack.seller(format=first), await new_receiver(500)
    endpoint = await seller.add_endpoint(receiver.url, max_attempts=2, paused=True)
    event = await seller.publish()
    await eventually(lambda: seller.get(f"/v1/events/{event['id']}"))
    await stack.admin.patch(f"/v1/admin/accounts/{seller.account}", {"format": second})
    await seller.post(f"{ENDPOINTS}/{endpoint['id']}/rotate-secret", {"secret": SECRET})
    assert (await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"paused": False}))["retiring_secrets"] == []
    *_, dead = await seller.attempts(2)
    await seller.post(f"/v1/webhook-deliveries/{dead['id']}/retry")
    await seller.attempts(3)
    receiver.answer(200)
    await seller.post("/v1/replays", {"from": "2026-01-01"})
    assert [each.headers["X-Sig"] for each in await receiver.received(4)] == [mac(receiver.requests[0].body).hex()] * 4

    later = await new_receiver()
    backfill = {"from": "2026-01-01", "endpoint_id": (await seller.add_endpoint(later.url))["id"], "backfill": True}
    await seller.post("/v1/replays", backfill)
    assert "X-Second" in (await later.received())[0].headers


async def test_only_events_published_in_the_window_are_sent_by_any_path(stack, seller, new_receiver):
    start, receiver = time.time_ns() // 1_000_000 - 60_000, await new_receiver()
    await seller.add_endpoint(receiver.url)
    async with Client(stack.url, stack.admin.token) as operator:
        window = {"deliver_from": format_time(start), "deliver_until": format_time(start + 1000)}
        account = await operator.update_account(seller.account, **window)
    assert (account.deliver_until - account.deliver_from).total_seconds() == 1
    events = {at: seller.event(postback_url=receiver.url) for at in (-1, 0, 1000, 1001)}
    for at, event in events.items():
        await stack.produce(json.dumps(event).encode(), timestamp_ms=start + at)
    shown = [await eventually(lambda e=each: seller.get(f"/v1/events/{e['id']}")) for each in events.values()]
    assert [each["not_sent_reason"] for each in shown] == ["outside_window", None, None, "outside_window"]
    assert {each.json["id"] for each in await receiver.received(4)} == {events[0]["id"], events[1000]["id"]}

    await seller.attempts(4)
    backfill = {"endpoint_id": (await seller.add_endpoint(receiver.url))["id"], "backfill": True}
    assert (await seller.post("/v1/replays", {"from": "2026-01-01", "dry_run": True, **backfill}))["total"] == 2
    everything = {"account": seller.account, "mode": "test", "include_too_old": True}
    counted = await stack.admin.post("/v1/admin/replays", {"from": "2026-01-01", "dry_run": True, **everything})
    assert counted["total"] == 0


@pytest.mark.parametrize("wrong", [{"deliver_from": "soon"}, {"deliver_until": "2026-02-28"}])
async def test_a_window_is_checked_and_null_opens_it(stack, wrong):
    path = f"/v1/admin/accounts/{(await stack.seller(deliver_from='2026-03-01')).account}"
    assert next(iter(wrong)) in (await stack.admin.patch(path, wrong, expect=400))["error"]["message"]
    changed = await stack.admin.patch(path, {"deliver_from": None, "deliver_until": "2026-02-28", "send_missed": False})
    assert (changed["deliver_from"], changed["deliver_until"]) == (None, "2026-02-28T23:59:59.999Z")
