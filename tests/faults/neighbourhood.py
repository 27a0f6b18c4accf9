"""An installation in which one seller makes a heavy load, and a healthy seller's delays are measured beside it."""

import asyncio
import gc
import time
import zlib
from bisect import bisect_left
from contextlib import asynccontextmanager
from operator import itemgetter, not_

from aiokafka import AIOKafkaProducer

from reenvio.kafka.connection import connect
from reenvio.runtime.clock import now
from tests.faults.checker import check
from tests.faults.traffic import Traffic, quick
from tests.support import load
from tests.support.api import unique
from tests.support.groups import Groups
from tests.support.importing_sellers import import_sellers, numbered
from tests.support.name_server import NameServer
from tests.support.paths import ENDPOINTS
from tests.support.sink import Sink
from tests.support.stack import WORKERS
from tests.support.topics import configure_topic
from tests.support.usage import MOST_MEGABYTES, peak_megabytes, percentile
from tests.support.waiting import PATIENCE, eventually

HEALTHY_RATE = 10  # events a second
_CHUNK_EVERY = 0.05  # seconds
# The name server shares this busy process, so a lookup may fail and be retried.
_ROWS = """
select count(*), count(distinct code) filter (where status in ('success', 'dead')) from attempt_view
where scope like any($1) and error is distinct from 'dns_error'
"""
_STARTS = "select event_id, created_at / 1000.0::float from attempt_view where scope like any($1) order by 2"


class Neighbourhood:
    """Each role has a process of its own, in `roles`. With `partitions` None there are as many as by default."""

    @classmethod
    async def start(cls, lab, *, partitions, without=(), **settings):
        self, names = cls(), await lab.enter(NameServer())
        self.lab, self.loads, self.waits = lab, [], []
        self.stack = stack = await lab.stack(partitions=partitions, dns_servers=names.address, **settings)
        roles = [role for role in ("api", *WORKERS) if role not in without]
        self.roles = dict(zip(roles, await asyncio.gather(*map(stack.serve, roles)), strict=True))
        self.kafka = await lab.enter(connect(stack.parsed_settings))
        self.groups = await lab.enter(Groups(stack))
        self.healthy = await Traffic.start(lab, stack, [])
        await self._cover_every_partition(self.healthy)
        return self

    async def add_load(self, *answer, endpoints=1, sellers=1, **fields):
        """New sellers. `answer` is as for Sink, and `fields` are for `Load.start`."""
        added = await Load.start(self.lab, self.stack, self.kafka, answer, sellers, endpoints, **fields)
        self.loads.append(added)
        return added

    async def serve(self, role):
        self.roles[role] = await self.stack.serve(role)

    @asynccontextmanager
    async def measuring(self):
        """The healthy seller publishes meanwhile. `waits` gets when each delivery was published and arrived."""
        healthy = self.healthy
        async with healthy.flowing(HEALTHY_RATE):
            await healthy.wait_for_progress()  # so that she has been steady for two seconds
            began = time.time()
            yield
            ended = time.time()
        await self.note_waits(began, ended)

    async def note_waits(self, began, ended):
        """Add the healthy deliveries that were published in that time to `waits`, once all have arrived."""
        healthy = self.healthy
        await eventually(lambda: len(healthy.taken) >= len(healthy.accepted) * len(healthy.paths), timeout=PATIENCE)
        posts = ((healthy.offered[post.event_id], post.at) for post in healthy.answered)
        self.waits += [(published, arrived) for published, arrived in posts if began <= published <= ended]

    async def most_overtaken_by(self, heavy):
        """The largest share of that load's POSTs that the dispatcher started while one healthy delivery was waiting.

        Arrivals would not do: on a busy machine, this process takes seconds to accept a connection.
        """
        times = [at for _, at in await self.starts(heavy.owners)]
        measured = {published for published, _ in self.waits}
        waits = [(self.healthy.offered[event], at) for event, at in await self.starts([self.healthy.seller.account])]
        ahead = [bisect_left(times, end) - bisect_left(times, start) for start, end in waits if start in measured]
        return max(ahead) / heavy.owed

    async def starts(self, accounts):
        return await self.stack.sql(_STARTS, [f"%{each}%" for each in accounts])

    async def check(self, *traffics, p99_under=None):
        """With no crash, every attempt of every seller is made exactly once."""
        if not self.waits:
            await self.healthy.burst(1)
        verdict = await check(self.stack, self.healthy, *traffics)
        for each in self.loads:
            await each.compare(verdict)
        verdict.require_exactly_once()  # a row without a POST would be an attempt spent by waiting
        peaks = {role: peak_megabytes(process.pid) for role, process in self.roles.items()}
        role, peak = max(peaks.items(), key=itemgetter(1))
        verdict.require(peak < MOST_MEGABYTES, f"the {role} took {peak:.0f} MB")
        verdict.measured["most memory"] = f"{peak:.0f} MB, the {role}"
        if self.waits:
            p99 = percentile([arrived - published for published, arrived in self.waits], 0.99)
            verdict.measured["healthy p99"] = f"{p99:.2f} s"
            verdict.require(p99_under is None or p99 < p99_under, f"the healthy seller's p99 was {p99:.2f} s")
        return verdict

    async def _cover_every_partition(self, traffic):
        missing = set(range(self.stack.partitions))
        while missing:
            path = f"/{len(traffic.paths)}"
            endpoint = await traffic.seller.add_endpoint(traffic.receiver.url + path)
            if (partition := zlib.crc32(endpoint["id"].encode()) % self.stack.partitions) in missing:
                missing.remove(partition)
                traffic.paths[endpoint["id"]], traffic.behaviours[path] = path, quick
            else:
                await traffic.seller.delete(f"{ENDPOINTS}/{endpoint['id']}")


