"""The faster lists of partitions agree with aiokafka's own."""

from aiokafka.protocol.fetch import FetchRequest_v10, FetchRequest_v11, FetchResponse_v11
from aiokafka.protocol.metadata import MetadataResponse_v5
from hypothesis import given
from hypothesis import strategies as st

from reenvio.kafka.partition_lists import patch_partition_lists

numbers, offsets = st.integers(-1, 2**31 - 1), st.integers(-1, 2**63 - 1)
aborted = st.none() | st.lists(st.tuples(offsets, offsets), max_size=2)
batches = st.none() | st.binary(max_size=3)
answered = st.tuples(numbers, st.sampled_from([0, 0, -1, 6]), offsets, offsets, offsets, aborted, numbers, batches)


def topics(partition):
    return st.lists(st.tuples(st.sampled_from(["a", "topic"]), st.lists(partition, max_size=4)), max_size=3)


@given(topics(st.tuples(numbers, numbers, offsets, offsets, numbers)))
def test_a_request_is_that_of_the_version_before_with_a_rack(wanted):
    patch_partition_lists()
    fields = -1, 500, 1, 2**20, 1, 0, -1, wanted, []
    assert FetchRequest_v11(*fields, "").encode() == FetchRequest_v10(*fields).encode() + bytes(2)


@given(topics(st.tuples(st.integers(-1, 99), numbers, numbers, *[st.lists(numbers, max_size=3)] * 3)))
def test_metadata_is_read_as_it_was_written(described):
    patch_partition_lists()
    metadata = MetadataResponse_v5(0, [], "cluster", 1, [(0, topic, False, each) for topic, each in described])
    assert MetadataResponse_v5.decode(metadata.encode()) == metadata


@given(topics(answered))
def test_an_answer_keeps_each_partition_that_has_news(given_topics):
    patch_partition_lists()
    assert FetchResponse_v11.decode(FetchResponse_v11(0, 0, 0, given_topics).encode()).topics == [
        (topic, [each for each in partitions if each[1] or each[5] or each[7]]) for topic, partitions in given_topics
    ]
