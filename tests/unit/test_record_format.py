"""Reading Kafka's record batches."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from reenvio.kafka import record_format
from reenvio.kafka.record_format import MAX_HEADERS, MAX_RECORD_BYTES, read_batch
from tests.support.raw_records import CODECS, Raw, batch_of

contents = st.none() | st.binary(max_size=200)
headers = st.lists(st.tuples(st.binary(max_size=8), contents), max_size=3)
records = st.lists(st.builds(Raw, contents, contents, headers, st.integers(-(2**61), 2**61)), min_size=1, max_size=4)
compressions = st.sampled_from(range(len(CODECS)))


def read(batch):
    return list(read_batch("topic", 0, batch))


@given(records, compressions)
def test_what_was_written_is_read(written, compression):
    found = read(batch_of(written, compression))
    assert [(each.offset, each.value, each.key, list(each.headers), each.timestamp) for each in found] == [
        (number, value, key, [(name.decode(errors="replace"), content or b"") for name, content in headers], timestamp)
        for number, (value, key, headers, timestamp) in enumerate(written)
    ]


@given(records, compressions, st.integers(0, 200))
def test_a_batch_that_breaks_off_still_gives_each_offset_once(written, compression, kept):
    assert [each.offset for each in read(batch_of(written, compression)[: 61 + kept])] == list(range(len(written)))


@given(records, compressions, st.booleans())
def test_an_ordinary_batch_is_read_at_once_as_it_would_be_in_pieces(written, compression, is_stamped_by_the_broker):
    written = [
        each._replace(headers=[(name.hex().encode(), value) for name, value in each.headers]) for each in written
    ]
    batch = bytearray(batch_of([*written, Raw(b"", timestamp=-1)], compression))
    batch[22] |= 8 * is_stamped_by_the_broker
    at_once = record_format._read_at_once("topic", 0, bytes(batch))
    in_pieces = list(record_format._read_in_pieces("topic", 0, bytes(batch)))
    assert [replace(each, size=0) for each in at_once] == [replace(each, size=0) for each in in_pieces]
    assert [each.size for each in at_once] == pytest.approx([each.size for each in in_pieces], abs=12)


@pytest.mark.parametrize("compression", range(len(CODECS)))
def test_records_that_lie_across_the_limit_of_an_ordinary_batch_are_whole(compression):
    for length in range(2**20 - 40, 2**20, 3):
        values = [b"a" * length, b"second", b"third"]
        assert [each.value for each in read(batch_of([Raw(each) for each in values], compression))] == values


def test_headers_past_the_limit_are_ignored():
    [record] = read(batch_of([Raw(b"event", headers=[(b"name", None)] * (MAX_HEADERS + 1))]))
    assert record.headers == [("name", b"")] * MAX_HEADERS


@pytest.mark.parametrize("compression", [1, 3, 4], ids=["gzip", "lz4", "zstd"])
def test_a_huge_record_is_passed_over_in_little_memory_and_its_neighbours_are_read(compression):
    batch = batch_of([Raw(b"before"), Raw(bytes(10 * MAX_RECORD_BYTES)), Raw(b"after")], compression)
    tracemalloc.start()
    found, (_, peak) = read(batch), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [each.value for each in found] == [b"before", None, b"after"]
    assert "over the limit" in found[1].unreadable_because
    assert peak < MAX_RECORD_BYTES


def test_reading_stops_at_the_limit_of_a_batch(monkeypatch):
    monkeypatch.setattr(record_format, "MAX_BATCH_BYTES", 2_500_000)
    found = read(batch_of([Raw(bytes(1_000_000))] * 4))
    assert [(each.offset, bool(each.unreadable_because)) for each in found] == list(enumerate([0, 0, 1, 1]))
