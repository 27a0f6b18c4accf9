"""Who starts, who waits and who is parked, on a simulated clock."""

from bisect import bisect_left

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.dispatcher.limits import MANY_QUEUED, MAX_PARKING, SHORT_QUEUE, SLOTS, Limits, Priority
from reenvio.model.limits import REPLAYS_AT_ONCE
from tests.unit.limits_simulation import TIMEOUT, Server, Simulation, Work


def longest_wait(batch):
    return max(work.wait for work in batch)


@pytest.mark.parametrize("backlog_over", [0, 20])
def test_300_hanging_destinations_with_a_backlog_delay_no_healthy_one(backlog_over):
    world, recovery = Simulation(), 70
    hanging = [Server(b"hanging %d" % n, hangs_until=recovery) for n in range(300)]
    for server in hanging:
        world.send(server, at=1, times=167, every=backlog_over / 167)
    known = world.send(Server(b"known"), times=7000, every=0.01)
    newcomer = world.send(Server(b"newcomer"), at=10, times=100, every=0.01)
    world.run()

    assert longest_wait(known) < 0.01
    assert longest_wait(newcomer) < 0.1  # one at a time until its first answer
    assert world.most_in_flight <= SLOTS + 300 + 2
    assert world.most_queued <= MANY_QUEUED + 300 * SHORT_QUEUE
    starts = sorted(work.starts[0] for server in hanging for work in server.work if work.starts[0] < recovery)
    assert max(bisect_left(starts, start + 1) - n for n, start in enumerate(starts)) <= 300 + 600
    assert max(world.parkings) <= MAX_PARKING + 1e-6
    assert all(len(work.starts) == 1 for server in hanging for work in server.work)
    assert world.now < recovery + TIMEOUT + MAX_PARKING


@pytest.mark.parametrize(("burst_at", "burst", "every"), [(1, 40, 0), (0.4, 100, 0), (0, 100, 0.03)])
def test_destinations_that_hang_after_answering_well_delay_no_healthy_one(burst_at, burst, every):
    world = Simulation()
    for n in range(300):
        server = Server(b"hanging %d" % n, hangs_from=0.5, hangs_until=40)
        world.send(server)
        world.send(server, at=burst_at, times=burst, every=every)
    steady = world.send(Server(b"steady"), times=3000, every=0.01)
    sudden = world.send(Server(b"sudden"), at=5, times=100)
    world.run()
    assert longest_wait(steady) < 0.2
    assert longest_wait(sudden) < 1


@pytest.mark.parametrize("stall", [3, 40, 1000])
def test_a_backlog_waits_in_proportion_to_the_stall_and_is_parked_only_a_few_times(stall):
    world, server = Simulation(), Server(b"blinking", hangs_from=1, hangs_until=1 + stall)
    batch = world.send(server, times=1000, every=0.01)
    world.run()
    assert longest_wait(batch) < min(3 * (stall + TIMEOUT), stall + TIMEOUT + MAX_PARKING)
    assert len(world.parkings) < 8 * len(batch)


@pytest.mark.parametrize("rate", [0.5, 10, 200])
def test_a_rate_limit_is_kept_and_used_in_full(rate):
    world, server = Simulation(), Server(b"paced", rate_limit=rate)
    world.send(server, times=int(60 * rate))
    world.run()

    starts = sorted(work.starts[0] for work in server.work)
    busiest_ten_seconds = max(bisect_left(starts, start + 10) - n for n, start in enumerate(starts))
    assert busiest_ten_seconds <= 10 * rate + 1
    assert starts[-1] < 60 * 1.1


@pytest.mark.parametrize(("cap", "latency"), [(1, 0.2), (4, 0.5), (256, 0.9), (8, 3)])
def test_a_cap_is_kept_and_mostly_used(cap, latency):
    world, server = Simulation(), Server(b"capped", cap=cap, latency=latency)
    world.send(server, times=int(60 * cap / latency))
    world.run()
    assert server.most_at_once == cap
    assert world.now < 60 * 1.5


def test_a_replay_holds_up_neither_fresh_events_nor_pings():
    world, server = Simulation(), Server(b"replayed", cap=20, latency=0.2)
    world.send(server, times=3000, priority=Priority.REPLAY)
    fresh = world.send(server, at=1, times=300, every=0.1)
    pings = world.send(server, at=1, times=30, every=1, priority=Priority.URGENT)
    world.run()
    assert server.most_replays == REPLAYS_AT_ONCE
    assert longest_wait(fresh) < 0.01
    assert longest_wait(pings) == 0


def test_a_ping_starts_at_once_at_a_destination_that_is_full():
    world, server = Simulation(), Server(b"full", cap=2, hangs_until=20)
    world.send(server, times=50)
    [ping] = world.send(server, at=5, priority=Priority.URGENT)
    world.run()
    assert ping.wait == 0


def test_fresh_events_flow_again_as_soon_as_a_destination_recovers():
    world, server = Simulation(), Server(b"recovering", cap=8, hangs_until=45)
    world.send(server, times=2000)
    later = world.send(server, at=45 + TIMEOUT + 10, times=200, every=0.02)
    world.run()
    assert longest_wait(later) < 1


def test_large_bodies_take_more_slots():
    world = Simulation(slots=100)
    world.send(Server(b"large", latency=0.5), times=200, weight=10)
    world.run()
    assert 50 <= world.most_in_flight <= 100


def test_what_is_dropped_at_a_rebalance_never_starts_and_frees_its_slots():
    limits, server = Limits(timeout=TIMEOUT), Server(b"any")
    first, *others = (Work(server, 0, Priority.FRESH, 1) for _ in range(10))
    limits.offer(first, 0, cap=2, rate_limit=None)
    assert limits.decide(0) == ([first], [])
    for work in others:
        limits.offer(work, 0, cap=2, rate_limit=None)

    limits.drop_queued(0)
    limits.finish(first, 0.1, latency=0.1)
    assert limits.decide(0.1) == ([], [])
    assert (limits.queued, limits.in_flight) == (0, 0)


_servers = st.fixed_dictionaries(
    {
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
        "priority": st.sampled_from(Priority),
        "weight": st.sampled_from([1, 4]),
    }
)


@given(st.lists(st.tuples(_servers, st.lists(_bursts, max_size=3)), max_size=4), st.sampled_from([4, 20, SLOTS]))
def test_all_work_starts_exactly_once_whatever_the_mix(plans, slots):
    world, everything = Simulation(slots=slots), []
    for number, (traits, bursts) in enumerate(plans):
        server = Server(b"%d" % number, **traits)
        for burst in bursts:
            everything += world.send(server, **burst)
    world.run()
    assert all(len(work.starts) == 1 for work in everything)
    assert (world.limits.queued, world.limits.in_flight) == (0, 0)
