"""The scenario of weekend.py, small and without its demands on speed."""

from tests.recovery.weekend import weekend


async def test_one_replay_recovers_a_weekend_and_a_backlog_keeps_to_its_rate(new_stack):
    # 120 is more than the dispatcher queues at that rate, so some are parked.
    findings = await weekend(await new_stack(delivery_timeout="30s"), missed=900, backlog=120)

    assert [finding for finding in findings if not (finding.met or finding.timed)] == []
