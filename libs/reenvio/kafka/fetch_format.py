"""The lists of partitions in a fetch and in its answer, which aiokafka handles one number at a time.

A role fetches from up to 84 partitions, and at a trickle all but one have nothing.
"""

import struct
from collections.abc import Sequence
from io import SEEK_CUR, BytesIO
from typing import Any

from aiokafka.protocol.fetch import FetchRequest_v11, FetchResponse_v11
from aiokafka.protocol.types import Array, Int32

_WANTED = struct.Struct(">iiqqi")  # a partition, its leader's epoch, the offset, the log's start, and the most bytes
# An answer for a partition with no aborted transaction: its error code, their number, and the length of its batches.
_ANSWERED = struct.Struct(">4xh24xi4xi")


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


def patch_fetch_format() -> None:
    """Patch the version that aiokafka uses from Kafka 2.3 on."""
    for message, kind in ((FetchRequest_v11, _WantedPartitions), (FetchResponse_v11, _PartitionsWithNews)):
        topic = message.SCHEMA.fields[message.SCHEMA.names.index("topics")].array_of
        name, partitions = topic.fields
        topic.fields = name, kind(partitions.array_of)
