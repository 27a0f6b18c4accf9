"""The catalogue of event types, the warnings that it allows, and sending its examples."""

import pytest

from reenvio.client import Client, EventType, verify
from tests.support.api import walk
from tests.support.attempts import finished
from tests.support.paths import ATTEMPTS, DELIVERIES, ENDPOINTS, EVENTS
from tests.support.refusals import assert_invalid, refused
from tests.support.waiting import eventually

TYPES, LIST = "/v1/admin/event-types", "/v1/event-types"


async def test_a_type_is_saved_replaced_listed_and_deleted_in_every_process(stack, seller, catalogue, via_other_api):
    exact = b'{"object": {"amount": 10.10, "name": "cut \\ud83d"}}'
    for status, description in [(201, b"First"), (200, b"Second")]:
        body = b'{"description": "%b", "example": %b}' % (description, exact)
        assert (await stack.admin.request("PUT", f"{TYPES}/a.first", data=body)).status == status
    await stack.admin.delete(f"{TYPES}/payout.paid", expect=204)
    await stack.admin.delete(f"{TYPES}/payout.paid", expect=404)

    for caller in (seller, seller.in_mode("live"), stack.admin, via_other_api(seller)):
        pages = await eventually(lambda caller=caller: walk(caller, LIST, limit=2), lambda pages: len(pages[-1]) == 1)
        assert [[each["type"] for each in page] for page in pages] == [["a.first", "charge.paid"], ["charge.refunded"]]
    assert pages[0][1] == {
        "type": "charge.paid",
        "description": "About charge.paid",
        "example": catalogue["charge.paid"],
    }
    assert b'"Second","example":%b' % exact in (await seller.request("GET", LIST)).body


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("charge.*", {"description": "", "example": {}}, "no space, `*` or comma"),
        ("ping", {"description": "", "example": {}}, "cannot be `ping`"),
        ("a.b", {"description": ""}, "`example`"),
        ("a.b", {"description": "", "example": "{}"}, "must be a JSON object"),
        ("a.b", {"description": "", "example": {"a": "a" * 65536}}, "64 KiB"),
    ],
)
async def test_a_wrong_type_is_refused(stack, name, body, cause):
    assert_invalid(await refused(stack.admin, "PUT", f"{TYPES}/{name}", body), cause)
    assert await stack.admin.every(LIST) == []


async def test_without_a_catalogue_no_type_is_warned_of(seller, receiver):
    assert "warnings" not in await seller.add_endpoint(receiver.url, events=["charge.piad"])


async def test_saving_warns_of_each_pattern_that_matches_no_type(seller, receiver, catalogue):
    made = await seller.add_endpoint(receiver.url, events=["charge.piad", "charge.paid", "order.*"])
    assert made["warnings"] == [
        "`events` holds 'charge.piad', which matches no known type; did you mean 'charge.paid'?",
        "`events` holds 'order.*', which matches no known type",
    ]
    path = f"{ENDPOINTS}/{made['id']}"
    assert (await seller.patch(path, {"description": "ERP"}))["warnings"] == made["warnings"]
    assert "warnings" not in await seller.patch(
        path, {"events": ["*", "payout.", "webhook.*", "webhook.delivery_dead"]}
    )


async def test_an_example_goes_as_a_ping_and_is_never_taken_for_an_event(seller, new_receiver, catalogue):
    receiver = await new_receiver(500)
    endpoint = await seller.add_endpoint(receiver.url, events=["payout.*"], filter={"data.never": 1})
    attempt = await finished(seller, await seller.post(f"{ENDPOINTS}/{endpoint['id']}/ping", {"type": "charge.paid"}))
    await finished(seller, await seller.post(f"{ATTEMPTS}/{attempt['id']}/retry"))

    first, second = receiver.requests
    event = verify(first.body, first.headers, endpoint["secret"])
    assert (event["type"], event["data"], second.body) == ("charge.paid", catalogue["charge.paid"], first.body)
    assert {each["X-Event-Type"] for each in (first.headers, second.headers, attempt["request_headers"])} == {
        "charge.paid"
    }
    assert (attempt["trigger"], attempt["event_type"], attempt["next_attempt_at"]) == ("ping", "ping", None)
    assert [(await seller.get(path))["data"] for path in (EVENTS, DELIVERIES)] == [[], []]
    assert (await seller.post("/v1/replays", {"from": "2020-01-01", "dry_run": True}))["total"] == 0
    await seller.get("/v1/charges/ch_pix", expect=404)


async def test_an_example_needs_test_mode_and_a_known_type(seller, receiver, catalogue):
    live = seller.in_mode("live")
    in_test, in_live = [f"{ENDPOINTS}/{(await each.add_endpoint(receiver.url))['id']}/ping" for each in (seller, live)]
    assert_invalid(await refused(live, "POST", in_live, {"type": "charge.paid"}), "only to a test-mode endpoint")
    await live.post("/v1/test/events", {"type": "charge.paid"}, expect=403)
    for path in (in_test, "/v1/test/events"):
        assert_invalid(await refused(seller, "POST", path, {"type": "charge.piad"}), "did you mean 'charge.paid'?")
    await finished(live, await live.post(in_live))
    assert [request.json["type"] for request in receiver.requests] == ["ping"]


async def test_the_client_keeps_the_catalogue_and_sends_examples(stack, seller, receiver, catalogue, enter):
    operator, client = [await enter(Client(stack.url, each.token)) for each in (stack.admin, seller)]
    saved = await operator.save_event_type("order.placed", "Um pedido", {"n": 1})
    await operator.delete_event_type("charge.refunded")
    assert [each async for each in client.event_types()][1] == saved == EventType("order.placed", "Um pedido", {"n": 1})

    endpoint = await client.create_endpoint(receiver.url, events=["order.placed", "charge.refunded"])
    assert len(endpoint.warnings) == 1
    await client.ping(endpoint.id, type="payout.paid")
    await receiver.received()
    event_id = await client.publish_example("order.placed")
    ping, event = [request.json for request in await receiver.received(2)]
    assert (ping["type"], event["id"], event["data"]) == ("payout.paid", event_id, {"n": 1})
