"""Reading the records of a batch in Kafka's format 2, whatever its producer put in them.

aiokafka's own reader fails a whole fetch on a header name that is not UTF-8, decompresses a batch of any size at once,
and drops the producer's timestamp where the broker adds its own. It is compiled, though, so it gets ordinary batches
once they are decompressed. Any other is parsed here, a piece at a time.
"""

import gzip
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase, BytesIO

import lz4.frame
from aiokafka.codec import snappy_decode
from aiokafka.record.default_records import DefaultRecordBatch
from msgspec import Struct

from reenvio.model.topics import Headers
from reenvio.model.types import Millis
from reenvio.model.zstd import zstd

# Decompressed. Kafka's own limits count compressed bytes, and a megabyte of those can hold gigabytes.
MAX_RECORD_BYTES = 4 * 1024 * 1024
MAX_BATCH_BYTES = 1024 * 1024 * 1024
MAX_HEADERS = 1000  # any further ones are ignored

# The first offset, attributes, last offset's delta, first and latest timestamps, and number of records.
_HEAD = struct.Struct(">q13xhiqq14xi")
_ATTRIBUTES_AT, _CODEC, _LOG_APPEND_TIME, _ZSTD = 22, 0b111, 0b1000, 4
_BEFORE_KEY = 16  # at most: a record's attributes and its two deltas
_PIECE = 64 * 1024  # decompressed at a time
_ORDINARY_BYTES, _ORDINARY_COUNT = 1024 * 1024, 10_000  # at most, in a batch that is read at once
_PADDING = bytes(16)  # aiokafka's reader can go a few bytes past a buffer that ends in the middle of a number
_OPENERS: dict[int, Callable[[bytes], BufferedIOBase]] = {
    0: BytesIO,
    1: lambda packed: gzip.GzipFile(fileobj=BytesIO(packed)),
    2: lambda packed: BytesIO(snappy_decode(packed)),  # snappy expands at most 22 times
    3: lambda packed: lz4.frame.LZ4FrameFile(BytesIO(packed)),
    _ZSTD: lambda packed: zstd.ZstdFile(BytesIO(packed)),
}


class KafkaRecord(Struct, frozen=True, gc=False):
    topic: str
    partition: int
    offset: int
    timestamp: Millis  # the broker's or the producer's, as the topic is set up
    produced_at: Millis  # always the producer's
    key: bytes | None = None
    value: bytes | None = None
    headers: Headers = ()
    size: int = 0  # decompressed, to within a few bytes
    unreadable_because: str | None = None  # if set, it has no key, value or headers


def read_batch(topic: str, partition: int, batch: bytes) -> Iterable[KafkaRecord]:
    """Return a batch's records. Those that no retry could read are returned as unreadable."""
    with suppress(Exception):  # each codec has its own
        return _read_at_once(topic, partition, batch)
    return _read_in_pieces(topic, partition, batch)


def _read_at_once(topic: str, partition: int, batch: bytes) -> list[KafkaRecord]:
    """Read an ordinary batch, and raise for one that is large or odd in any way."""
    _, attributes, _, _, latest_time, count = _HEAD.unpack_from(batch)
    if count > _ORDINARY_COUNT:
        raise ValueError("too many records")
    codec, packed, is_stamped = attributes & _CODEC, batch[_HEAD.size :], attributes & _LOG_APPEND_TIME
    if codec == _ZSTD:  # as a file, it takes twice as long
        content = zstd.ZstdDecompressor().decompress(packed, _ORDINARY_BYTES)
    else:
        content = _OPENERS[codec](packed).read(_ORDINARY_BYTES)
    # With no attributes, it is an uncompressed batch that has the producer's timestamps.
    plain = b"".join((batch[:_ATTRIBUTES_AT], b"\0", batch[_ATTRIBUTES_AT + 1 : _HEAD.size], content, _PADDING))
    records = []
    for each in DefaultRecordBatch(memoryview(plain)[: -len(_PADDING)]):
        key, value, headers, produced_at = each.key, each.value, each.headers or (), each.timestamp
        size = _BEFORE_KEY + len(key or b"") + len(value or b"")
        if headers:
            headers = [(name, content or b"") for name, content in headers[:MAX_HEADERS]]
            size += sum([2 + len(name) + len(content) for name, content in headers])
        if produced_at is None:
            produced_at = -1
        timestamp = latest_time if is_stamped else produced_at
        records.append(KafkaRecord(topic, partition, each.offset, timestamp, produced_at, key, value, headers, size))
    return records


