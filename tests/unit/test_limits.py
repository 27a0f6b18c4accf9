"""Whose POST starts, and who waits, on a simulated clock."""

from bisect import bisect_left

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from reenvio.dispatcher import limits
from reenvio.dispatcher.destination_state import MAX_BACK_OFF
from reenvio.dispatcher.effects import LARGEST_DELAYED
from reenvio.dispatcher.limits import LONG_TURN, QUEUE_SLOTS, SLOTS
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.state import Owned
from reenvio.model.limits import REPLAYS_AT_ONCE
from reenvio.model.records import Kind
from reenvio.model.times import DAY, HOUR
from tests.unit.limits_simulation import TIMEOUT, Simulation, Work


def longest_wait(batch):
    return max(work.wait for work in batch)


@pytest.mark.parametrize(
    ("accounts", "names", "times", "weight"),
    [
        pytest.param(1, [f"we_{n}" for n in range(100)], 60, 1, id="one seller's endpoints"),
        pytest.param(10, [f"we_{n}" for n in range(100)], 8, 1, id="ten sellers' endpoints"),
        pytest.param(1, [f"{n}.test" for n in range(8200)], 1, 1, id="postback hosts"),
        pytest.param(1, [f"{n}.test" for n in range(520)], 1, 32, id="postback hosts with large bodies"),
    ],
)
def test_hanging_destinations_delay_no_other_seller(accounts, names, times, weight):
    world = Simulation()
    for number in range(accounts):
        for name in names:
            server = world.server(f"{number}{name}", account=f"hanging {number}", hangs_until=20)
            world.send(server, at=1, times=times, weight=weight)
    steady = world.send(world.server("steady"), times=300, every=0.1)
    sudden = world.send(world.server("sudden", account="newcomer"), at=10, times=50)
    world.run()

    assert longest_wait(steady) == 0
    assert longest_wait(sudden) < 0.1
    assert SLOTS / 4 <= world.most_in_flight <= SLOTS
    assert world.most_queued <= QUEUE_SLOTS


@pytest.mark.parametrize(("burst_at", "burst", "every"), [(1, 40, 0), (0.4, 100, 0), (0, 100, 0.03)])
def test_endpoints_that_hang_after_answering_well_delay_no_healthy_one_of_the_same_seller(burst_at, burst, every):
    world = Simulation()
    for n in range(100):
        server = world.server(f"hanging_{n}", hangs_from=0.5, hangs_until=10)
        world.send(server)
        world.send(server, at=burst_at, times=burst, every=every)
    steady = world.send(world.server("steady"), times=300, every=0.1)
    world.run()
    assert longest_wait(steady) < 0.2


def test_accounts_take_turns_however_many_destinations_each_has():
    world = Simulation()
    for n in range(50):
        world.send(world.server(f"we_{n}", latency=1), times=200)
    alone = world.server("alone", account="small", latency=1)
    batch = world.send(alone, at=0.5, times=256)
    world.run()
    assert (alone.most_at_once, longest_wait(batch)) == (256, 0)


@pytest.mark.parametrize(("is_within_share", "turn"), [(False, 1), (True, LONG_TURN)])
def test_work_within_its_share_gets_long_turns_among_busy_accounts(is_within_share, turn):
    world = Simulation()
    servers = [world.server("steady", account="steady"), *(world.server(f"we_{n}", account=str(n)) for n in range(200))]
    for server in servers:
        jobs = [world.job(Work(server, 0)) for _ in range(100 if server.account == "steady" else 4)]
        for job in jobs:
            job.is_within_share = is_within_share and server.account == "steady"
        world.core.submit(jobs, 0)
    accounts = [world.limits.next(0).destination.account for _ in range(2 * (200 + turn))]
    world.core.backlog.close()
    assert accounts == 2 * [*["steady"] * turn, *map(str, range(200))]


@pytest.mark.parametrize("rate", [0.5, 10, 50])
def test_a_rate_limit_is_kept_and_used_in_full(rate):
    world = Simulation()
    batch = world.send(world.server("paced", rate_limit=rate), times=int(60 * rate))
    world.run()

    starts = [work.starts[0] for work in batch]
    assert starts == sorted(starts)
    assert max(bisect_left(starts, start + 10) - n for n, start in enumerate(starts)) <= 10 * rate + 1
    assert starts[-1] < 60.1


@pytest.mark.parametrize(("cap", "latency"), [(1, 0.2), (4, 0.5), (256, 0.9), (8, 3)])
def test_a_cap_is_kept_and_used_in_full(cap, latency):
    world = Simulation()
    server = world.server("capped", cap=cap, latency=latency)
    world.send(server, times=20 * cap)
    world.run()
    assert server.most_at_once == cap
    assert world.now == pytest.approx(20 * latency)


