"""`reenvio.client`, against the real stack."""

import asyncio
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.client import Client, Event, InvalidSignature, Producer, ReenvioError, verify
from tests.support.attempts import failed_once
from tests.support.waiting import eventually


@pytest.fixture
async def client(seller, enter):
    return await enter(Client(seller.stack.url, seller.token))


@pytest.fixture
async def producer(stack, enter):
    return await enter(Producer(stack.brokers, topic=stack.topic("events")))


def paid(seller, **fields):
    return Event(**{"account": seller.account, "mode": seller.mode, "type": "charge.paid", "data": {}} | fields)


async def ended(client, attempt_id):
    return await eventually(lambda: client.attempt(attempt_id), lambda attempt: attempt.status != "pending")


async def test_an_event_published_over_both_ways_arrives_once_and_verifies(seller, client, producer, receiver, enter):
    endpoint = await client.create_endpoint(receiver.url)
    operator = await enter(Client(seller.stack.url, seller.stack.admin.token))
    first = paid(seller, data={"object": {"id": "ch_1", "amount": Decimal("10.10")}}, created_at=datetime.now(UTC))
    second = paid(seller, data=b'{"object": {"id": "ch_1"}}')

    ids = [await producer.publish(first), await operator.publish(first), await operator.publish(second)]

    assert ids == [first.id, first.id, second.id]
    await seller.attempts(event_id=second.id)
    requests = {verify(each.body, each.headers, endpoint.secret)["id"]: each for each in await receiver.received(2)}
    assert len(receiver.requests) == 2
    assert requests[first.id].body.endswith(b'"amount":10.10}}}')
    assert requests[second.id].body.endswith(second.data + b"}")


async def test_verify_takes_either_scheme_and_says_why_it_refuses(client, receiver):
    endpoint = await client.create_endpoint(receiver.url)
    secret = await client.rotate_secret(endpoint.id, grace_seconds=60)
    await client.ping(endpoint.id)
    [request] = await receiver.received()
    standard = {name: value for name, value in request.headers.items() if name.startswith("webhook-")}

    for headers in (request.headers, standard):
        assert [verify(request.body, headers, each)["type"] for each in (endpoint.secret, secret)] == ["ping"] * 2
        with pytest.raises(InvalidSignature, match="No signature matches"):
            verify(request.body + b" ", headers, secret)
        with pytest.raises(InvalidSignature, match="tolerance"):
            verify(request.body, headers, secret, tolerance=0)
    for headers, cause in (({}, "no X-Signature"), ({"X-Signature": "v1=00"}, "no readable time")):
        with pytest.raises(InvalidSignature, match=cause):
            verify(request.body, headers, secret)
    with pytest.raises(ValueError, match="empty"):
        verify(request.body, request.headers, "")


async def test_attempts_and_deliveries_are_paged_to_their_end(seller, client, producer, receiver):
    await client.create_endpoint(receiver.url)
    ids = await asyncio.gather(*(producer.publish(paid(seller)) for _ in range(210)))
    await seller.attempts(210)
    yesterday = datetime.now(UTC) - timedelta(days=1)

    assert sorted([each.event_id async for each in client.attempts(since=yesterday, resolved=True)]) == sorted(ids)
    assert sorted([each.event_id async for each in client.deliveries(event=["charge.", "a.b"])]) == sorted(ids)
    assert [each async for each in client.attempts(until=yesterday.date())] == []


async def test_a_retry_and_a_resend_report_their_outcome(seller, client, receiver):
    _, dead = await failed_once(seller, receiver)
    with pytest.raises(ReenvioError, match="500") as failure:
        await client.resend(dead["code"])
    assert failure.value.code == "delivery_failed"

    receiver.answer(200)
    attempt = await ended(client, await client.retry(dead["id"]))
    assert (attempt.attempt, attempt.status, attempt.payload["id"]) == (3, "success", dead["event_id"])
    assert (await client.resend(dead["code"])).attempts == 4
    with pytest.raises(ReenvioError) as refusal:
        await client.retry(dead["id"])
    assert (refusal.value.code, refusal.value.reason) == ("invalid_state", "already_succeeded")
    assert refusal.value.request_id


async def test_controls_are_set_and_reset(client, receiver):
    controls = {"retry_schedule": ["30s"], "rate_limit": 5, "max_concurrency": 2, "auto_disable": True}
    made = await client.create_endpoint(receiver.url, headers={"X-Token": "open sesame"}, **controls)
    assert {name: getattr(made, name) for name in controls} == controls

    changed = await client.update_endpoint(made.id, rate_limit=None)
    assert (changed.rate_limit, changed.max_concurrency, changed.headers) == (None, 2, {"X-Token": "***"})
    assert [each async for each in client.endpoints()] == [changed]
    await client.delete_endpoint(made.id)
    assert [each async for each in client.endpoints()] == []


async def test_the_operator_cancels_a_replay_for_a_seller(seller, receiver, enter):
    endpoint, _ = await failed_once(seller, receiver)
    receiver.answer(lambda _: asyncio.Event().wait())
    operator = await enter(Client(seller.stack.url, seller.stack.admin.token, account=seller.account, mode="test"))
    replay = await operator.start_replay(since="2020-01-01", endpoint_id=endpoint["id"])
    assert (replay.total, (await operator.cancel_replay(replay.id)).status) == (1, "cancelled")


async def test_every_failure_is_a_reenvio_error(seller, client, producer, receiver, enter):
    nobody = f"{LOOPBACK}:{free_port()}"
    for call, code, cause in (
        (client.attempt("../a b?"), "not_found", "Unknown attempt"),
        (producer.publish(paid(seller, type="ping")), "invalid_request", "`type`"),
        ((await enter(Client(f"http://{nobody}", "key"))).ping("we_1"), "unavailable", "did not answer"),
        ((await enter(Client(receiver.url, "key"))).ping("we_1"), "unavailable", "not Reenvio's"),
        (Producer(nobody).__aenter__(), "unavailable", "Kafka"),
    ):
        with pytest.raises(ReenvioError, match=cause) as failure:
            await call
        assert failure.value.code == code
