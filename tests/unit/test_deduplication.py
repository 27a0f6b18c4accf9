"""The window of recent events."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from reenvio.fanout.deduplication import MAX_REMEMBERED, WINDOW, RecentEvents, Seen
from reenvio.model.events import InputEvent


def event(id_, account="loja", mode="live", type="charge.paid", charge_code=None, order_code=None, **content):
    return replace(InputEvent(account, mode, str(id_), type, 0, b"{}", None, charge_code, order_code), **content)


def is_new(recent, event, offset=0):
    return recent.note(event, offset) is Seen.NEVER


_CODES = st.sampled_from([None, "a", "a a"])


@given(st.lists(st.tuples(st.integers(0, 1), *map(st.sampled_from, ["ab", ["live", "test"], "ab"]), _CODES, _CODES)))
def test_an_event_is_new_once_for_each_id_account_mode_type_charge_and_order(names):
    recent = RecentEvents()
    assert [is_new(recent, event(*name)) for name in names] == [name not in names[:n] for n, name in enumerate(names)]


def route(recent, ids, first, *, deferred_from=None):
    """Note these events as the records from the offset `first` on, and return the next offset."""
    for offset, id_ in enumerate(ids, first):
        assert is_new(recent, event(id_), offset)
        recent.advance(1, offset + 1)
        recent.forget_before(offset + 1 if deferred_from is None else deferred_from)
    return offset + 1


@pytest.mark.parametrize("before", [0, WINDOW - 1, WINDOW])
def test_an_event_is_remembered_for_the_whole_window_but_not_for_ever(before):
    recent = RecentEvents()
    offset = route(recent, (*range(before), "kept", *range(1 - WINDOW, 0)), 0)
    assert not is_new(recent, event("kept"), offset)
    offset = route(recent, range(2 * WINDOW, 4 * WINDOW), offset + 1)
    assert is_new(recent, event("kept"), offset)


def test_a_deferred_record_is_compared_with_those_before_it_however_many_were_routed_meanwhile():
    recent = RecentEvents()
    deferred = route(recent, (*range(WINDOW - 1), "kept"), 0)
    offset = route(recent, range(WINDOW, MAX_REMEMBERED), deferred + 1, deferred_from=deferred)
    assert not recent.is_full
    assert not is_new(recent, event("kept"), deferred)
    assert recent.is_full
    recent.forget_before(offset)
    assert not recent.is_full


def test_a_repeat_is_compared_with_the_first_by_its_data_and_where_it_is_to_go():
    recent = RecentEvents()
    others = [{"data": b'{"a":1}'}, {"data": b'{"a":1}'}, {"postback_url": "https://loja.test"}, {"deliver": False}]
    seen = [recent.note(event(1, **fields), 0) for fields in [{}, *others, {"created_at": 5}]]
    assert seen == [Seen.NEVER, *[Seen.DIFFERENT] * 4, Seen.THE_SAME]


def test_an_older_release_sent_only_the_first_record_with_each_id():
    recent = RecentEvents(upgraded_at=3)
    records = [event(1), event(1, type="charge.refunded"), event(2), event(3)]
    assert [recent.was_sent_before_upgrade(each, at) for at, each in enumerate(records)] == [True, False, True, False]
