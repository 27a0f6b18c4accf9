"""Builds record batches byte by byte, so that they can hold what no client library would write."""

import struct
import time
from typing import NamedTuple

from aiokafka import codec
from aiokafka.client import AIOKafkaClient
from aiokafka.protocol.produce import ProduceRequest
from aiokafka.record.util import calc_crc32c, encode_varint
from aiokafka.structs import TopicPartition

CODECS = [bytes, codec.gzip_encode, codec.snappy_encode, codec.lz4_encode, codec.zstd_encode]  # by Kafka's number


class Raw(NamedTuple):
    value: bytes | None
    key: bytes | None = None
    headers: tuple = ()  # their names are bytes too
    timestamp: int | None = None


def _varint(number):
    written = bytearray()
    encode_varint(number, written.append)
    return bytes(written)


def _sized(content):
    return _varint(-1) if content is None else _varint(len(content)) + content


def batch_of(records, compression=0, *, offset=0, span=None, producer=None, is_marker=False):
    """Build a batch, transactional if it has a `producer`. A compacted one has fewer records than its `span`."""
    times = [int(time.time() * 1000) if each.timestamp is None else each.timestamp for each in records]
    parts = []
    for number, (each, moment) in enumerate(zip(records, times, strict=True)):
        headers = [_varint(len(each.headers)), *(_sized(part) for header in each.headers for part in header)]
        fields = [b"\0", _varint(moment - times[0]), _varint(number), _sized(each.key), _sized(each.value), *headers]
        parts.append(_sized(b"".join(fields)))
    attributes, last = compression | (producer is not None) << 4 | is_marker << 5, (span or len(records)) - 1
    times = times or [-1]
    head = struct.pack(">hiqqqhii", attributes, last, times[0], max(times), producer or -1, -1, -1, len(records))
    checked = head + bytes(CODECS[compression](b"".join(parts)))
    return struct.pack(">qiibI", offset, len(checked) + 9, -1, 2, calc_crc32c(checked)) + checked


async def produce_batches(brokers, topic, *batches, partition=0):
    """Send each batch as it is, and return the broker's error code for each."""
    client, codes = AIOKafkaClient(bootstrap_servers=brokers.split(",")), []
    await client.bootstrap()
    try:
        await client.add_topic(topic)
        leader = client.cluster.leader_for_partition(TopicPartition(topic, partition))
        for batch in batches:
            request = ProduceRequest(
                transactional_id=None, required_acks=-1, timeout=30_000, topics=[(topic, [(partition, batch)])]
            )
            codes.append((await client.send(leader, request)).topics[0][1][0][1])
    finally:
        await client.close()
    return codes
