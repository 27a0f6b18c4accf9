"""The faster lists of partitions in a fetch agree with aiokafka's own."""

from aiokafka.protocol.fetch import FetchRequest_v10, FetchRequest_v11, FetchResponse_v11
from hypothesis import given
from hypothesis import strategies as st

from reenvio.kafka.fetch_format import patch_fetch_format

numbers, offsets = st.integers(-1, 2**31 - 1), st.integers(-1, 2**63 - 1)
aborted = st.none() | st.lists(st.tuples(offsets, offsets), max_size=2)
batches = st.none() | st.binary(max_size=3)
answered = st.tuples(numbers, st.sampled_from([0, 0, -1, 6]), offsets, offsets, offsets, aborted, numbers, batches)


def topics(partition):
    return st.lists(st.tuples(st.sampled_from(["a", "topic"]), st.lists(partition, max_size=4)), max_size=3)


@given(topics(st.tuples(numbers, numbers, offsets, offsets, numbers)))
def test_a_request_is_that_of_the_version_before_with_a_rack(wanted):
    patch_fetch_format()
    fields = -1, 500, 1, 2**20, 1, 0, -1, wanted, []
    assert FetchRequest_v11(*fields, "").encode() == FetchRequest_v10(*fields).encode() + bytes(2)


@given(topics(answered))
def test_an_answer_keeps_each_partition_that_has_news(given_topics):
    patch_fetch_format()
    assert FetchResponse_v11.decode(FetchResponse_v11(0, 0, 0, given_topics).encode()).topics == [
        (topic, [each for each in partitions if each[1] or each[5] or each[7]]) for topic, partitions in given_topics
    ]
