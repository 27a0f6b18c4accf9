"""A parent's endpoint in the dispatcher: children take turns, and each has its own order, pause and rules."""

import pytest

from reenvio.controls.records import Cancellation, Pause
from reenvio.controls.rules import Rules
from reenvio.dispatcher.backlog import rechecks
from reenvio.dispatcher.outcome import Outcome
from reenvio.model.records import Kind
from reenvio.model.times import HOUR
from tests.support.values import NOON
from tests.unit.limits_simulation import Simulation


def starts(batch):
    return [work.starts[0] for work in batch]


@pytest.mark.parametrize("burster", ["loud", None], ids=["child", "parent"])
@pytest.mark.parametrize("ordered", [False, True], ids=["unordered", "ordered"])
@pytest.mark.parametrize(
    ("limits", "size"),
    [({"cap": 10}, 100), ({"cap": 10}, 4000), ({"rate_limit": 100}, 1000)],
    ids=["in memory", "held", "rate limit"],
)
def test_a_sibling_waits_for_a_few_posts_of_a_burst_and_not_for_all(limits, size, ordered, burster):
    world = Simulation()
    server = world.server("market", children=True, latency=0.05, ordered=ordered, **limits)
    world.send(server, child="quiet", charge_code="ch_first")
    burst = [world.send(server, at=0.1, child=burster, charge_code=f"ch_{number // 2}")[0] for number in range(size)]
    quiet = [world.send(server, at=0.2 + n / 8, child="quiet", charge_code=f"ch_{n}")[0] for n in range(size // 40)]
    world.run()
    assert max(work.wait for work in quiet) < 0.11
    assert max(starts(burst)) > 0.8 * size / limits.get("rate_limit", 200)
    assert all(
        earlier.starts < later.starts or not ordered for earlier, later in zip(burst[::2], burst[1::2], strict=True)
    )


def test_after_a_pause_of_the_endpoint_children_take_turns_and_each_goes_oldest_first():
    world = Simulation()
    server = world.server("market", children=True, cap=1, latency=1, paused=True)
    first = world.send(server, times=5, every=0.1, child="first")
    second = world.send(server, at=1, times=2, every=0.1, child="second")
    world.change(server, at=10, paused=False)
    world.run()
    assert (starts(first), starts(second)) == ([10, 12, 14, 15, 16], [11, 13])


def test_children_that_share_a_charge_code_do_not_wait_for_each_other():
    world = Simulation()
    server = world.server("market", children=True, ordered=True, answers=[Outcome("http_error", status_code=500)])
    failing, behind = world.send(server, times=2, child="first", charge_code="ch_1")
    others = [world.send(server, child=each, charge_code="ch_1")[0] for each in ("second", None)]
    world.run()
    assert starts(others) == [0, 0]
    assert behind.starts[0] > failing.starts[1] > 1


@pytest.mark.parametrize("by", ["pause", "suspension"])
def test_a_child_s_pause_holds_only_its_own_attempts_and_none_by_hand(by):
    rules, suspended = Rules(), set()
    world = Simulation(rules=rules, suspended=suspended)
    server = world.server("market", children=True, rate_limit=100)
    rules.add(Pause("pau_1", NOON, "why", "paused"), 0) if by == "pause" else suspended.add("paused")
    held = world.send(server, times=1200, child="paused")
    kinds = {
        kind: world.send(server, at=1, kind=kind, child="paused") for kind in (Kind.RETRY, Kind.REPLAY, Kind.MANUAL)
    }
    others = [work for child in ("sibling", None) for work in world.send(server, at=2, times=5, child=child)]
    world.plan(10, lambda: (rules.resume("pau_1"), suspended.clear()))
    world.run()
    assert max(work.wait for work in others) < 0.2
    assert {kind for kind, [work] in kinds.items() if work.starts[0] < 10} == {Kind.MANUAL}
    assert starts(held) == sorted(starts(held))
    assert 10 <= min(starts(held)) < max(starts(held)) < 23
    assert sum(record.value is not None for record in world.written if b"paused\x1f" in record.key) == 1202


def test_a_paused_child_s_attempts_expire_like_any_others():
    world = Simulation(suspended={"paused"}, retention=HOUR)
    [work] = world.send(world.server("market", children=True), child="paused")
    world.run()
    assert ([fact.error for fact in work.facts], work.starts) == (["expired"], [])


def test_a_child_s_cancellation_ends_its_held_attempts_and_reads_no_sibling_s(monkeypatch):
    rules, checked = Rules(), []
    rules.add(Cancellation("can_0", NOON, "why", "stranger", since=0), 0)
    world = Simulation(rules=rules)
    server = world.server("market", children=True, paused=True)
    wrong, right = (world.send(server, times=120, child=each) for each in ("wrong", "wrong_not"))
    take = rechecks.Rechecks.take

    def noting(self, is_stopped, limit):
        return take(self, lambda attempt: checked.append(attempt.delivery.child) or is_stopped(attempt), limit)

    world.plan(5, lambda: monkeypatch.setattr(rechecks.Rechecks, "take", noting))
    world.plan(5, lambda: rules.add(Cancellation("can_1", NOON + 5000, "why", "wrong", since=0), 1))
    world.change(server, at=20, paused=False)
    world.run()
    assert {(fact.error, fact.started_at < NOON + 7000) for work in wrong for fact in work.facts} == {
        ("cancelled", True)
    }
    assert {fact.status for work in right for fact in work.facts} == {"success"}
    assert checked == ["wrong"] * 120
