"""Retries that wait in the scheduler's memory, in a delay tier or in the backlog."""

import random
from collections import Counter

import pytest

from reenvio.kafka.connection import connect
from reenvio.kafka.lag import measure_lag
from reenvio.model.tiers import TIERS
from reenvio.model.times import HOUR, SECOND
from reenvio.model.topics import Outgoing
from reenvio.runtime.clock import now
from tests.faults.lab import SHORT_SESSION
from tests.support.groups import Groups
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow


def waiting(stack, tier, number, due):
    """A record that the scheduler takes for an attempt. Its key is its number, and no dispatcher reads it."""
    value = b'{"delivery":{"account":"loja"},"body":"%b"}' % random.Random(number).randbytes(700).hex().encode()
    return Outgoing(stack.topic(f"delay.{tier}"), b"%d" % number, value, [("due", b"%d" % due)])


async def released(stack):
    return [*await stack.read("deliveries"), *await stack.read("bulk")]


async def written_to_tiers(stack):
    return sum([len(await stack.read(f"delay.{tier}")) for tier in TIERS])


async def test_late_retries_go_straight_out_from_behind_many_that_are_not_due(lab):
    stack = await lab.stack(partitions=1)
    kafka = await lab.enter(connect(stack.parsed_settings))
    dues = [*[now() + 12 * HOUR] * 3000, now() - HOUR, now() + 2 * SECOND]
    await kafka.writer.write(waiting(stack, "12h", number, due) for number, due in enumerate(dues))
    await stack.serve("scheduler")

    out = await eventually(lambda: released(stack), lambda records: len(records) >= 2)
    assert [each.key for each in out] == [b"3000", b"3001"]
    assert await written_to_tiers(stack) == len(dues)


async def test_waits_that_are_no_tier_s_survive_a_kill_and_rebalances_and_are_not_called_late(lab):
    stack = await lab.stack(kafka_session_timeout=SHORT_SESSION)
    kafka, groups = await lab.enter(connect(stack.parsed_settings)), await lab.enter(Groups(stack))
    first, began = await stack.serve("scheduler"), now()
    dues = [began + (2 + number % 2 * 12) * SECOND + number // 2 for number in range(3000)]
    await kafka.writer.write(waiting(stack, "1s", number, due) for number, due in enumerate(dues))

    await eventually(lambda: groups.uncommitted("scheduler"), lambda left: len(left) == 1500, timeout=PATIENCE)
    report = await measure_lag(kafka, delivery_timeout=0)
    assert [each.overdue_seconds for each in report.groups if each.role == "scheduler"] == [0]
    await first.kill()
    for _ in range(3):  # one more than there are partitions
        await stack.serve("scheduler")
    await groups.until_idle("scheduler")

    out = await released(stack)
    assert Counter(int(each.key) for each in out) == Counter(range(3000))
    assert all(each.timestamp >= dues[int(each.key)] for each in out)
    assert await written_to_tiers(stack) == len(dues)


async def test_a_large_retry_is_written_once_and_waits_through_a_restart(lab):
    stack = await lab.stack(retry_schedule="4s")
    process, groups = await stack.serve(), await lab.enter(Groups(stack))
    seller, receiver = await stack.seller(), await lab.receiver(500, 200)
    await seller.add_endpoint(receiver.url)
    await seller.publish(data={"object": {"id": "ch_1", "padding": "x" * 200_000}})
    await eventually(groups.held)
    await process.stop()
    await stack.serve()
    await groups.until_idle()

    failed, retried = receiver.requests
    assert retried.body == failed.body
    assert retried.time - failed.time >= 4
    assert await written_to_tiers(stack) == 0
    assert sum(len(each.value or b"") > 200_000 for each in await stack.read("backlog")) == 1
