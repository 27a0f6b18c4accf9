"""Deferred records: their order and rules, their expiry, and when their checkpoint outgrows a commit."""

import asyncio
import json
import random

import pytest
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete

from reenvio.fanout.triage import ROUND
from reenvio.kafka.connection import connect
from reenvio.kafka.group import consume
from reenvio.kafka.offsets import Checkpoint
from reenvio.runtime.health import Health
from reenvio.runtime.tasks import background
from tests.faults.neighbourhood import Load
from tests.support.groups import Groups
from tests.support.waiting import PATIENCE, eventually

EVENTS = 3 * ROUND


async def test_checkpoints_that_outgrow_a_commit_reach_the_next_owner_whole(lab):
    stack = await lab.stack()
    kafka, groups = await lab.enter(connect(stack.parsed_settings)), await lab.enter(Groups(stack))
    chance, resumed = random.Random(1), asyncio.Queue()
    large = {
        each: Checkpoint(0, 0, *map(chance.getrandbits, (200_000, 500)))
        for each in kafka.partitions(kafka.topics.events)
    }

    async def work(assignment):
        checkpoints = await assignment.resume()
        assignment.progress = lambda: large
        resumed.put_nowait(checkpoints)

    async def join_and_leave():
        async with background(consume(kafka, "fanout", work, Health())):
            return await asyncio.wait_for(resumed.get(), PATIENCE)

    assert [await join_and_leave(), await join_and_leave()] == [dict.fromkeys(large, Checkpoint(0)), large]
    assert {commit.metadata[:3] for commit in (await groups.commits("fanout")).values()} == {"at:"}


async def unread_burst(lab):
    stack = await lab.stack(partitions=1)
    await stack.serve("api", "dispatcher", "projector")
    kafka, groups = await lab.enter(connect(stack.parsed_settings)), await lab.enter(Groups(stack))
    load = await Load.start(lab, stack, kafka)
    await load.prepare(EVENTS)
    await load.publish()
    return stack, groups, load


@pytest.mark.slow
async def test_deferred_events_keep_their_positions_and_obey_cancellations_and_a_quiet_seller_goes_first(lab):
    stack, groups, load = await unread_burst(lab)
    cancelled = load.event_ids[-20:-10]
    await stack.admin.post(
        "/v1/admin/cancellations", {"account": load.seller.account, "event_ids": cancelled, "reason": "wrong"}
    )
    quiet = await stack.seller()
    await quiet.publish()
    fanout = await stack.serve("fanout")
    await groups.until_idle()

    assert await fanout.metric("reenvio_deferred_records_total") > ROUND
    assert sorted(load.sink.event_ids) == sorted(set(load.event_ids) - set(cancelled))
    facts = [json.loads(each.value) for each in await stack.read("history")]
    accepted = [each for each in facts if each["record"] == "event_accepted/1"]
    assert [each.get("sequence", 0) for each in accepted if each["account"] != quiet.account] == list(range(EVENTS))
    assert [each["account"] for each in accepted].index(quiet.account) < EVENTS - ROUND


@pytest.mark.slow
async def test_the_fanout_halts_if_deferred_records_have_expired(lab):
    stack, groups, _ = await unread_burst(lab)
    partition, last_is_routed = TopicPartition(stack.topic("events"), 0), Checkpoint(0, 0, 1 << (EVENTS - 1))
    await groups.commit("fanout", {partition: (0, last_is_routed.metadata())})
    await groups.admin.delete_records({partition: RecordsToDelete(10)})
    fanout = await stack.serve("fanout", wait=False)
    await eventually(lambda: "is at offset 0 of" in fanout.output(), timeout=PATIENCE)
    assert (await groups.commits("fanout"))[partition].offset == 0
