"""Snapshots of the directory, in their own topic. These are stored formats.

A snapshot is JSON Lines: the spent tokens, and then a format or an account on each line. It is cut into parts, which
go to partition 0. Its manifest then goes to partition 1, so a snapshot that has a manifest is complete.
"""

import asyncio
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import aclosing, suppress
from itertools import chain

import msgspec
from aiokafka import TopicPartition

from reenvio.directory.changes import REVISION
from reenvio.directory.fold import Accounts
from reenvio.directory.packed_accounts import read_account
from reenvio.kafka.connection import Kafka
from reenvio.kafka.record_format import KafkaRecord
from reenvio.model.encoding import Record, encode
from reenvio.model.errors import Unavailable
from reenvio.model.formats import Format
from reenvio.model.topics import Outgoing
from reenvio.model.types import Millis
from reenvio.runtime.clock import new_id, now

PART_BYTES = 256 * 1024
_MANIFESTS_READ = 20  # more than were ever written at about the same time


class Manifest(Record, tag="snapshot/1", frozen=True):
    id: str
    offset: int  # of the first change that it does not hold
    first: int  # no part of it is before this offset
    parts: int
    size: int  # in bytes
    revision: int = 0


_manifests = msgspec.json.Decoder(Manifest)


class Snapshots:
    """The reader and writer of the snapshots' topic. Each method may raise Unavailable."""

    def __init__(self, kafka: Kafka) -> None:
        self._kafka = kafka
        self._parts, self._manifests = kafka.partitions(kafka.topics.snapshots)

    async def latest(self) -> Manifest | None:
        """Return the manifest of the latest snapshot whose parts all still exist."""
        beginnings = await self._kafka.beginnings([self._parts, self._manifests])
        end = (await self._kafka.ends([self._manifests]))[self._manifests]
        found = await self._read_manifests(max(end - _MANIFESTS_READ, beginnings[self._manifests]), end)
        whole = (each for each in found if each.first >= beginnings[self._parts])
        return max(whole, key=lambda each: (each.offset, each.first), default=None)

    async def read(self, manifest: Manifest) -> Accounts:
        accounts, number, rest = Accounts(now()), 0, bytearray()
        end = (await self._kafka.ends([self._parts]))[self._parts]
        is_first_line = True
        async with aclosing(self._records(self._parts, manifest.first, end)) as records:
            async for record in records:
                if record.key != _key(manifest.id, number):  # another snapshot's, or written twice
                    continue
                *lines, unfinished = (record.value or b"").split(b"\n")
                if lines:
                    lines[0], rest = bytes(rest + lines[0]), bytearray()
                rest += unfinished
                for line in lines:
                    if is_first_line:
                        accounts.spent, is_first_line = msgspec.json.decode(line, type=dict[str, Millis]), False
                    elif line.startswith(b'{"record":"format/'):
                        format = msgspec.json.decode(line, type=Format)
                        accounts.formats[format.name] = format
                    else:
                        accounts.restore(read_account(line))
                if (number := number + 1) == manifest.parts:
                    return accounts
                await asyncio.sleep(0)
        raise Unavailable("The directory's snapshot was replaced while it was being read")

    async def write(self, accounts: Accounts, offset: int) -> Manifest:
        """Write a snapshot of `accounts` as they are at this call, which must be as of `offset`."""
        spent = {token: until for token, until in accounts.spent.items() if until > now()}
        lines = chain([encode(spent), *map(encode, accounts.formats.values())], accounts.by_id.as_json())
        snapshot_id, first = new_id("snp"), (await self._kafka.ends([self._parts]))[self._parts]
        parts = size = 0
        for part in _cut(lines):
            await self._append(self._parts, _key(snapshot_id, parts), part)
            parts, size = parts + 1, size + len(part)
        manifest = Manifest(snapshot_id, offset, first, parts, size, REVISION)
        await self._append(self._manifests, snapshot_id.encode(), encode(manifest))
        return manifest

    async def written_since(self, moment: Millis) -> bool:
        """Tell whether any process has written a part of a snapshot since `moment`."""
        return await self._kafka.offsets_at([self._parts], moment) != await self._kafka.ends([self._parts])

    async def needless(self, latest: Manifest, changes_before: Millis) -> dict[TopicPartition, int]:
        """Return how far each partition may be deleted. A change stays until a snapshot before that time holds it."""
        offsets = {self._parts: latest.first}
        end = (await self._kafka.offsets_at([self._manifests], changes_before))[self._manifests]
        for old in await self._read_manifests(max(end - 1, 0), end):
            offsets[TopicPartition(self._kafka.topics.directory, 0)] = min(old.offset, latest.offset)
            offsets[self._manifests] = max(end - _MANIFESTS_READ, 0)
        beginnings = await self._kafka.beginnings(list(offsets))
        return {partition: offset for partition, offset in offsets.items() if offset > beginnings[partition]}

    async def _append(self, partition: TopicPartition, key: bytes, value: bytes) -> None:
        await self._kafka.writer.write_now([Outgoing(partition.topic, key, value, partition=partition.partition)])

    async def _read_manifests(self, start: int, end: int) -> list[Manifest]:
        found = []
        async with aclosing(self._records(self._manifests, start, end)) as records:
            async for record in records:
                with suppress(ValueError, RecursionError):  # junk
                    found.append(_manifests.decode(record.value or b""))
        return found

    async def _records(self, partition: TopicPartition, start: int, end: int) -> AsyncGenerator[KafkaRecord, None]:
        async with aclosing(self._kafka.read({partition: start}, {partition: end})) as batches:
            async for batch in batches:
                for record in batch:
                    yield record


def _key(snapshot_id: str, number: int) -> bytes:
    return f"{snapshot_id} {number}".encode()


def _cut(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Join the lines and cut them into parts of at most PART_BYTES, since a line may be longer than any record."""
    waiting = bytearray()
    for line in lines:
        waiting += line + b"\n"
        while len(waiting) > PART_BYTES:
            yield bytes(waiting[:PART_BYTES])
            del waiting[:PART_BYTES]
    yield bytes(waiting)
