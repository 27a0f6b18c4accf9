"""Events whose ids and types have any printable ASCII, from publishing to erasure."""

import re
from html import unescape

import pytest
from standardwebhooks import Webhook

from reenvio.client import Client, verify
from tests.support.api import walk
from tests.support.endpoints import change
from tests.support.exports import rows_of
from tests.support.names import IDS, NAMES, TYPES, event_by_id, publish_all
from tests.support.pages import Visitor
from tests.support.paths import ATTEMPTS, CANCELLATIONS, DELIVERIES, ERASURES, EVENTS, EXPORT
from tests.support.replays import recover
from tests.support.waiting import eventually


async def listed(seller):
    await publish_all(seller)
    await eventually(lambda: seller.every(EVENTS), lambda events: len(events) == len(IDS))


async def ids_in(caller, path, field="id", **filters):
    return [each[field] for each in (await caller.get(path, **filters))["data"]]


async def test_each_is_signed_delivered_and_found(stack, seller, receiver, new_receiver):
    endpoint, chosen = await seller.add_endpoint(receiver.url), await new_receiver()
    await seller.add_endpoint(chosen.url, events=["%", "_", "a..*", ".*", 'a"b\\c'], body_id="delivery")
    matching = ["%", "_", "a..b", ".a", "../../../../x", 'a"b\\c']
    await publish_all(seller)
    await seller.attempts(len(IDS) + len(matching))

    for request in receiver.requests:
        event = Webhook(endpoint["secret"]).verify(request.body, dict(request.headers))
        assert verify(request.body, request.headers, endpoint["secret"]) == event
        assert [request.headers[name] for name in ("X-Event-Id", "X-Event-Type")] == [event["id"], event["type"]]
    assert {each.json["id"]: each.json["type"] for each in receiver.requests} == NAMES
    assert sorted(each.json["event_id"] for each in chosen.requests) == sorted(matching)

    assert [each["id"] for page in await walk(seller, EVENTS, limit=1) for each in page] == sorted(IDS, reverse=True)
    own, support = {"endpoint_id": endpoint["id"]}, await stack.operator("support")
    for id_ in IDS:
        assert (await event_by_id(seller, id_))["id"] == id_
        assert await ids_in(seller, ATTEMPTS, "event_id", event_id=id_, **own) == [id_]
        assert id_ in await ids_in(support, "/v1/admin/events", event_id=id_)
    for type_ in TYPES:
        assert await ids_in(seller, EVENTS, type=type_) == [type_]
        assert await ids_in(seller, ATTEMPTS, "event_id", event_type=type_, **own) == [type_]
    assert await ids_in(seller, EVENTS, type="a.") == ["a..b"]

    exported = [row["event_id"] for row in rows_of((await seller.request("GET", EXPORT, params=own)).body)]
    assert sorted(exported) == sorted(f"'{each}" if each[0] in "=-" or each == "100%" else each for each in IDS)


async def test_each_is_replayed_and_resent(stack, seller, receiver, enter):
    endpoint = await seller.add_endpoint(receiver.url, enabled=False)
    await publish_all(seller)
    await seller.attempts(len(IDS))
    await change(seller, endpoint, enabled=True)
    assert await recover(seller, event_type="%") == (1, 1, 0)
    assert await recover(seller) == (len(IDS) - 1, len(IDS) - 1, 0)

    client = await enter(Client(stack.url, seller.token))
    for delivery in (await seller.get(DELIVERIES, per_page=200))["data"]:
        await client.resend(delivery["code"])
    assert sorted(each.json["id"] for each in receiver.requests) == sorted(IDS * 2)
    for type_ in TYPES:
        assert len([each async for each in client.deliveries(event=[type_])]) == 1


async def test_each_is_cancelled_and_erased_alone(stack, seller, operator):
    await listed(seller)
    named = {"account": seller.account, "mode": "test"}
    for id_ in IDS:
        assert (await operator.count_cancellation(event_ids=[id_], **named)).events == 1
        assert await operator.count_erasure(event_ids=[id_], **named) == 1
    for type_ in TYPES:
        assert (await operator.count_cancellation(since="2020-01-01", event_type=type_, **named)).events == 1

    await stack.admin.post(CANCELLATIONS, {"reason": "wrong", "event_ids": IDS[::2], **named})
    erasure = await stack.admin.post(ERASURES, {"event_ids": IDS[1::2], **named})
    await eventually(lambda: operator.erasure(erasure["id"]), lambda seen: seen.events == len(IDS[1::2]))
    for place, id_ in enumerate(IDS):
        event, is_erased = await event_by_id(seller, id_), place % 2 == 1
        assert (event["id"], event["type"]) == (id_, NAMES[id_])
        assert (event["cancelled"], event["erased"], event["data"] == {}) == (not is_erased, is_erased, is_erased)


@pytest.mark.parametrize("page", ["/cancellations/new", "/erasures/new"])
async def test_the_console_splits_a_list_of_ids_but_never_an_id(stack, seller, page):
    await listed(seller)
    console = await Visitor.by_token(stack.admin)

    async def count(typed):
        answer = await console.submit(page, account=seller.account, mode="test", reason="wrong", event_ids=typed)
        return answer.status, unescape(answer.body.decode())

    for typed, meant in [
        *((each, each) for each in ["a,b", "a;b", "b,", ',"data":']),
        *((each, "a · new") for each in ["a,new", "a; new", "a,\r\nnew,\r\n"]),
        ("a,b, %", "a,b · %"),
    ]:
        status, text = await count(typed)
        assert (status, re.search(r'id="count".*<span class="id">(.*?)</span>', text, re.DOTALL)[1]) == (200, meant)
    status, text = await count("a,x")
    assert (status, "“a,x” was read as several codes" in text) == (200, True)


@pytest.mark.slow  # each command is a process
async def test_the_commands_take_each_id_whole(stack, seller):
    await listed(seller)
    whose = "--account", seller.account, "--mode", "test", "--yes"
    cancelled = await stack.cli("cancel", *whose, "--reason", "wrong", "--", *IDS)
    erased = await stack.cli("erase", *whose, *(f"--event={each}" for each in IDS))
    assert f"{len(IDS)} event(s) match" in cancelled.stdout
    assert f"{len(IDS)} event(s) were erased" in erased.stdout
