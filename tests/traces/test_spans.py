"""Which spans an event has, in which trace, and what they hold."""

import json
import re
from datetime import datetime
from importlib.metadata import version

import pytest
from aiohttp import web

from tests.support.api import unique
from tests.support.attempts import ping
from tests.support.endpoints import change, held
from tests.support.marketplace import Marketplace
from tests.support.outages import Shop
from tests.support.paths import ACCOUNTS, ATTEMPTS, DELIVERIES
from tests.support.receiver import reply
from tests.support.replays import recover
from tests.support.stack import Stack
from tests.support.waiting import eventually
from tests.traces.collector import Collector, Context, serve_traced


@pytest.fixture(scope="module")
async def collector():
    async with Collector() as opened:
        yield opened


@pytest.fixture(scope="module")
async def stack(brokers, postgres_url, tmp_path_factory, collector):
    async with Stack(brokers, postgres_url, tmp_path_factory.mktemp("traced"), probe_interval="1s") as traced:
        variables = {"exporter_otlp_headers": "X-Team=pay%20ments", "resource_attributes": "deployment.name=blue"}
        await serve_traced(traced, collector.url, **variables)
        yield traced


async def over_http(stack, event, context):
    assert (await stack.admin.request("POST", "/v1/admin/events", json=event, headers=context.http)).status == 202


async def through_kafka(stack, event, context):
    await stack.produce(json.dumps(event).encode(), key=b"ch_hidden_key", headers=context.kafka)


def logged(stack, trace):
    lines = map(json.loads, stack.processes[0].output().splitlines())
    return [line for line in lines if line.get("trace_id") == trace]


@pytest.mark.parametrize("publish", [over_http, through_kafka])
async def test_one_trace_goes_from_the_producer_to_a_failed_attempt_and_its_retry_with_nothing_private(
    stack, collector, seller, new_receiver, publish
):
    async def grant(_request):
        return web.json_response({"access_token": "hidden_token", "token_type": "Bearer"})

    receiver, tokens = await new_receiver(reply(500, after=0.05, text="hidden_answer"), 200), await new_receiver(grant)
    oauth2 = {"token_url": f"{tokens.url}/hidden_grant", "client_id": "hidden_id", "client_secret": "hidden_secret"}
    url = f"{receiver.url}/hidden_path?key=hidden_query"
    endpoint = await seller.add_endpoint(url, oauth2=oauth2, headers={"X-Key": "hidden_header"})
    data = {"object": {"id": "ch_hidden_charge", "buyer": "hidden_buyer"}}
    event, producer = seller.event(data=data, order_code="hidden_order"), Context.new()
    await publish(stack, event, producer)

    rows, names = await seller.attempts(2), ["publish"] * (publish is over_http) + ["route", "attempt", "attempt"]
    *_, route, failure, retry = spans = await collector.trace(producer, len(names))
    assert [span.name for span in spans] == names
    assert [span.parent for span in spans] == [producer.id, *(span.id for span in spans[:-2]), route.id]
    assert [span for span in spans if span.failed] == [failure]
    assert {span["reenvio.event.id"] for span in spans} == {event["id"]}
    assert (route["messaging.destination.name"], route["reenvio.result"]) == (stack.topic("events"), "accepted")
    for span, row in zip((failure, retry), rows, strict=True):
        shown = "reenvio.attempt.id", "reenvio.delivery.code", "http.response.status_code", "error.type"
        assert [span[name] for name in shown] == [row[name] for name in ("id", "code", "status_code", "error")]
        assert (span["server.address"], span["reenvio.endpoint.id"]) == ("127.0.0.1", endpoint["id"])
        assert span.start == pytest.approx(datetime.fromisoformat(row["created_at"]).timestamp() * 1000, abs=0.01)
        assert span.end - span.start == pytest.approx(row["response_ms"], abs=0.01)
    assert failure.end - failure.start >= 49
    assert route.start < route.end
    assert route.start < failure.start + 1 < retry.start
    assert [line["id"] for line in logged(stack, producer.trace)] == [row["id"] for row in rows]

    exported = b"".join(request.body for request in collector.requests)
    assert b"hidden" in receiver.requests[0].body
    for private in ("hidden", endpoint["secret"], stack.admin.token, receiver.requests[0].headers["X-Signature"][-64:]):
        assert private.encode() not in exported
    for request in receiver.requests + tokens.requests:
        assert not re.search(f"trace|{producer.trace}", str(dict(request.headers)), re.IGNORECASE)


async def test_without_a_producer_s_trace_reenvio_starts_one(stack, collector, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url)
    for event, count in ((await seller.publish(), 3), (await seller.produce(), 2)):
        spans = await collector.of_event(event["id"], count)
        assert [span.parent for span in spans] == [None, *(span.id for span in spans[:-1])]
        [trace] = {span.trace for span in spans}
        await eventually(lambda trace=trace: logged(stack, trace))
    [pinged] = await collector.of_event((await ping(seller, endpoint))["event_id"], 1)
    assert (pinged.parent, pinged["reenvio.attempt.trigger"]) == (None, "ping")
    assert await eventually(lambda: logged(stack, pinged.trace))

    ours = {"service.name": "reenvio", "service.version": version("reenvio"), "deployment.name": "blue"}
    assert (ours | {"reenvio.roles": "api,dispatcher,fanout,projector,scheduler"}).items() <= pinged.resource.items()
    assert {(each.path, each.headers["X-Team"]) for each in collector.requests} == {("/v1/traces", "pay ments")}


