"""A source of several partitions, which two fan-outs share."""

import json

import pytest

from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

SOURCE = """
[sources."pay"]
account = "/seller"
mode = { value = "live" }
id = "/id"
type = { value = "charge.paid" }
data = ""
charge_code = "/charge"
"""
PARTITIONS = range(5)


@pytest.fixture
async def shop(new_stack, with_sources):
    stack = await new_stack(deliver_from="2026-01-01")
    await with_sources(stack, SOURCE, partitions=len(PARTITIONS))
    await stack.serve("api", "dispatcher", "projector")
    await stack.serve("fanout")
    await stack.serve("fanout")
    return stack


async def publish(stack, name, partitions=PARTITIONS, **fields):
    for number in partitions:
        record = {"seller": "loja", "id": f"{name}{number}", "charge": f"ch_{name}{number}"} | fields
        await stack.produce(json.dumps(record).encode(), topic="pay", partition=number, key=b'{"id":%d}' % number)


async def until_read(stack):
    async def lags():
        report = json.loads((await stack.cli("status", "--json", check=False)).stdout)
        return [each["lag"] for each in report["groups"] if each["role"] in ("fanout", "dispatcher", "projector")]

    await eventually(lags, lambda found: not any(found))


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_redriven_record_and_its_repeat_are_sent_once_in_either_order(shop, receiver, restarts):
    async def step(action):
        await action
        await until_read(shop)
        if restarts:
            for process in [each for each in shop.processes if each.running and each.roles == ("fanout",)]:
                await process.stop()
            await shop.serve("fanout")
            await shop.serve("fanout")

    await publish(shop, "before")
    await publish(shop, "after")
    await until_read(shop)
    await (await shop.seller("live", id="loja")).add_endpoint(receiver.url)
    await step(publish(shop, "before"))
    await step(shop.cli("redrive"))
    await publish(shop, "after")
    await until_read(shop)
    expected = [f"{name}{number}" for name in ("after", "before") for number in PARTITIONS]
    assert sorted(each.json["id"] for each in receiver.requests) == expected


async def test_a_charge_in_two_partitions_is_reported_with_its_key_but_a_redriven_one_is_not(shop):
    projector = shop.processes[0]
    await publish(shop, "early", [0], charge="ch_redriven")
    await until_read(shop)
    await shop.seller("live", id="loja")
    await shop.cli("redrive")
    await publish(shop, "late", [1], charge="ch_redriven")
    await publish(shop, "first", [2], charge="ch_split")
    await until_read(shop)
    await publish(shop, "second", [3], charge="ch_split")

    def reports():
        return [json.loads(line) for line in projector.output().splitlines() if "several partitions" in line]

    [report] = await eventually(reports)
    assert (report["topic"], report["charge_code"], report["partitions"]) == (shop.topic("pay"), "ch_split", [2, 3])
    assert report["key"] in ('{"id":2}', '{"id":3}')  # the first may not have been checked yet
    before = await projector.metric("reenvio_split_charges_total")
    await publish(shop, "third", [4], charge="ch_split")
    await eventually(lambda: projector.metric("reenvio_split_charges_total"), lambda count: count > before)
    assert len(reports()) == 1