@pytest.mark.parametrize(("asked", "wait"), [("7", 7), ("3600", MAX_BACK_OFF)])
def test_retry_after_holds_the_destination_s_other_work_and_then_one_post_goes_first(asked, wait):
    world, busy = Simulation(), Outcome("http_error", status_code=429, retry_after=asked)
    server = world.server("busy", latency=1, answers=[busy, busy])
    world.send(server)
    others = world.send(server, at=2, times=20)
    [ping] = world.send(server, at=1 + wait + 2, kind=Kind.PING)
    world.run()
    first, second = 1 + wait, 1 + wait + 1 + wait
    assert [work.starts[0] for work in others] == pytest.approx([first, second, *[second + 1] * 18], abs=0.01)
    assert ping.wait == 0


def test_a_replay_holds_up_neither_fresh_events_nor_pings():
    world = Simulation()
    server = world.server("replayed", cap=20, latency=0.2)
    world.send(server, times=3000, kind=Kind.REPLAY)
    fresh = world.send(server, at=1, times=300, every=0.1)
    pings = world.send(server, at=1, times=30, every=1, kind=Kind.PING)
    world.run()
    assert server.most_replays == REPLAYS_AT_ONCE
    assert longest_wait(fresh + pings) == 0


def test_retries_and_replays_never_starve_behind_older_first_attempts():
    world = Simulation()
    server = world.server("slow", cap=2, latency=0.1)
    fresh = world.send(server, times=3000, every=0.01)
    retries, replays = (world.send(server, at=5, times=200, kind=kind) for kind in (Kind.RETRY, Kind.REPLAY))
    world.run()
    started = [sum(5 <= work.starts[0] < 15 for work in batch) for batch in (fresh, retries, replays)]
    assert started == pytest.approx([160, 20, 20], abs=5)


def test_a_ping_starts_at_once_at_a_destination_that_is_full():
    world = Simulation()
    server = world.server("full", cap=2, hangs_until=20)
    world.send(server, times=50)
    [ping] = world.send(server, at=5, kind=Kind.PING)
    world.run()
    assert ping.wait == 0


def test_a_backlog_goes_as_soon_as_its_destination_answers_again():
    world = Simulation()
    server = world.server("recovering", cap=8, hangs_until=20)
    batch = world.send(server, times=808)
    world.run()
    assert longest_wait(batch) == pytest.approx(TIMEOUT + 99 * server.latency)


def test_large_bodies_take_more_slots():
    world = Simulation()
    server = world.server("large", latency=0.5)
    world.send(server, times=300, weight=32)
    world.run()
    assert server.most_at_once == pytest.approx(SLOTS / 2 / 32, abs=1)


_servers = st.fixed_dictionaries(
    {
        "account": st.sampled_from(["a", "b"]),
        "latency": st.sampled_from([0.001, 0.3, 5]),
        "hangs_until": st.sampled_from([0, 10, 100]),
        "cap": st.sampled_from([1, 3, 256]),
        "rate_limit": st.sampled_from([None, 0.5, 50]),
    }
)
_bursts = st.fixed_dictionaries(
    {
        "at": st.integers(0, 60),
        "times": st.integers(1, 30),
        "every": st.sampled_from([0, 0.1]),
        "kind": st.sampled_from(Kind),
        "weight": st.sampled_from([1, 32]),
    }
)


@given(st.lists(st.tuples(_servers, st.lists(_bursts, max_size=3)), max_size=4))
def test_all_work_starts_exactly_once_whatever_the_mix(plans):
    world, everything = Simulation(), []
    for number, (traits, bursts) in enumerate(plans):
        server = world.server(str(number), **traits)
        for burst in bursts:
            everything += world.send(server, **burst)
    world.run()
    assert all(len(work.starts) == len({fact.number for fact in work.facts}) > 0 for work in everything)
    assert (world.limits.queued, world.limits.in_flight) == (0, 0)


@pytest.mark.parametrize(("retention", "topic"), [(DAY, "backlog"), (HOUR, "delay.2h")])
def test_a_large_retry_waits_in_the_backlog_unless_it_would_expire_there(retention, topic):
    world = Simulation(retention=retention)
    server = world.server("failing", answers=[Outcome("http_error", status_code=500)])
    [owner] = world.accounts.values()
    world.accounts[owner.id] = replace(owner, endpoints=(replace(owner.endpoints[0], retry_schedule=("2h",)),))
    world.core.submit([world.job(Work(server, 0), weight=10)], 0)
    [job] = world.core.admit(0)
    world.core.finish([(job, server.answers[0])], 0)
    world.core.advance(job, Owned())
    world.write()
    world.core.backlog.close()
    assert [each.topic for each in world.written if len(each.value) > LARGEST_DELAYED] == [f"simulated.{topic}"]


def test_among_many_accounts_an_idle_destination_is_forgotten_unless_its_limit_still_delays_it(monkeypatch):
    monkeypatch.setattr(limits, "MANY_ACCOUNTS", 10)
    world, remembered = Simulation(), []
    slow = world.server("slow", account="limited", rate_limit=0.1)
    first, second = world.send(slow, times=2, every=5)
    for number in range(50):
        world.send(world.server(f"we_{number}", account=f"loja_{number}"))
    world.plan(4, lambda: remembered.extend(world.limits._shares))
    world.run()
    assert len(remembered) == 10
    assert second.starts[0] - first.starts[0] == pytest.approx(10, abs=0.01)