async def test_a_batch_has_one_span_and_a_refused_request_has_only_its_code(stack, collector, seller):
    for events, status in (([seller.event(), seller.event()], 202), ([seller.event(mode="hidden")], 400)):
        producer, batch = Context.new(), {"events": events}
        answer = await stack.admin.request("POST", "/v1/admin/events/batch", json=batch, headers=producer.http)
        published, *routes = await collector.trace(producer, 3 if status == 202 else 1)
        assert (answer.status, published.parent) == (status, producer.id)
        assert [route.parent for route in routes] == [published.id] * (published["messaging.batch.message_count"] or 0)
        assert (published.failed, published["error.type"]) == ((False, None) if routes else (True, "invalid_request"))
    assert not any(b"hidden" in request.body for request in collector.requests)


async def test_a_resend_and_a_replay_join_the_trace_of_a_parent_s_held_copy(stack, collector, receiver):
    market, producer = await Marketplace.open(stack, receiver, max_attempts=1, paused=True), Context.new()
    receiver.answer(500, 200)
    await through_kafka(stack, market.child.event(), producer)
    await held(market.parent, market.endpoint, 1)
    await change(market.parent, market.endpoint, paused=False)
    [dead] = await market.parent.attempts()
    assert await recover(market.parent) == (1, 1, 0)
    await market.parent.request("POST", f"{DELIVERIES}/{dead['code']}/resend", headers=Context.new().http)

    route, *attempts = await collector.trace(producer, 4)
    assert [(each.parent, each["reenvio.child"]) for each in attempts] == [(route.id, market.child.account)] * 3
    kinds = [(each["reenvio.attempt.trigger"], bool(each["reenvio.replay.id"])) for each in attempts]
    assert kinds == [("automatic", False), ("manual", True), ("manual", False)]


async def test_a_retry_by_hand_joins_the_trace(stack, collector, seller, new_receiver):
    receiver, producer = await new_receiver(500, 200), Context.new()
    await seller.add_endpoint(receiver.url, max_attempts=1)
    await over_http(stack, seller.event(), producer)
    [dead] = await seller.attempts()
    await seller.post(f"{ATTEMPTS}/{dead['id']}/retry")

    _, route, _, retry = await collector.trace(producer, 4)
    assert (retry.parent, retry["reenvio.attempt.trigger"]) == (route.id, "manual")


async def test_an_unsampled_trace_has_no_span_and_a_seller_cannot_choose_one(stack, collector, seller, receiver):
    await seller.add_endpoint(receiver.url)
    unsampled, chosen = Context.new("00"), Context.new()
    await over_http(stack, event := seller.event(), unsampled)
    [row] = await seller.attempts()
    await seller.post(f"{DELIVERIES}/{row['code']}/resend")
    await eventually(lambda: logged(stack, unsampled.trace), lambda lines: len(lines) == 2)

    paid = await seller.request("POST", "/v1/test/charges/ch_1/pay", json={}, headers=chosen.http)
    route, _ = await collector.of_event(paid.json["id"], 2)  # spans are exported in order, so none is still to come
    assert route.parent is None
    assert [span for span in collector.spans() if span.trace == chosen.trace] == []
    assert [span for span in collector.spans() if span["reenvio.event.id"] == event["id"]] == []


@pytest.mark.slow
async def test_a_trace_shows_a_rejection_a_redrive_and_a_repeat(stack, collector, seller, receiver):
    event, producer = seller.event(account=unique("late")), Context.new()
    await through_kafka(stack, event, producer)
    await collector.trace(producer, 1)
    await (await stack.seller(id=event["account"])).add_endpoint(receiver.url)
    await stack.cli("redrive")
    await collector.trace(producer, 3)
    await through_kafka(stack, event, producer)

    *routes, attempt = await collector.trace(producer, 4)
    results = [(each["reenvio.result"], each.failed, each.parent) for each in routes]
    assert results == [(name, name == "rejected", producer.id) for name in ("rejected", "accepted", "repeated")]
    assert attempt.parent == routes[1].id
    assert [line["event"] for line in logged(stack, producer.trace)] == ["record rejected", "attempt"]


@pytest.mark.slow
async def test_a_missed_event_and_its_probes_stay_in_the_trace(stack, collector, new_receiver):
    seller, producer, shop = await stack.seller(deliver_from="2100-01-01"), Context.new(), Shop()
    await seller.add_endpoint((await new_receiver(shop)).url, max_attempts=1, auto_recover=True)
    await through_kafka(stack, seller.event(), producer)
    [route] = await collector.trace(producer, 1)
    await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"deliver_from": "2020-01-01", "send_missed": True})
    _, first, probe, *_ = await collector.trace(producer, 3)
    shop.come_back()
    assert [(each.parent, each["reenvio.attempt.trigger"]) for each in (first, probe)] == [
        (route.id, "automatic"),
        (route.id, "probe"),
    ]
