"""The guide's mappings, on records that the real serialisers made."""

import json
from datetime import UTC, datetime

import pytest
from cloudevents.core.bindings import kafka as cloudevents
from cloudevents.core.formats.json import JSONFormat
from cloudevents.core.v1.event import CloudEvent

from tests.support.api import unique
from tests.support.refusals import one_line
from tests.support.waiting import eventually

TOPIC = "pagamentos.eventos"


@pytest.fixture
async def seller(stack, receiver):
    made = await stack.seller("live")
    await made.add_endpoint(receiver.url)
    return made


def payment(account, **fields):
    own = {"id": unique("evt"), "event": "PAYMENT_RECEIVED", "ts": 1772366400}
    return json.dumps(own | {"payment": {"id": "pay_9", "seller_id": account}} | fields, indent=1).encode()


async def rejection(stack, value):
    async def find():
        return [dict(each.headers) for each in await stack.read("rejected") if each.value == value]

    return (await eventually(find))[0]["reason"].decode()


async def test_a_record_becomes_an_event_and_a_charge_and_a_repeat_or_a_tombstone_nothing(stack, seller, receiver):
    first, second = payment(seller.account), payment(seller.account, event="PAYMENT_REFUNDED", ts=1772366300)
    await stack.produce(first, None, first, b"\0\0\0\0\7" + second, topic=TOPIC, key=b"pay_9")
    rows = await seller.attempts(2, charge_code="pay_9")
    bodies = {each.json["type"]: each for each in receiver.requests}
    assert len(rows) == len(receiver.requests) == 2
    assert bodies["charge.paid"].body.endswith(b'"created_at":"2026-03-01T12:00:00.000Z","data":%b}' % first)
    assert bodies["PAYMENT_REFUNDED"].body.endswith(b"%b}" % second)
    assert await seller.get("/v1/charges/pay_9") == json.loads(first)["payment"]
    assert not [each for each in await stack.read("rejected") if each.value is None]


@pytest.mark.parametrize("mode", ["structured", "binary"])
async def test_cloudevents(stack, seller, receiver, mode):
    attributes = {"type": "com.example.charge.paid", "source": "/pay", "subject": "ch_1", "account": seller.account}
    attributes |= {"time": datetime(2026, 3, 1, 12, tzinfo=UTC), "datacontenttype": "application/json"}
    event = CloudEvent(attributes, {"status": "paid", "nome": "João"})
    message = getattr(cloudevents, f"to_{mode}")(event, JSONFormat())
    await stack.produce(message.value, topic=f"payments.{mode}", headers=list(message.headers.items()))
    [request] = await receiver.received()
    assert [request.json[name] for name in ("id", "type", "created_at", "data")] == [
        *(event.get_id(), "com.example.charge.paid", "2026-03-01T12:00:00.000Z", event.get_data())
    ]
    assert await eventually(lambda: seller.get("/v1/charges/ch_1")) == event.get_data()


@pytest.mark.parametrize("mode", ["structured", "binary"])
async def test_two_cloudevents_sources_may_use_one_id(stack, seller, receiver, mode):
    attributes = {"id": "1", "type": "charge.paid", "subject": "ch_1", "account": seller.account}
    attributes["time"] = datetime(2026, 3, 1, 12, tzinfo=UTC)
    for source, event_id in (("/pix", "1"), ("/card", "1"), ("/pix", "1"), ("/pix", "last")):
        event = CloudEvent(attributes | {"source": source, "id": event_id}, b'{"status": "paid"}')  # in `data_base64`
        message = getattr(cloudevents, f"to_{mode}")(event, JSONFormat())
        await stack.produce(message.value, topic=f"payments.{mode}", headers=list(message.headers.items()))
    rows = await seller.attempts(3)
    assert len({each["code"] for each in rows}) == 3
    assert sorted(each.json["id"] for each in receiver.requests) == ["1", "1", "last"]
    assert all(each.body.endswith(b'"data":{"status": "paid"}}') for each in receiver.requests)


async def test_debezium_s_outbox_with_and_without_its_router(stack, seller, receiver):
    payload = f'{{"id": "ch_1", "seller_id": "{seller.account}", "amount": 19.90}}'
    headers = [("id", b"d03dfb18-8af8-464d-890b-09eb8b2dbbdd"), ("type", b"PaymentReceived")]
    await stack.produce(json.dumps(payload).encode(), topic="outbox.event.payment", headers=headers)
    row = {"id": 7, "aggregatetype": "payment", "aggregateid": "ch_1", "type": "PaymentReceived", "payload": payload}
    change = {"before": None, "after": row, "source": {"ts_ms": 1772366400000}, "op": "c"}
    await stack.produce(json.dumps(change).encode(), topic="shop.public.outbox")
    rows = await seller.attempts(2, charge_code="ch_1", event_type="PaymentReceived")
    assert {each["event_id"] for each in rows} == {"7", headers[0][1].decode()}
    assert all(each.body.endswith(b'"data":%b}' % payload.encode()) for each in receiver.requests)
    assert (await seller.request("GET", "/v1/charges/ch_1")).body == payload.encode()


async def test_a_rejected_record_names_its_cause_and_is_redriven_by_its_own_topic_s_mapping(stack, receiver):
    early, unfit, avro = payment(account := unique("loja")), payment(None), b"\0\0\0\0\1\x06abc"
    forged = [(f"source_{name}", b"1") for name in ("topic", "partition", "offset", "timestamp")]
    await stack.produce(early, unfit, avro, topic=TOPIC, headers=forged)
    assert await rejection(stack, early) == f"Unknown account {account!r}"
    assert (
        await rejection(stack, unfit)
        == '`account` is missing: the record has nothing at the pointer "/payment/seller_id"'
    )
    assert 'set encoding = "avro"' in await rejection(stack, avro)

    await (await stack.seller("live", id=account)).add_endpoint(receiver.url)
    await stack.cli("redrive")
    [request] = await receiver.received()
    assert (request.json["type"], request.json["data"]) == ("charge.paid", json.loads(early))


async def test_a_wrong_setting_stops_the_start_and_is_named(stack, tmp_path):
    async def refusal(text="", role="fanout", **settings):
        (file := tmp_path / unique("sources")).write_text(text, encoding="utf-8-sig", newline="\r\n")
        settings |= {"sources": file} if text else {}
        return one_line(await stack.cli("serve", role, "--port", "0", check=False, **settings))

    assert await refusal('[sources."a.b"]\naccount = "seller"\n') == (
        "reenvio: REENVIO_SOURCES is wrong: [sources.\"a.b\"], `account`: 'seller' is not a JSON Pointer; "
        'write "/seller"'
    )
    assert "Reenvio itself uses" in await refusal(f'[sources."{stack.topic("events")}"]\n')
    assert "SCHEMA_REGISTRY_URL is not set" in await refusal(f'[sources."{stack.topic(TOPIC)}"]\nencoding = "avro"\n')
    assert "or set REENVIO_CLIENT_KEY_FILE" in await refusal(role="dispatcher", client_key_file=None)
    assert "s3cret" not in await refusal(egress_proxy="http://ana:s3cret/x@proxy.test")
