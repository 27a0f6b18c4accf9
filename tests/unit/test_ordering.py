"""The order of a charge's events that are in several input partitions."""

import msgspec
from hypothesis import example, given
from hypothesis import strategies as st

from reenvio.dispatcher.outcome import Outcome
from reenvio.model.ordering import Turn, first_of, in_order, sequence_of
from reenvio.model.records import Int64
from reenvio.model.types import BY_ID_ALONE
from tests.support.values import NOON
from tests.unit.limits_simulation import Simulation

VARIANT = 7


def turn(partition, offset, at, variant=VARIANT):
    return Turn(sequence_of(variant, partition, offset), NOON + at)


some_turns = st.lists(
    st.builds(turn, st.integers(0, 2), st.integers(0, 20), st.integers(0, 9), st.sampled_from([VARIANT, BY_ID_ALONE])),
    min_size=1,
    max_size=8,
    unique_by=lambda each: each.sequence,
)


def test_offsets_decide_within_a_partition_and_times_between_partitions():
    expected = [turn(0, 900, 5), turn(0, 901, 1), turn(1, 3, 6), turn(0, 902, 7), turn(2, 0, 8)]
    assert list(in_order(reversed(expected))) == expected


def test_what_an_older_release_accepted_is_first_whatever_its_time():
    old = turn(0, 900, 9, BY_ID_ALONE)
    assert (old.sequence, first_of([turn(0, 901, 1), old])) == (900, old)


@given(st.integers(0, 2**32), st.integers(0, 2**44 - 1))
@example(2**18 - 2, 2**44 - 1)
def test_a_sequence_fits_a_record_and_is_never_taken_for_an_older_release_s(partition, offset):
    assert msgspec.convert(sequence_of(VARIANT, partition, offset), Int64) >= 2**44


@given(some_turns)
def test_held_events_are_sent_in_order_in_whichever_order_they_came(turns):
    world = Simulation()
    server = world.server("ordered", ordered=True, paused=True)
    sent = {each: world.send(server, at=n, charge_code="ch_1", turn=each)[0] for n, each in enumerate(turns)}
    world.change(server, at=10, paused=False)
    world.run()
    assert sorted(sent, key=lambda each: sent[each].starts) == list(in_order(turns))


@given(some_turns, st.lists(st.sampled_from([200, 500]), max_size=4), st.sampled_from([0, 0.02, 0.4]))
def test_no_event_is_left_waiting_when_earlier_ones_arrive_meanwhile(turns, statuses, apart):
    world = Simulation()
    answers = [Outcome(None if status == 200 else "http_error", status_code=status) for status in statuses]
    server = world.server("ordered", ordered=True, answers=answers)
    for number, each in enumerate(turns):
        world.send(server, at=number * apart, charge_code="ch_1", turn=each)
    world.run(limit=120)
    assert [work.facts[-1].status for work in server.work] == ["success"] * len(turns)
    assert server.most_at_once == 1


def test_an_arrival_that_puts_another_partition_first_lets_that_one_go():
    world = Simulation()
    server = world.server("ordered", ordered=True, answers=[Outcome("http_error", status_code=500)])
    turns = [turn(0, 5, 1), turn(1, 0, 2), turn(0, 4, 3)]
    retried, other, late = (world.send(server, at=n / 5, charge_code="ch_1", turn=turns[n])[0] for n in range(3))
    world.run(limit=120)
    assert other.starts[0] < late.starts[0] < retried.starts[1]
