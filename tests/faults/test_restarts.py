"""Single moments at which a process stops or a group changes."""

import asyncio
import json
import random
import signal
from itertools import pairwise

from aiohttp import web
from aiokafka import AIOKafkaProducer

from reenvio.fanout.deduplication import WINDOW
from tests.faults.checker import check
from tests.faults.lab import SHORT_SESSION
from tests.faults.traffic import Traffic, quick
from tests.support.groups import Groups
from tests.support.receiver import Gate, hang
from tests.support.waiting import PATIENCE, eventually


def ids(receiver):
    return [request.json["id"] for request in receiver.requests]


async def serve_apart(stack, role):
    """That role in a process of its own, and the others in a second."""
    others = {"api", "fanout", "dispatcher", "scheduler", "projector"} - {role}
    alone, _ = await asyncio.gather(stack.serve(role), stack.serve(*sorted(others)))
    return alone


async def test_every_retry_fires_on_time_though_a_scheduler_joins_and_leaves_during_its_wait(lab):
    stack = await lab.stack(retry_schedule="12s")
    await stack.serve()

    async def fails_once(request):
        return web.Response(status=500 if request.headers["X-Attempt"] == "1" else 200)

    traffic = await Traffic.start(lab, stack, [fails_once] * 8)
    await traffic.burst(3)
    await traffic.seller.attempts(24, timeout=PATIENCE)
    await (await stack.serve("scheduler")).stop()

    verdict = await check(stack, traffic)
    verdict.require_exactly_once()
    assert verdict.broken == []
    posts = sorted((post.headers["X-Hook-Id"], post.time) for post in traffic.receiver.requests)
    assert min(second - first for (a, first), (b, second) in pairwise(posts) if a == b) >= 12


async def test_a_kill_repeats_the_hanging_post_but_not_those_done_behind_it(lab):
    stack = await lab.stack(partitions=1, delivery_timeout="10m", kafka_session_timeout=SHORT_SESSION)
    dispatcher, groups = await serve_apart(stack, "dispatcher"), await lab.enter(Groups(stack))
    seller, receiver = await stack.seller(), await lab.receiver(hang, 200)
    await seller.add_endpoint(receiver.url)
    slow = await seller.publish()
    await receiver.received(timeout=PATIENCE)
    done = await seller.publish()
    await eventually(lambda: groups.commits("dispatcher"), lambda now: any(each.metadata for each in now.values()))

    await dispatcher.kill()
    await stack.serve("dispatcher")
    await groups.until_idle()
    assert ids(receiver) == [slow["id"], done["id"], slow["id"]]


async def test_a_post_that_outlives_sigterm_leaves_its_row_and_one_chain_of_retries(lab):
    stack = await lab.stack(delivery_timeout="10m")
    dispatcher, groups, gate = await serve_apart(stack, "dispatcher"), await lab.enter(Groups(stack)), Gate(500)
    seller, receiver = await stack.seller(), await lab.receiver(gate, 500, 200)
    await seller.add_endpoint(receiver.url)
    await seller.publish()
    await receiver.received(timeout=PATIENCE)

    dispatcher.send(signal.SIGTERM)
    await groups.until_empty("dispatcher")
    assert dispatcher.running
    gate.open()
    assert await dispatcher.wait() == 0
    [row] = await seller.attempts(timeout=PATIENCE)
    assert row["status_code"] == 500

    await stack.serve("dispatcher")
    await groups.until_idle()
    assert [post.headers["X-Attempt"] for post in receiver.requests] == ["1", "1", "2"]
    assert len(await stack.read("delay.1s")) == 1


async def test_a_post_that_outlives_a_rebalance_is_not_begun_again_if_its_partition_comes_back(lab):
    stack = await lab.stack(partitions=1, delivery_timeout="10m")
    await stack.serve()
    groups, gate = await lab.enter(Groups(stack)), Gate(500)
    seller, receiver = await stack.seller(), await lab.receiver(gate, 200)
    await seller.add_endpoint(receiver.url)
    slow = await seller.publish()
    await receiver.received(timeout=PATIENCE)

    await groups.rebalance("dispatcher")
    later = await seller.publish()
    await receiver.received(2, timeout=PATIENCE)
    gate.open()
    await groups.until_idle()
    assert [(post.json["id"], post.headers["X-Attempt"]) for post in receiver.requests] == [
        (slow["id"], "1"),
        (later["id"], "1"),
        (slow["id"], "2"),
    ]


async def test_events_that_a_killed_fanout_had_read_but_not_sent_are_delivered(lab):
    stack = await lab.stack(kafka_session_timeout=SHORT_SESSION)
    fanout, groups = await serve_apart(stack, "fanout"), await lab.enter(Groups(stack))
    traffic = await Traffic.start(lab, stack, [quick])
    await traffic.burst(3)
    await groups.until_idle()

    # Its facts get through and its deliveries do not: the worst moment to die.
    await groups.refuse_writes("deliveries", True)
    await traffic.burst(3)
    await eventually(lambda: "write to Kafka" in fanout.output(), timeout=PATIENCE)
    await fanout.kill()
    await groups.refuse_writes("deliveries", False)
    await stack.serve("fanout")

    verdict = await check(stack, traffic)
    verdict.require_exactly_once()
    assert (verdict.deliveries, verdict.broken) == (6, [])


async def test_the_repeat_window_survives_restarts_and_transactions_and_leaves_out_what_was_never_sent(lab):
    stack = await lab.stack(partitions=1, kafka_session_timeout=SHORT_SESSION)
    fanout, _ = await asyncio.gather(stack.serve("fanout"), stack.serve("api", "dispatcher"))
    groups, seller, receiver = await lab.enter(Groups(stack)), await stack.seller(), await lab.receiver()
    await seller.add_endpoint(receiver.url)
    sent, aborted = seller.event(), seller.event()
    rejected = seller.event(account="later", postback_url=receiver.url)
    producer = await lab.enter(AIOKafkaProducer(bootstrap_servers=stack.brokers, transactional_id=stack.prefix))

    async def transact(*events, commit=True):
        await producer.begin_transaction()
        for event in events:
            await producer.send(stack.topic("events"), json.dumps(event).encode(), key=b"ch_1")
        await producer.flush()
        await (producer.commit_transaction if commit else producer.abort_transaction)()

    await transact(sent, rejected)
    await transact(aborted, commit=False)
    filler, chance = [seller.event(deliver=False) for _ in range(WINDOW - 2)], random.Random(3)
    for start, end in pairwise([0, *sorted(chance.sample(range(len(filler)), 20)), len(filler)]):
        await transact(*filler[start:end])
    await groups.until_idle("fanout", "dispatcher")
    await stack.seller(id="later")

    await fanout.kill()
    await (await stack.serve("fanout")).stop()
    await stack.serve("fanout")
    await transact(sent, rejected, aborted)
    await groups.until_idle("fanout", "dispatcher")
    assert sorted(ids(receiver)) == sorted([sent["id"], rejected["id"], aborted["id"]])
