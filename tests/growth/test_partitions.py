"""Adding partitions with Kafka's own tools, while work is held, retried and being sent."""

import asyncio
import json
import zlib

import pytest

from reenvio.cli.local.reenvio_process import REENVIO
from reenvio.kafka.connection import connect
from reenvio.kafka.layout import LEASE
from reenvio.model.topics import Outgoing
from tests.growth.shop import CHARGES, ENDPOINTS, Shop, backlog_of
from tests.support.receiver import Gate
from tests.support.release import install_release
from tests.support.topics import grow_topics
from tests.support.waiting import eventually

TOGETHER = ("deliveries", "bulk", "urgent", "backlog", "backlog-sizes")


async def grow(stack, count, *names):
    await grow_topics(stack.brokers, count, *map(stack.topic, names))


async def handed_over(stack, count):
    keys = {f"handed over {partition} of {count}".encode() for partition in range(count)}
    await eventually(lambda: stack.read("started"), lambda found: keys <= {each.key for each in found}, timeout=90)


async def test_ordered_work_moves_with_its_endpoint_and_no_process_is_restarted(new_stack, new_receiver):
    stack = await new_stack()
    processes = await asyncio.gather(stack.serve(), stack.serve("dispatcher"))
    paused = await Shop(await stack.seller(), await new_receiver()).open(ordered=True, paused=True)
    busy = await Shop(await stack.seller(), await new_receiver()).open(ordered=True)
    await paused.publish(4)
    await eventually(paused.held, lambda count: count == paused.total)

    await grow(stack, 5, *TOGETHER)
    await asyncio.gather(*(shop.keep_publishing(handed_over(stack, 5)) for shop in (paused, busy)))
    await eventually(paused.held, lambda count: count == paused.total)
    for record in await backlog_of(stack):
        assert record.partition == zlib.crc32(record.key.split(b"\t")[0]) % 5
    await paused.resume()
    for shop in (paused, busy):
        await shop.publish(2)
        await shop.gets_all_in_order()

    assert max(record.partition for record in await stack.read("deliveries")) >= 2
    assert all(process.running for process in processes)
    await eventually(lambda: backlog_of(stack), lambda left: not left)


async def test_a_charge_keeps_its_order_when_its_producer_s_key_moves_to_another_partition(new_stack, receiver):
    stack = await new_stack()
    await stack.serve()
    seller = await stack.seller()
    endpoint = await seller.add_endpoint(receiver.url, ordered=True, paused=True)
    path = f"/v1/me/webhook-endpoints/{endpoint['id']}"

    async def publish(*steps, partition):
        events = (seller.event(data={"object": {"id": "ch_1", "step": step}}) for step in steps)
        await stack.produce(*(json.dumps(event).encode() for event in events), partition=partition)

    await publish(0, 1, 2, partition=1)
    await grow(stack, 3, "events")
    await publish(3, 4, partition=2)
    await publish(5, partition=0)  # a second producer, whose client hashes keys in another way
    await eventually(lambda: seller.get(path), lambda shown: shown["backlog"]["count"] == 6)
    await seller.patch(path, {"paused": False})
    assert [each.json["data"]["object"]["step"] for each in await receiver.received(6)] == [0, 1, 2, 3, 4, 5]


async def test_a_writer_that_missed_the_growth_writes_again_what_has_moved(new_stack, enter):
    stack = await new_stack()
    late, dispatcher = [await enter(connect(stack.parsed_settings)) for _ in range(2)]
    await grow(stack, 5, *TOGETHER)
    await dispatcher.use_partitions(5)
    late.layout.confirmed_at -= LEASE
    names = [b"we_%d" % number for number in range(20)]
    await late.writer.write(Outgoing(late.topics.deliveries, name, b"{}") for name in names)
    written = sorted((record.key, record.partition) for record in await stack.read("deliveries"))
    assert written == sorted({(name, zlib.crc32(name) % count) for name in names for count in (2, 5)})


@pytest.mark.slow
async def test_all_goes_on_while_only_some_of_the_topics_have_grown(new_stack, receiver):
    stack = await new_stack()
    first = await stack.serve()
    await grow(stack, 5, "deliveries", "urgent")
    await eventually(first.output, lambda log: f"add as many to {stack.topic('bulk')}" in log)
    await stack.serve("dispatcher", "fanout")
    shop = await Shop(await stack.seller(), receiver).open(ordered=True)
    await shop.publish(3)
    await shop.gets_all_in_order()
    for endpoint in shop.endpoints:
        await shop.seller.post(f"/v1/me/webhook-endpoints/{endpoint['id']}/ping")
    await receiver.received(shop.total + ENDPOINTS)
    assert {record.partition for name in ("deliveries", "urgent") for record in await stack.read(name)} <= {0, 1}
    assert f"add as many to {stack.topic('bulk')}" in (await stack.cli("status", check=False)).stdout


