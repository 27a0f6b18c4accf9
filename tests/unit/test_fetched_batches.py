"""Whatever a fetch returns, a position moves only past what was handed over or is no committed record."""

import weakref

import pytest
from aiokafka import TopicPartition
from aiokafka.record.legacy_records import LegacyRecordBatchBuilder
from hypothesis import given
from hypothesis import strategies as st

from reenvio.kafka import record_format
from reenvio.kafka.fetched_batches import Damage, FetchedBatches
from tests.support.raw_records import CODECS, Raw, batch_of

PARTITION = TopicPartition("topic", 0)
ABORT, COMMIT = Raw(bytes(6), b"\0\0\0\0"), Raw(bytes(6), b"\0\0\0\1")


def read(content, aborted=(), position=0):
    """The offsets that were handed over, the damage that ended them if any, and the position."""
    fetched = FetchedBatches(PARTITION, content, aborted, position)
    records = list(fetched)
    damage = records.pop() if records and isinstance(records[-1], Damage) else None
    assert all(record.value == b"event" for record in records)
    return [record.offset for record in records], damage, fetched.next_fetch_offset


@st.composite
def compacted_logs(draw):
    """Batches by their end, aborted transactions with their marker's offset, and the offsets of committed records."""
    batches, aborted, committed, open_transactions, offset = {}, [], [], {}, 0
    for producer in [*draw(st.lists(st.sampled_from([None, 1, 2]), max_size=12)), -1, -2]:
        offset += draw(st.integers(0, 2))  # whole batches are gone
        if (producer or 0) < 0 or (producer in open_transactions and draw(st.booleans())):
            first, written = open_transactions.pop(abs(producer), (offset, []))
            marker = draw(st.sampled_from([ABORT, COMMIT]))
            if marker is ABORT:
                aborted.append((abs(producer), first, offset))
            else:
                committed += written
            kept, span = [marker] * draw(st.integers(0, 1)), 1
            batches[offset + span] = batch_of(kept, offset=offset, span=span, producer=abs(producer), is_marker=True)
        else:
            span = draw(st.integers(1, 3))
            kept, codec = [Raw(b"event")] * draw(st.integers(0, span)), draw(st.integers(0, len(CODECS) - 1))
            batches[offset + span] = batch_of(kept, codec, offset=offset, span=span, producer=producer)
            written = open_transactions.setdefault(producer, (offset, []))[1] if producer else committed
            written += range(offset, offset + len(kept))
        offset += span
    return batches, aborted, sorted(committed)


@given(compacted_logs(), st.data())
def test_a_compacted_log_gives_its_committed_records_however_it_is_cut_into_fetches(log, data):
    batches, aborted, committed = log
    start = position = data.draw(st.integers(0, max(batches) - 1))
    found = []
    while position < max(batches):
        left = [batch for end, batch in batches.items() if end > position]
        content = b"".join(left)[: len(left[0]) + data.draw(st.integers(0, 400))]
        offsets, damage, reached = read(content, [each[:2] for each in aborted if each[2] >= position], position)
        assert (damage, reached > position) == (None, True)
        found, position = found + offsets, reached
    assert found == [offset for offset in committed if offset >= start]


@pytest.mark.parametrize("compression", range(len(CODECS)))
def test_no_wrong_bit_in_a_batch_loses_a_record_or_gives_a_wrong_one(compression):
    before, batch, after = (batch_of([Raw(b"event")] * 2, compression, offset=offset) for offset in (0, 2, 4))
    leader_epoch = range(12, 16)  # nothing reads it
    for place, bit in ((place, bit) for place in range(len(batch)) for bit in range(8) if place not in leader_epoch):
        wrong = batch[:place] + bytes([batch[place] ^ 1 << bit]) + batch[place + 1 :]
        offsets, damage, position = read(before + wrong + after)
        assert position in (0, 2)
        assert offsets == list(range(position))
        if damage:
            assert damage.offset == position
        else:  # it looks like a fetch that ends in the middle of the batch
            assert int.from_bytes(wrong[8:12]) > len(batch + after) - 12


def test_taking_stops_at_either_limit_and_moves_the_position_only_past_what_it_returns():
    fetched = FetchedBatches(PARTITION, batch_of([Raw(bytes(1000))] * 6) + batch_of([], offset=6, span=2), (), 0)
    steps = [(fetched.take(*limits)[0], fetched.next_fetch_offset) for limits in ((2, 9000), (9, 2500), (9, 9000))]
    assert [([each.offset for each in records], at) for records, at in steps] == [([0, 1], 2), ([2, 3, 4], 5), ([5], 8)]


def test_batches_that_are_left_half_read_are_freed_at_once():
    fetched = FetchedBatches(PARTITION, batch_of([Raw(b"event")] * 2), (), 0)
    next(fetched)
    left = weakref.ref(fetched)
    del fetched
    assert left() is None


def test_a_part_of_a_batch_moves_nothing():
    assert read(batch_of([Raw(b"event")], offset=7)[:-1], position=7) == ([], None, 7)


def test_a_brokers_error_is_damage_at_the_position():
    offsets, damage, position = read("the broker answers CORRUPT_MESSAGE", position=7)
    assert (offsets, damage.offset, position) == ([], 7, 7)
    assert "CORRUPT_MESSAGE" in damage.unreadable_because


def test_a_whole_batch_that_cannot_be_decompressed_is_handed_over_as_unreadable_records(monkeypatch):
    monkeypatch.delitem(record_format._OPENERS, 1)
    content = batch_of([Raw(b"lost")] * 2, 1) + batch_of([], 1, offset=2, span=3) + batch_of([Raw(b"next")], offset=5)
    found = [
        (each.offset, each.value, bool(each.unreadable_because)) for each in FetchedBatches(PARTITION, content, (), 0)
    ]
    assert found == [(0, None, True), (1, None, True), (5, b"next", False)]


def test_a_batch_that_finds_no_memory_is_read_again(monkeypatch):
    monkeypatch.setitem(record_format._OPENERS, 1, lambda _: bytes(2**62))
    offsets, damage, position = read(batch_of([Raw(b"event")]) + batch_of([Raw(b"event")], 1, offset=1))
    assert (offsets, damage.unreadable_because, position) == ([0], "MemoryError", 1)


@pytest.mark.parametrize("version", [0, 1])
def test_the_formats_before_transactions_are_read_and_checked(version):
    builder = LegacyRecordBatchBuilder(version, 0, 1000)
    for offset in range(3):
        builder.append(offset, timestamp=None, key=None, value=b"event")
    content = bytes(builder.build())
    assert read(content, position=1) == ([1, 2], None, 3)
    offsets, damage, position = read(content[:-1] + b"x")
    assert (offsets, damage.offset, position) == ([0, 1], 2, 2)