class Load:
    """Sellers whose events go straight to Kafka, and whose POSTs are only counted. `seller` is the last of them.

    `owners` have the endpoints, and `accounts` the events. With `children`, those are the last seller's children.
    """

    @classmethod
    async def start(cls, lab, stack, kafka, answer=(), sellers=1, endpoints=1, *, children=0, delay=0, **fields):
        self = cls()
        self.sink, self.owners, self.event_ids = await lab.enter(Sink(*answer, delay=delay)), [], []
        self._kafka, self._unpublished, self._turns = kafka, [], {}
        fields |= {"include_children": True} if children else {}
        for _ in range(sellers):
            self.seller = await stack.seller("live")
            self.owners.append(self.seller.account)
            self.endpoints = [await self.seller.add_endpoint(self.sink.url, **fields) for _ in range(endpoints)]
        self.accounts = self.owners
        if children:
            made = numbered(unique("child"), children, parent=self.seller.account)
            await import_sellers(stack, made)
            self.accounts, self._turns = [each["id"] for each in made], {"per_account": 1}
        return self

    @property
    def owed(self):
        return len(self.event_ids) * max(len(self.endpoints), 1)

    async def prepare(self, count, *, padding=0, accounts=None):
        """Make events ahead of time, since this process also answers the healthy seller's POSTs.

        If the seller has no endpoint, each has a postback to a host of its own.
        """
        url = None if self.endpoints else f"http://host-{{number}}.test:{self.sink.port}/"
        shape = {"first": len(self.event_ids), "padding": padding, "postback_url": url, **self._turns}
        for event_id, record in load.events(self._kafka, accounts or self.accounts, count, **shape):
            self.event_ids.append(event_id)
            self._unpublished.append(record)
            if len(self.event_ids) % 100 == 0:
                await asyncio.sleep(0)  # other scenarios share this process, and have deadlines
        gc.freeze()

    def take_prepared(self):
        records, self._unpublished = self._unpublished, []
        return records

    async def publish(self, rate=None):
        """All that was prepared: `rate` a second, or as fast as Kafka takes it."""
        began, records = time.monotonic(), self.take_prepared()
        chunk = round(rate * _CHUNK_EVERY) if rate else 1000
        for start in range(0, len(records), chunk):
            await asyncio.sleep(began + start / rate - time.monotonic() if rate else 0)
            await self._kafka.writer.write(records[start : start + chunk])

    async def publish_in_one_second(self):
        """All that was prepared, with one timestamp. A fan-out that is started later counts it against one share.

        On a busy machine `publish` takes so many seconds that a burst can be within its shares.
        """
        brokers, moment = self.seller.stack.brokers, now()
        await configure_topic(brokers, self._kafka.topics.events, {"message.timestamp.type": "CreateTime"})
        async with AIOKafkaProducer(bootstrap_servers=brokers.split(",")) as producer:
            records = ((each.topic, each.value, each.key) for each in self.take_prepared())
            await asyncio.gather(*[await producer.send(*record, timestamp_ms=moment) for record in records])

    async def until_posted(self, times=1):
        await eventually(lambda: len(self.sink.times), lambda posts: posts >= times * self.owed, timeout=2 * PATIENCE)

    async def until_taken(self):
        await eventually(lambda: self.owed - len(self.sink.taken), not_, timeout=2 * PATIENCE, what="every delivery")

    async def compare(self, verdict):
        [(rows, ended)] = await self.seller.stack.sql(_ROWS, [f"%{each}%" for each in self.owners])
        posts, lost = self.sink.posts, self.owed - len({code for code, _ in self.sink.posts})
        verdict.deliveries += self.owed
        verdict.lost += lost
        verdict.repeats += posts.total() - len(posts)
        verdict.require(not lost and ended == self.owed, f"of {self.owed}, {lost} had no POST and {ended} ended")
        verdict.require(rows == posts.total(), f"{rows} rows for {posts.total()} POSTs")
