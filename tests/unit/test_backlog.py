"""Held work: what it costs, when it goes, and in which order. test_state_simulation.py adds crashes."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.dispatcher.backlog import keys
from reenvio.dispatcher.backlog.copy import LocalCopy
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.backlog.held import MAX_HOSTS
from reenvio.dispatcher.destination import Priority
from reenvio.dispatcher.destination_state import MAX_FOLLOWERS
from reenvio.dispatcher.outcome import Outcome
from reenvio.model.encoding import encode
from reenvio.model.records import BacklogSize, Chain, Kind
from reenvio.model.times import HOUR, MINUTE
from reenvio.model.types import CONTROL
from reenvio.model.urls import Url
from tests.support.values import NOON, attempt, delivery, endpoint
from tests.unit.dispatcher_core import TOPICS
from tests.unit.limits_simulation import Simulation

REFUSED = Outcome("http_error", status_code=500)


def written(world):
    """The records that the run wrote, by topic and by whether each is a tombstone."""
    return Counter((record.topic, record.value is None) for record in world.written)


def test_successes_that_wait_for_nothing_write_only_their_facts():
    world = Simulation()
    world.send(world.server("plain"), times=500)
    world.send(world.server("ordered", ordered=True), times=500, every=0.1, charge_code="ch_1")
    world.run()
    assert written(world) == {(TOPICS.history, False): 1000}


@pytest.mark.parametrize(
    ("held_by", "lifted"), [({"paused": True}, {"paused": False}), ({"rate_limit": 0.01}, {"rate_limit": None})]
)
def test_held_work_is_written_once_and_goes_oldest_first_as_soon_as_it_may(held_by, lifted):
    world = Simulation()
    server = world.server("held", cap=1, latency=0.01, **held_by)
    world.send(server, kind=Kind.PING)
    batch = world.send(server, at=1, times=300, every=0.1)
    world.change(server, at=90, **lifted)
    world.run()

    assert [work.starts for work in batch] == [[pytest.approx(90 + n * 0.01, abs=0.001)] for n in range(300)]
    assert written(world) == {(TOPICS.history, False): 301, (TOPICS.backlog, False): 300, (TOPICS.backlog, True): 300}


def test_a_pause_holds_retries_and_replays_but_no_attempt_by_hand():
    world = Simulation()
    server = world.server("paused", paused=True)
    waits = {kind: world.send(server, kind=kind) for kind in Kind}
    world.change(server, at=10, paused=False)
    world.run()
    assert {kind for kind, [work] in waits.items() if work.wait < 10} == {Kind.MANUAL, Kind.PING}


def test_disabling_a_paused_endpoint_keeps_its_work_held():
    world = Simulation()
    server = world.server("paused", paused=True)
    [work] = world.send(server)
    world.change(server, at=5, enabled=False)
    world.change(server, at=10, enabled=True, paused=False)
    world.run()
    assert [fact.status for fact in work.facts] == ["success"]


def test_held_work_expires_shortly_before_its_event_does_and_is_not_sent():
    world = Simulation(retention=20 * MINUTE)
    server = world.server("paused", paused=True)
    [old], [young] = world.send(server), world.send(server, at=120)
    world.change(server, at=16 * 60, paused=False)
    world.run()
    [fact] = old.facts
    assert (old.starts, fact.status, fact.error) == ([], "dead", "expired")
    assert fact.started_at == pytest.approx(NOON + 15 * MINUTE, abs=1000)
    assert len(young.starts) == 1


@pytest.mark.parametrize(("failures", "ends_at"), [(0, 0.05), (2, 11.15), (6, 41.3)], ids=["none", "retried", "dead"])
def test_a_charge_s_next_event_waits_until_the_one_before_has_ended_and_no_other_does(failures, ends_at):
    world = Simulation()
    server = world.server("ordered", ordered=True, answers=[REFUSED] * failures)
    first, second, third = world.send(server, times=3, charge_code="ch_1")
    others = world.send(server, at=50, charge_code="ch_2") + world.send(server, at=50, times=2)
    world.run()
    assert first.starts[-1] + 0.05 <= second.starts[0] <= first.starts[-1] + 0.55
    assert second.starts[0] == pytest.approx(ends_at, abs=0.5 * (failures + 1))
    assert third.starts[0] == pytest.approx(second.starts[0] + 0.05)
    assert [work.wait for work in others] == [0, 0, 0]


@pytest.mark.parametrize(
    ("events", "latency", "held"),
    [(1 + MAX_FOLLOWERS, 0.05, 0), (3 + MAX_FOLLOWERS, 0.05, 2), (3, 5, 2)],
    ids=["few and quick", "too many", "too slow"],
)
def test_a_charge_s_next_events_wait_in_memory_if_they_are_few_and_it_is_brief(events, latency, held):
    world = Simulation()
    server = world.server("ordered", ordered=True, latency=latency)
    charges = [world.send(server, times=events, charge_code=f"ch_{number}") for number in range(10)]
    world.run()
    for batch in charges:
        assert [work.starts for work in batch] == [[pytest.approx(n * latency)] for n in range(events)]
    assert written(world)[TOPICS.backlog, False] == 10 * held
    assert world.limits.queued == 0


@pytest.mark.parametrize("turns", [[(2, 0), (1, 0)], [(2**44, 9), (2**45, 8)]], ids=["by offset", "by time"])
def test_events_that_arrive_out_of_order_during_their_charge_s_post_are_sorted(turns):
    world = Simulation()
    server = world.server("ordered", ordered=True)
    _, later, earlier = (world.send(server, charge_code="ch_1", turn=each)[0] for each in [(0, 0), *turns])
    world.run()
    assert earlier.starts < later.starts


def test_a_charge_that_is_waiting_for_a_retry_delays_no_other_charge():
    world = Simulation()
    server = world.server("ordered", ordered=True, cap=1, answers=[REFUSED])
    world.send(server, times=100, charge_code="ch_1")
    others = world.send(server, at=0.5, charge_code="ch_10") + world.send(server, at=0.7)
    world.run()
    assert [work.wait for work in others] == [0, 0]


def test_followers_go_at_once_when_their_endpoint_stops_being_ordered():
    world = Simulation()
    server = world.server("ordered", ordered=True, answers=[REFUSED] * 2)
    first, *followers = world.send(server, times=5, charge_code="ch_1")
    world.change(server, at=5, ordered=False)
    world.run()
    assert [work.starts for work in followers] == [[5]] * 4
    assert first.starts[-1] > 11


charges = st.text(min_size=1, max_size=4).filter(lambda code: not CONTROL.search(code))


@given(st.lists(st.tuples(charges, st.integers(0, 2**62)), unique=True))
def test_the_keys_of_a_charge_are_adjacent_and_in_the_order_of_publication(events):
    by_key = {keys.attempt_key("we_1", attempt(charge_code=code, sequence=at)): (code, at) for code, at in events}
    assert [by_key[key] for key in sorted(by_key)] == sorted(events, key=lambda each: (each[0].encode(), each[1]))


def restored(*records):
    copy = LocalCopy(0, Disk(), lambda _: None, lambda: None)
    for key, value in records:
        copy.restore(key, value and encode(value), None)
    copy.finish_restoring()
    return copy


def held(name, **fields):
    made = attempt(**fields)
    return keys.attempt_key(name, made), made


def test_a_restored_copy_counts_each_attempt_once_and_none_that_has_a_tombstone():
    one, two, three = (held("we_1", delivery=delivery(endpoint(), id=f"evt_{n}")) for n in range(3))
    assert restored(one, two, one, three, (two[0], None)).held.sizes() == {"loja/live/we_1": BacklogSize(2, NOON)}


def test_a_copy_that_is_held_while_its_attempt_is_in_progress_is_removed_with_it():
    copy = restored(held("we_1"))
    [destination] = copy.held.destinations
    job = copy.held.take(destination, Priority.FRESH)
    copy.restore(job.held_as, job.value, None)
    assert copy.held.counts[destination][Priority.FRESH] == 1
    copy.held.remove(job.held_as)
    assert not copy.held.counts


def test_the_memory_for_one_seller_s_postback_hosts_is_bounded():
    hosts = range(MAX_HOSTS + 100)
    copy = restored(
        *(held(f"loja/live/{n}.test", delivery=delivery(id=f"e{n}"), postback=Url(f"https://{n}.test")) for n in hosts)
    )
    assert len(list(copy.held.destinations)) == MAX_HOSTS + 1
    assert copy.held.sizes() == {"loja/live/postbacks": BacklogSize(len(hosts), NOON)}


@given(st.permutations([Chain("hook_1", NOON + HOUR, number, NOON) for number in (2, 3, 3, 4)]), st.integers(0, 5))
def test_a_chain_only_moves_forward_in_whichever_order_its_records_were_written(chains, ended_at):
    ended = Chain("hook_1", NOON + HOUR)
    chains[ended_at:ended_at] = [ended] * (ended_at < 5)
    copy = restored(*((b"hook_1", chain) for chain in chains))
    assert copy.chains.get("hook_1").next_number == (None if ended in chains else 4)


def test_a_chain_is_forgotten_when_its_time_is_up():
    copy = restored((b"hook_1", Chain("hook_1", NOON)), (b"hook_2", Chain("hook_2", NOON + 1)))
    assert copy.chains.remove_expired(NOON, 10) == ["hook_1"]
    assert [copy.chains.get(code) for code in ("hook_1", "hook_2")] == [None, Chain("hook_2", NOON + 1)]
