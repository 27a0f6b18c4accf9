"""The `Idempotency-Key` header."""

import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.json import decode as json_decode
from msgspec.structs import replace

from reenvio.client import Client
from reenvio.directory.vault import Vault
from reenvio.model.accounts import hash_key
from reenvio.model.encoding import encode
from reenvio.model.json_input import read_json
from reenvio.model.times import DAY
from reenvio.query.operations.endpoints.fields import NewEndpoint
from reenvio.query.operations.idempotency import _fingerprints
from reenvio.query.operations.idempotency_keys import KeyUsed
from reenvio.runtime.clock import now
from tests.support.attempts import failed_once
from tests.support.paths import ENDPOINTS
from tests.support.refusals import assert_invalid, refused
from tests.support.replays import EVER, done

NEW = {"url": "https://example.com/hooks", "events": ["none"], "filter": {"data.x": 1}}


async def post(caller, path, body, key="k1"):
    answer = await caller.request("POST", path, json=body, headers={"Idempotency-Key": key})
    return answer.status, answer.json


@pytest.mark.parametrize("path", [ENDPOINTS, "/v1/webhook-endpoints"])
async def test_requests_at_once_to_two_processes_make_one_endpoint(seller, via_other_api, path):
    first, *others = await asyncio.gather(*(post(each, path, NEW) for each in [seller, via_other_api(seller)] * 5))
    assert (first[0], others) == (201, [first] * 9)
    assert [each["id"] for each in await seller.every(ENDPOINTS)] == [first[1]["id"]]


async def test_a_repeat_gets_the_first_answer_whatever_has_become_of_the_endpoint(seller):
    first = await post(seller, ENDPOINTS, NEW)
    path = f"{ENDPOINTS}/{first[1]['id']}"
    await seller.post(f"{path}/rotate-secret")
    changed = await seller.patch(path, {"description": "changed"})
    respelled = json.dumps(dict(reversed(NEW.items())), indent=2)
    assert (await seller.request("POST", ENDPOINTS, data=respelled, headers={"Idempotency-Key": "k1"})).json == first[1]
    assert await seller.every(ENDPOINTS) == [changed]

    await seller.delete(path)
    assert (await post(seller, ENDPOINTS, NEW), await seller.every(ENDPOINTS)) == (first, [])


@given(st.randoms(), st.lists(st.sampled_from(["gte", "gt", "lt", "ne"]), min_size=1, unique=True))
def test_the_order_of_keys_at_any_depth_makes_no_other_request(random, operators):
    def shuffled(value):
        pairs = random.sample(list(value.items()), len(value)) if isinstance(value, dict) else None
        return value if pairs is None else {name: shuffled(each) for name, each in pairs}

    def fingerprint(body):
        return _fingerprints(read_json(json.dumps(body).encode(), NewEndpoint))[0]

    body = NEW | {"headers": {"A": "1", "B": "2"}, "filter": {path: dict.fromkeys(operators, 1) for path in "ab"}}
    assert fingerprint(shuffled(body)) == fingerprint(body)
    for other in (2, "1", True):
        assert fingerprint(body | {"filter": body["filter"] | {"a": dict.fromkeys(operators, other)}}) != fingerprint(
            body
        )


async def test_a_reordered_repeat_gets_the_first_answer(seller):
    first = await post(seller, ENDPOINTS, NEW | {"filter": {"data.x": {"gte": 1, "lt": 5}}})
    assert await post(seller, ENDPOINTS, NEW | {"filter": {"data.x": {"lt": 5, "gte": 1}}}) == first


async def test_a_key_that_release_0_2_0_stored_still_gets_its_first_answer(stack, seller):
    body, vault = NEW | {"filter": {"data.x": {"lt": 5, "gte": 1}}}, Vault(stack.parsed_settings)
    first = await post(seller, ENDPOINTS, body)
    records = [each.value for each in await stack.read("idempotency-keys") if seller.account.encode() in each.value]
    used = json_decode(records[0], type=KeyUsed)
    plan = vault.open(used.plan, "idempotency key").partition(" ")[2]
    stored_hash = "2f8c84582125124a6c65afdd7a6ad9b40c914aeef7ecc8aa328e18e98cf5aee8"  # as that release computes it
    sealed = vault.seal(f"{stored_hash} {plan}", "idempotency key")
    await stack.produce(encode(replace(used, key=hash_key("old"), plan=sealed)), topic="idempotency-keys")
    assert await post(seller, ENDPOINTS, body, "old") == first


