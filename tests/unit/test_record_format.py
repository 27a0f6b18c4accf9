"""Reading Kafka's record batches."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.kafka import record_format
from reenvio.kafka.record_format import MAX_RECORD_BYTES, read_batch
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
    monkeypatch.setattr(record_format, "MAX_BATCH_BYTES", 250)
    found = read(batch_of([Raw(bytes(100))] * 4))
    assert [(each.offset, bool(each.unreadable_because)) for each in found] == list(enumerate([0, 0, 1, 1]))
