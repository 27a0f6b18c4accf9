"""Endpoints' filters, from the request that saves one to the events that are left out. The rules have unit tests."""

import json
from decimal import Decimal

from reenvio.client import Client
from tests.support.api import unique
from tests.support.events import in_the_feed, produce_in_order, publish_many
from tests.support.pages import Visitor
from tests.support.paths import ENDPOINTS, EVENTS
from tests.support.receiver import event_ids
from tests.support.refusals import assert_invalid, refused
from tests.support.replays import dry_run, recover
from tests.support.waiting import eventually

LARGE_PIX = {"data.object.amount": {"gte": 10000}, "data.object.method": {"in": ["pix"]}}


def charge(amount, method="pix"):
    return {"object": {"amount": amount, "method": method}}


async def test_only_what_passes_is_sent_and_the_rest_says_why(seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url, filter=LARGE_PIX)
    shapes = [charge(9999), charge(10000, "card"), charge("9999.99"), {}, {"object": [1]}, {"object": "cut \ud83d"}]
    left_out, sent = [seller.event(data=data) for data in shapes], seller.event(data=charge(10000))
    await produce_in_order(seller, *left_out, sent)

    assert [attempt["event_id"] for attempt in await seller.attempts()] == [sent["id"]]
    assert {(await in_the_feed(seller, event))["not_sent_reason"] for event in left_out} == {"filtered"}
    assert endpoint["filter"] == (await seller.get(f"{ENDPOINTS}/{endpoint['id']}"))["filter"] == LARGE_PIX


async def test_a_filter_keeps_its_digits_and_is_replaced_or_removed_whole(seller, receiver, enter):
    client = await enter(Client(seller.stack.url, seller.token))
    endpoint = await client.create_endpoint(receiver.url, filter={"data.x": {"gt": Decimal("0.10000000000000000001")}})
    path = f"{ENDPOINTS}/{endpoint.id}"
    await client.update_endpoint(endpoint.id, description="kept")
    assert b'"filter":{"data.x":{"gt":0.10000000000000000001}}' in (await seller.request("GET", path)).body
    for given, shown in [({"type": "a"}, {"type": "a"}), ({}, None), (LARGE_PIX, LARGE_PIX), (None, None)]:
        assert (await client.update_endpoint(endpoint.id, filter=given)).filter == shown


async def test_a_wrong_filter_is_refused_by_name(seller, receiver):
    for text, cause in [
        (r'{"data.ok": 1, "data.amount": {"greater": 5}}', "the condition on 'data.amount'"),
        (r'{"data.name": "cut \ud83d"}', "the condition on 'data.name'"),
        (r'{"data.x": {"gt": 1}, "data.x": {"lt": 5}}', "`data.x` is given twice"),
        (r'{"data.pix[0].txid": "a"}', "spelled as data.pix.0.txid"),
        (r'"amount > 5"', "`filter`"),
    ]:
        body = f'{{"url": {json.dumps(receiver.url)}, "filter": {text}}}'
        assert_invalid(await refused(seller, "POST", ENDPOINTS, data=body), cause)
    assert await seller.every(ENDPOINTS) == []


async def test_a_pix_amount_in_text_is_compared_in_any_item(seller, receiver):
    for path in ("data.pix.0.valor", "data.pix.*.valor"):
        await seller.add_endpoint(f"{receiver.url}/{path}", filter={path: {"gte": 100}})
    amounts = ["99.99"], ["5.00", "100.00"], ["150.00"]
    small, second, first = (seller.event(data={"pix": [{"valor": each} for each in some]}) for some in amounts)
    await produce_in_order(seller, small, second, first)

    assert {(each.path, each.json["id"]) for each in await receiver.received(3)} == {
        ("/data.pix.0.valor", first["id"]),
        ("/data.pix.*.valor", first["id"]),
        ("/data.pix.*.valor", second["id"]),
    }
    assert (await in_the_feed(seller, small))["not_sent_reason"] == "filtered"


async def test_a_path_that_no_chosen_example_has_gives_warnings(stack, seller, receiver, catalogue, enter):
    client = await enter(Client(stack.url, seller.token))
    fine = {"type": "a", "data.object.city": "Recife", "data.gone": {"exists": False}}
    made = await client.create_endpoint(receiver.url, events=["charge."], filter=fine | {"data.amount": 1})
    warning = "`filter` has the path 'data.amount', which is in no chosen type's example"
    assert made.warnings == (f"{warning}; did you mean 'data.object.amount'?",)
    page = await (await Visitor.by_key(seller)).request("GET", f"/dashboard/endpoints/{made.id}")
    assert "The filter needs data.amount" in page.body.decode()

    assert (await client.update_endpoint(made.id, filter=fine)).warnings == ()
    [about_city] = (await client.update_endpoint(made.id, events=["charge.refunded"])).warnings
    assert "'data.object.city'" in about_city
    endpoint = {"mode": "test", "url": receiver.url, "filter": {"data.amount": 1}}
    file = json.dumps({"id": unique("loja"), "name": "Loja", "endpoints": [endpoint]}).encode()
    assert warning in (await stack.cli("import", "-", "--dry-run", stdin=file)).stderr


async def test_the_form_gives_a_path_s_right_spelling_in_the_seller_s_language(seller, receiver):
    visitor = await Visitor.by_key(seller)
    visitor.headers["Accept-Language"] = "pt-BR"
    answer = await visitor.submit("/endpoints/new", url=receiver.url, events="*", filter='{"data.pix[0].txid": "a"}')
    assert (answer.status, "como data.pix.0.txid." in answer.body.decode()) == (400, True)


async def test_a_backfill_counts_and_sends_only_what_passes(seller, receiver):
    await publish_many(seller, 520, data=charge(5))
    wanted = await publish_many(seller, 60, data=charge(10000))
    await eventually(lambda: seller.every(EVENTS), lambda events: len(events) == 580)
    endpoint = await seller.add_endpoint(receiver.url, filter=LARGE_PIX)
    backfill = {"endpoint_id": endpoint["id"], "backfill": True}

    assert await dry_run(seller, **backfill) == 60
    assert await recover(seller, **backfill) == (60, 60, 0)
    assert sorted(event_ids(receiver)) == sorted(wanted)
