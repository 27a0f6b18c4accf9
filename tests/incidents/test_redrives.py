"""A redrive makes no new copy of an erased buyer, even in a record that is no valid event."""

import json

from tests.support.api import unique
from tests.support.waiting import eventually


async def copies(stack, *buyers):
    rejected = [record.value or b"" for record in await stack.read("rejected")]
    return [sum(buyer.encode() in value for value in rejected) for buyer in buyers]


async def test_an_invalid_record_that_names_an_erased_code_is_left(stack, seller):
    await stack.cli("redrive")  # past what other tests have left
    other = await stack.seller()
    buyers = [unique("buyer") for _ in range(9)]

    def invalid(buyer, **fields):
        return json.dumps(seller.event(created_at="yesterday", data={"name": buyer}) | fields).encode()

    await stack.produce(
        invalid(buyers[0], order_code="pedido nº 1"),
        invalid(buyers[1], order_code=701),
        invalid(buyers[8], id='a"b\\c'),
        invalid(buyers[2], data={"object": {"id": "ch_1", "name": buyers[2]}}),
        invalid(buyers[3], data=json.dumps({"object": {"id": "ch_1", "name": buyers[3]}})),
        invalid(buyers[4], order_code="701")[:-1],
        invalid(buyers[5], order_code="7010", amount=701),
        invalid(buyers[6], order_code="701", account=other.account),
    )
    await eventually(lambda: copies(stack, *buyers), lambda counts: sum(counts) == 8)
    erasure = {
        "account": seller.account,
        "mode": "test",
        "order_codes": ["pedido nº 1", "701"],
        "charge_codes": ["ch_1"],
        "event_ids": ['a"b\\c'],
    }
    await stack.admin.post("/v1/admin/erasures", erasure)
    await stack.produce(invalid(buyers[7], order_code="701"))
    await eventually(lambda: copies(stack, *buyers), lambda counts: sum(counts) == 9)

    redrive = await stack.cli("redrive")

    counts = await eventually(lambda: copies(stack, *buyers), lambda counts: counts[5:8] == [2, 2, 2])
    assert counts[:5] + counts[8:] == [1] * 6
    assert "Left 6 that are" in redrive.stdout
