"""The lists of partitions in fetches and in metadata, which aiokafka handles one number at a time.

A role fetches from up to 84 partitions, and at a trickle all but one have nothing. Every process also
keeps asking about all of Reenvio's topics.
"""

import struct
from collections.abc import Sequence
from io import SEEK_CUR, BytesIO
from typing import Any

from aiokafka.protocol.fetch import FetchRequest_v11, FetchResponse_v11
from aiokafka.protocol.metadata import MetadataResponse_v5
from aiokafka.protocol.types import Array, Int32

_WANTED = struct.Struct(">iiqqi")  # a partition, its leader's epoch, the offset, the log's start, and the most bytes
# An answer for a partition with no aborted transaction: its error code, their number, and the length of its batches.
_ANSWERED = struct.Struct(">4xh24xi4xi")
_DESCRIBED = struct.Struct(">hii")  # an error code, a partition and its leader. Three lists of replicas follow


class _WantedPartitions(Array):  # type: ignore[misc]
    def encode(self, partitions: Sequence[tuple[int, ...]]) -> bytes:
        return b"".join([Int32.encode(len(partitions)), *[_WANTED.pack(*each) for each in partitions]])


class _PartitionsWithNews(Array):  # type: ignore[misc]
    def decode(self, data: BytesIO) -> list[tuple[Any, ...]]:
        """Return only those with an error or a batch. A consumer knows a partition's end from its last batch."""
        partitions = []
        for _ in range(Int32.decode(data)):
            error, aborted, length = _ANSWERED.unpack(data.read(_ANSWERED.size))
            if error or aborted > 0 or length > 0:
                data.seek(-_ANSWERED.size, SEEK_CUR)
                partitions.append(self.array_of.decode(data))
        return partitions


class _DescribedPartitions(Array):  # type: ignore[misc]
    def decode(self, data: BytesIO) -> list[tuple[Any, ...]]:
        return [
            (*_DESCRIBED.unpack(data.read(_DESCRIBED.size)), _brokers(data), _brokers(data), _brokers(data))
            for _ in range(Int32.decode(data))
        ]


def _brokers(data: BytesIO) -> list[int]:
    count = int.from_bytes(data.read(4))
    return [*struct.unpack(f">{count}i", data.read(4 * count))]


def patch_partition_lists() -> None:
    """Patch the versions that aiokafka uses from Kafka 2.3 on."""
    for message, kind in (
        (FetchRequest_v11, _WantedPartitions),
        (FetchResponse_v11, _PartitionsWithNews),
        (MetadataResponse_v5, _DescribedPartitions),
    ):
        topic = message.SCHEMA.fields[message.SCHEMA.names.index("topics")].array_of
        *others, partitions = topic.fields
        topic.fields = *others, kind(partitions.array_of)
