"""Scenarios in which one seller's hosts, answers or events would use up sockets, CPU or memory."""

import asyncio
import secrets
from itertools import count
from urllib.parse import quote

import psutil

from reenvio.runtime.tasks import background
from tests.faults.neighbourhood import Neighbourhood
from tests.support.raw_receiver import response
from tests.support.usage import cpu_seconds, megabytes

PAGE_BYTES = 4096
PLAIN, DENSE = b"The server could not process the request. ", b"cobran\\u00e7a%20n\\u00e3o&amp;"


async def new_hosts(lab, *, partitions, hosts, rate, files, most_growth=None, p99_under=None):
    """Every event has a postback to a new, quick host. The dispatcher may open fewer files than there are hosts."""
    place = await Neighbourhood.start(lab, partitions=partitions)
    dispatcher, heavy, memory = place.roles["dispatcher"], await place.add_load(endpoints=0), []
    psutil.Process(dispatcher.pid).rlimit(psutil.RLIMIT_NOFILE, (files, files))
    await heavy.prepare(hosts)

    async def watch():
        while True:
            memory.append(megabytes(dispatcher.pid))
            await asyncio.sleep(0.5)

    async with place.measuring(), background(watch()):
        await heavy.publish(rate)
        await heavy.until_taken()
    verdict = await place.check(p99_under=p99_under)
    put_off, half, most = dispatcher.output().count("could not make an attempt"), memory[len(memory) // 2], max(memory)
    verdict.require(not put_off, f"{put_off} attempts were put off")
    verdict.require(most_growth is None or most < half * most_growth, f"memory grew from {half:.0f} to {most:.0f} MB")
    verdict.measured |= {"put off": str(put_off), "memory half-way": f"{half:.0f} MB", "at most": f"{most:.0f} MB"}
    return verdict


async def error_pages(lab, *, partitions, events, rounds, most_cost=None, p99_under=None):
    """Plain error pages take turns with ones that are dense with escapes. Each has a new id, and echoes a secret."""
    place, ids, secret = await Neighbourhood.start(lab, partitions=partitions), count(), f"a/{secrets.token_hex(8)}"
    dispatcher, cpu = place.roles["dispatcher"], {PLAIN: 0, DENSE: 0}
    async with place.measuring():
        for text in (PLAIN, DENSE) * rounds:
            page = (text * 10 + quote(secret, safe="").encode() + b" " + text * 200)[:PAGE_BYTES]
            heavy = await place.add_load(
                lambda number, page=page: response(500, body=b"Error %d. %b" % (next(ids), page)),
                max_attempts=1,
                headers={"X-Token": secret},
            )
            await heavy.prepare(events)
            before = cpu_seconds(dispatcher.pid)
            await heavy.publish(rate=2000)
            await heavy.until_posted()
            cpu[text] += cpu_seconds(dispatcher.pid) - before
    verdict = await place.check(p99_under=p99_under)
    sql = "select count(*) from attempt_view where excerpt like '%*****%' and strpos(excerpt, $1) = 0"
    [(redacted,)], ratio = await place.stack.sql(sql, secret[2:]), cpu[DENSE] / cpu[PLAIN]
    verdict.require(redacted == 2 * rounds * events, f"only {redacted} excerpts had their secret redacted")
    verdict.require(most_cost is None or ratio < most_cost, f"a dense page cost {ratio:.1f} times a plain one")
    verdict.measured["a dense page's cost"] = f"{ratio:.2f} times a plain one's"
    return verdict


async def large_events(lab, *, partitions, endpoints, events):
    """Events of 255 KB, which compress to almost nothing, wait for a fan-out that has to copy each many times."""
    place = await Neighbourhood.start(lab, partitions=partitions, without=["fanout"])
    heavy = await place.add_load(endpoints=endpoints)
    await heavy.prepare(events, padding=254_000)
    await heavy.publish()
    await place.serve("fanout")
    await heavy.until_taken()
    return await place.check()