def _read_in_pieces(topic: str, partition: int, batch: bytes) -> Iterator[KafkaRecord]:
    first_offset, attributes, last_delta, first_time, latest_time, count = _HEAD.unpack_from(batch)
    if not count:  # compaction has kept only its head
        return
    offset = first_offset - 1
    try:
        for size, fields in _records(_OPENERS[attributes & _CODEC](batch[_HEAD.size :]), count):
            time_delta, at = _read_number(fields, 1)
            offset_delta, at = _read_number(fields, at)
            produced_at = first_time + time_delta
            timestamp = latest_time if attributes & _LOG_APPEND_TIME else produced_at
            if size <= MAX_RECORD_BYTES:
                key, at = _read_bytes(fields, at)
                value, at = _read_bytes(fields, at)
                headers = _read_headers(fields, at) if fields[at] else ()
                offset = first_offset + offset_delta
                yield KafkaRecord(topic, partition, offset, timestamp, produced_at, key, value, headers, size)
            else:
                offset, cause = first_offset + offset_delta, f"The record is {size:,} bytes, over the limit of 256 KiB"
                yield KafkaRecord(topic, partition, offset, timestamp, produced_at, unreadable_because=cause)
    except MemoryError:
        raise
    except Exception as error:  # each codec has its own
        cause = f"The record's batch cannot be read: {error}"
        for lost in range(offset + 1, first_offset + last_delta + 1):
            yield KafkaRecord(topic, partition, lost, latest_time, latest_time, unreadable_because=cause)


def _records(stream: BufferedIOBase, count: int) -> Iterator[tuple[int, bytes]]:
    """Yield each record's size and bytes. For a record that is too large, yield only its first bytes."""
    piece, at, left = b"", 0, MAX_BATCH_BYTES
    for _ in range(count):
        if len(piece) - at < _BEFORE_KEY:
            piece, at = piece[at:] + stream.read(_PIECE), 0
        size, at = _read_number(piece, at)
        if not 0 <= size <= left:
            raise ValueError("it is over 1 GiB when decompressed" if size > 0 else "a record's size is negative")
        fields, at, left = piece[at : at + size], at + size, left - size
        if (missing := size - len(fields)) and size <= MAX_RECORD_BYTES:
            fields += stream.read(missing)
        elif missing:
            fields += stream.read(_BEFORE_KEY)
            stream.seek(size - len(fields), 1)
        yield size, fields


def _read_number(fields: bytes, at: int) -> tuple[int, int]:
    """Read a zigzag varint, and return it with the next position. aiokafka's function reads past its buffer."""
    number, shift = fields[at], 7
    while number >> shift:  # the last byte's high bit
        at += 1
        number, shift = (number ^ 1 << shift) | fields[at] << shift, shift + 7
    return (number >> 1) ^ -(number & 1), at + 1


def _read_bytes(fields: bytes, at: int) -> tuple[bytes | None, int]:
    length, at = _read_number(fields, at)
    return (None, at) if length < 0 else (fields[at : at + length], at + length)


def _read_headers(fields: bytes, at: int) -> Headers:
    count, at = _read_number(fields, at)
    headers = []
    for _ in range(min(count, MAX_HEADERS)):
        name, at = _read_bytes(fields, at)
        value, at = _read_bytes(fields, at)
        headers.append(((name or b"").decode(errors="replace"), value or b""))
    return headers