async def test_another_request_with_the_key_is_a_409_but_only_in_its_own_scope(stack, seller):
    await post(seller, ENDPOINTS, NEW)
    for path, body in [
        (ENDPOINTS, NEW | {"description": "other"}),
        ("/v1/webhook-endpoints", NEW),
        ("/v1/replays", EVER),
    ]:
        error = await refused(seller, "POST", path, body, headers={"Idempotency-Key": "k1"})
        assert (error["status"], error["reason"]) == (409, "key_reused")
    others = [(seller, "k2"), (seller, ""), (seller, ""), (seller.in_mode("live"), "k1"), (await stack.seller(), "k1")]
    assert len({(await post(caller, ENDPOINTS, NEW, key))[1]["id"] for caller, key in others}) == len(others)
    assert len(await seller.every(ENDPOINTS)) == 4


async def test_a_refusal_and_a_dry_run_spend_no_key(seller):
    assert (await post(seller, ENDPOINTS, {"url": "not a URL"}))[0] == 400
    assert (await post(seller, "/v1/replays", EVER | {"dry_run": True}))[0] == 200
    assert (await post(seller, ENDPOINTS, NEW))[0] == 201
    assert_invalid(await refused(seller, "POST", ENDPOINTS, NEW, headers={"Idempotency-Key": "k" * 256}), "at most 255")


async def test_a_replay_beyond_the_twenty_that_may_run_is_refused_and_spends_no_key(new_stack):
    stack = await new_stack()
    await stack.serve("api")  # with no projector, no replay ends
    for caller, path in [(await stack.seller(), "/v1/replays"), (stack.admin, "/v1/admin/replays")]:
        started = [await caller.post(path, EVER, expect=202) for _ in range(20)]
        status, refusal = await post(caller, path, EVER)
        assert (status, refusal["error"]["reason"]) == (409, "too_many_replays")
        assert (await post(caller, path, EVER | {"dry_run": True}))[0] == 200

        await caller.delete(f"{path}/{started[0]['id']}")
        last = await post(caller, path, {"from": "2021-01-01"})
        assert (last[0], await post(caller, path, {"from": "2021-01-01"})) == (202, last)


async def test_a_replay_is_made_once(stack, seller, receiver, via_other_api, enter):
    await failed_once(seller, receiver)
    first, *others = await asyncio.gather(
        *(post(each, "/v1/replays", EVER) for each in [seller, via_other_api(seller)] * 3)
    )
    await done(seller, first[1])
    assert (first[0], first[1]["total"], [*others, await post(seller, "/v1/replays", EVER)]) == (202, 1, [first] * 6)
    assert (len(await seller.every("/v1/replays")), len(receiver.requests)) == (1, 2)

    operator, window = (
        await enter(Client(stack.url, stack.admin.token)),
        {"since": "2020-01-01", "account": seller.account},
    )
    made = [await operator.start_operator_replay(idempotency_key=seller.account, **window) for _ in "12"]
    assert made[0] == made[1]


async def test_a_key_outlasts_the_process_needs_no_database_and_ends_after_a_day(new_stack, enter):
    stack = await new_stack()
    api = await stack.serve("api")
    seller = await stack.seller()
    first = await post(seller, ENDPOINTS, NEW)
    await api.kill()
    [record] = await stack.read("idempotency-keys")
    assert first[1]["secret"].encode() not in record.value
    used = KeyUsed(**{name: value for name, value in json.loads(record.value).items() if name != "record"})
    assert DAY - 60_000 < used.expires_at - now() <= DAY
    await stack.produce(b"junk", encode(replace(used, mode="live", expires_at=now())), topic="idempotency-keys")

    await stack.serve("api")
    async with stack.without_postgres():
        assert await post(seller, ENDPOINTS, NEW) == first
        client = await enter(Client(stack.url, seller.keys["live"]))
        made = [await client.create_endpoint("https://example.com/other", idempotency_key="k1") for _ in "12"]
    assert made[0] == made[1]


async def test_an_account_s_keys_have_a_bound_and_the_ones_in_use_still_work(stack, seller):
    first = await post(seller, ENDPOINTS, NEW)
    large = [KeyUsed(seller.account, "test", str(number), now() + 30_000, "x" * 2**18) for number in range(16)]
    await stack.produce(*map(encode, large), topic="idempotency-keys")
    assert (await post(seller, ENDPOINTS, NEW, "k2"))[0] == 429
    assert await post(seller, ENDPOINTS, NEW) == first
    assert (await post(await stack.seller(), ENDPOINTS, NEW, "k2"))[0] == 201


async def test_a_repeat_of_the_operator_s_replay_gets_the_first_answer_after_its_account_is_closed(stack, seller):
    async with Client(stack.url, stack.admin.token) as client:
        window = {"account": seller.account, "since": "2026-01-01", "idempotency_key": seller.account}
        first = await client.start_operator_replay(**window)
        await client.close_account(seller.account)
        assert await client.start_operator_replay(**window) == first
