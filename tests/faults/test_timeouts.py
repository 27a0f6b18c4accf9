"""Endpoints that hang for longer than the delivery timeout, and then recover."""

from tests.faults.checker import check
from tests.faults.traffic import Traffic
from tests.support.receiver import Gate
from tests.support.waiting import PATIENCE


async def test_a_backlog_behind_timeouts_arrives_and_waiting_spends_no_attempt(lab):
    stack = await lab.stack(delivery_timeout="3s")
    await stack.serve()
    gate = Gate()
    traffic = await Traffic.start(lab, stack, [gate] * 3, max_concurrency=2, max_attempts=20)
    await traffic.burst(6)
    timed_out = await traffic.seller.attempts(6, timeout=PATIENCE)
    gate.open()

    verdict = await check(stack, traffic)
    verdict.require_exactly_once()
    assert {row["error"] for row in timed_out} == {"timeout"}
    assert (verdict.deliveries, verdict.broken) == (18, [])
