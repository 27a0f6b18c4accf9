"""The window of recent events, and what a commit tells the next owner about it."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from reenvio.fanout.deduplication import MAX_SPAN, WINDOW, RecentEvents, Seen
from reenvio.kafka.offsets import Checkpoint
from reenvio.model.events import InputEvent


def event(id_, account="loja", mode="live", type="charge.paid", charge_code=None, order_code=None, **content):
    return replace(InputEvent(account, mode, str(id_), type, 0, b"{}", None, charge_code, order_code), **content)


def is_new(recent, event):
    return recent.note(event) is Seen.NEVER


def marks_after(offsets, routed, *, batch):
    recent = RecentEvents(0)
    for start in range(0, len(offsets), batch):
        read = offsets[start : start + batch]
        recent.advance(read, [offset for offset in read if offset in routed], read[-1] + 1)
    assert recent.checkpoint.offset == offsets[-1] + 1
    return set(Checkpoint.read(recent.checkpoint.offset, recent.checkpoint.metadata()).marked())


_CODES = st.sampled_from([None, "a", "a a"])


@given(st.lists(st.tuples(st.integers(0, 1), *map(st.sampled_from, ["ab", ["live", "test"], "ab"]), _CODES, _CODES)))
def test_an_event_is_new_once_for_each_id_account_mode_type_charge_and_order(names):
    recent = RecentEvents(0)
    assert [is_new(recent, event(*name)) for name in names] == [name not in names[:n] for n, name in enumerate(names)]


@pytest.mark.parametrize("before", [0, WINDOW - 1, WINDOW])
def test_an_event_is_remembered_for_the_whole_window_but_not_for_ever(before):
    recent = RecentEvents(0)
    for id_ in (*range(before), "kept", *range(-WINDOW, 0)):
        assert is_new(recent, event(id_))
    assert not is_new(recent, event("kept"))
    for id_ in range(2 * WINDOW, 4 * WINDOW):
        is_new(recent, event(id_))
    assert is_new(recent, event("kept"))


@given(st.dictionaries(st.integers(0, 300), st.booleans(), min_size=1), st.integers(1, 10))
def test_routed_records_are_marked_and_rejected_ones_never(was_routed, batch):
    routed = {offset for offset in was_routed if was_routed[offset]}
    assert marks_after(sorted(was_routed), routed, batch=batch) & set(was_routed) == routed


@pytest.mark.parametrize(
    ("gaps", "rejected"), [(0, 0), (0, 0.5), (0.5, 0), (0.5, 0.05)], ids=["plain", "rejects", "transactions", "both"]
)
def test_the_whole_window_fits_a_commit(gaps, rejected):
    chance = random.Random(2)
    offsets = [offset for offset in range(4 * WINDOW) if chance.random() >= gaps]
    routed = {offset for offset in offsets if chance.random() >= rejected}
    assert marks_after(offsets, routed, batch=2000) & set(offsets) == routed & set(offsets[-WINDOW:])


def test_a_vast_gap_in_the_offsets_ends_the_window():
    marks = marks_after([0, 1, 10**12], {0, 1, 10**12}, batch=2)
    assert marks == set(range(10**12 + 1 - MAX_SPAN, 10**12 + 1))


def test_a_repeat_is_compared_with_the_first_by_its_data_and_where_it_is_to_go():
    recent = RecentEvents(0)
    others = [{"data": b'{"a":1}'}, {"data": b'{"a":1}'}, {"postback_url": "https://loja.test"}, {"deliver": False}]
    seen = [recent.note(event(1, **fields)) for fields in [{}, *others, {"created_at": 5}]]
    assert seen == [Seen.NEVER, *[Seen.DIFFERENT] * 4, Seen.THE_SAME]


def test_an_older_release_sent_only_the_first_record_with_each_id():
    recent = RecentEvents(0, upgraded_at=3)
    records = [event(1), event(1, type="charge.refunded"), event(2), event(3)]
    assert [recent.was_sent_before_upgrade(each, at) for at, each in enumerate(records)] == [True, False, True, False]


def test_a_window_does_not_match_its_checkpoint_while_a_batch_is_half_done():
    """Or a fan-out that was interrupted would take the batch's unwritten events for repeats."""
    recent = RecentEvents(0)
    start = recent.checkpoint
    assert recent.is_at(start)
    recent.note(event(1))
    assert not recent.is_at(start)
    recent.advance([0], [0], 1)
    assert (recent.is_at(start), recent.is_at(recent.checkpoint)) == (False, True)