@pytest.mark.slow
async def test_growing_twice_with_kills_in_the_middle_keeps_the_order(new_stack, receiver):
    stack = await new_stack(kafka_session_timeout="6s")
    await stack.serve("api", "fanout")
    dispatcher = await stack.serve("dispatcher")
    shop = await Shop(await stack.seller(), receiver).open(ordered=True, paused=True)
    await shop.publish(5)
    await eventually(shop.held, lambda count: count == shop.total)
    await dispatcher.stop()
    await shop.publish(2)  # these wait in the old partitions

    for count in (3, 7):
        await grow(stack, count, *TOGETHER)
        dispatcher = await stack.serve("dispatcher")
        await shop.publish(2)
        await dispatcher.kill()
    await shop.resume()
    await asyncio.gather(stack.serve("dispatcher"), stack.serve("dispatcher"))
    await shop.keep_publishing(handed_over(stack, 7))
    await shop.gets_all_in_order(repeats=True)


@pytest.mark.slow
async def test_a_retry_moves_with_its_due_time_and_its_chain(new_stack, new_receiver):
    stack = await new_stack(retry_schedule="1h")
    await stack.serve()
    shop = await Shop(await stack.seller(), await new_receiver(500)).open(ordered=True)
    await shop.publish(2)
    # For each charge at each endpoint: the first event's retry and chain, and the second event.
    before = await eventually(lambda: backlog_of(stack), lambda held: len(held) == 3 * ENDPOINTS * CHARGES)

    await grow(stack, 5, *TOGETHER)
    await handed_over(stack, 5)
    after = await backlog_of(stack)
    assert sorted((each.key, each.headers) for each in after) == sorted((each.key, each.headers) for each in before)
    homes = {
        json.loads(each.value)["delivery"]["code"].encode(): zlib.crc32(each.key.split(b"\t")[0]) % 5
        for each in after
        if b"\t" in each.key
    }
    assert all(each.partition == homes[each.key] for each in after if b"\t" not in each.key)
    await eventually(shop.held, lambda count: count == ENDPOINTS * CHARGES)
    assert shop.received() == [[0]] * ENDPOINTS * CHARGES


@pytest.mark.slow
async def test_a_post_that_fails_after_its_endpoint_has_moved_still_keeps_later_events_back(new_stack, new_receiver):
    stack = await new_stack(delivery_timeout="5m")
    await stack.serve()
    shop = await Shop(await stack.seller(), await new_receiver(gate := Gate(500))).open(ordered=True)
    await shop.publish()
    await gate.holding(shop.total)
    await grow(stack, 5, *TOGETHER)
    await handed_over(stack, 5)
    await shop.publish(2)

    assert {step for steps in shop.received() for step in steps} == {0}
    shop.receiver.requests.clear()
    shop.receiver.answer(200)
    gate.open()
    await shop.gets_all_in_order(repeats=True)


@pytest.mark.slow
async def test_work_that_release_0_2_0_left_in_two_partitions_is_sent_in_order(new_stack, receiver):
    """After partitions were added it wrote by the new number, and left held work where it was."""
    stack = await new_stack(program=(await install_release("0.2.0")).program)
    old = await stack.serve()
    shop = await Shop(await stack.seller(), receiver).open(ordered=True, paused=True)
    await shop.publish(4)
    await eventually(shop.held, lambda count: count == shop.total)
    await old.stop()
    await grow(stack, 5, *TOGETHER)
    old = await stack.serve()
    await shop.publish(4)
    await eventually(shop.held, lambda count: count == shop.total)
    await old.stop()

    stack.program = REENVIO
    await stack.cli("migrate")
    await stack.serve()
    await shop.resume()
    await shop.publish()
    await shop.gets_all_in_order()


@pytest.mark.slow
async def test_partitions_may_be_added_to_every_other_topic(new_stack, new_receiver):
    stack = await new_stack()
    first = await stack.serve()
    shop = await Shop(await stack.seller(), await new_receiver()).open(ordered=True, paused=True)
    await shop.publish(4)
    names = [topic.removeprefix(stack.topic("")) for topic in stack.parsed_settings.topics.own]
    others = [name for name in names if name not in TOGETHER]
    await grow(stack, 5, *others)
    await eventually(first.output, lambda log: f"{stack.topic('history')} has 5 partitions" in log)

    failing = await Shop(await stack.seller(), await new_receiver(*[500] * ENDPOINTS * CHARGES, 200)).open()
    await failing.publish()
    await failing.seller.attempts(failing.total, status="success")
    await first.stop()
    await stack.serve()
    await shop.publish(2)
    await shop.resume()
    await shop.gets_all_in_order()
    await shop.seller.attempts(shop.total, status="success")
    for name in ("events", "history"):
        assert {record.partition for record in await stack.read(name)} <= {0, 1}
    assert max(record.partition for record in await stack.read("delay.1s")) >= 2
