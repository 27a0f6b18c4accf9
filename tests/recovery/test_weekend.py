"""The scenario of weekend.py, small and without its demands on speed."""

from tests.recovery.weekend import weekend


async def test_one_replay_recovers_a_weekend_and_a_backlog_keeps_to_its_rate(new_stack):
    # The replay could go much faster than its limit, and the backlog is more than the dispatcher queues at its own.
    counts, _ = await weekend(await new_stack(delivery_timeout="60s"), missed=900, rate_limit=200, backlog=140)

    assert [finding for finding in counts if not finding.met] == []
