"""Scenarios in which many endpoints are down until their deliveries are dead, with automatic recovery on."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from contextlib import nullcontext

from aiohttp import web

from reenvio.runtime.tasks import run_all
from tests.faults.checker import check
from tests.faults.lab import LATE_ARRIVAL, SHORT_SESSION
from tests.faults.neighbourhood import Neighbourhood
from tests.support import load
from tests.support.inbox import Inbox
from tests.support.usage import percentile
from tests.support.waiting import PATIENCE, eventually

EVENTS = 10  # of each seller, which is how `load.events` deals them out
# A fresh event waits for these two, and so for the takeover when one is killed.
_ON_THE_WAY = "fanout", "dispatcher"
_UNCOMMITTED_FOR = 10  # seconds before a kill, at most, on a busy machine
_DEAD = "select coalesce(sum(deaths), 0) from destinations"
_PROBES = "select count(*) filter (where probes > 0), coalesce(sum(probes), 0) from destinations where deaths > 0"
_REPLAYS = "select count(*), count(*) filter (where status = 'running') from replays"


class _Servers:
    """Every seller's server. `taken` has the times at which each delivery was answered with a 200."""

    def __init__(self):
        self.up, self.taken = set(), defaultdict(list)

    async def __call__(self, request):
        if request.headers["X-Account"] not in self.up:
            return web.Response(status=503)
        self.taken[request.headers["X-Hook-Id"]].append(time.time())
        return web.Response()


async def _add_sellers(place, url, count, *, endpoints=1, **fields):
    room = asyncio.Semaphore(8)

    async def add(number):
        async with room:
            seller = await place.stack.seller("live", notify_emails=[_address(number)])
            for _ in range(endpoints):
                await seller.add_endpoint(url, auto_recover=True, **fields)
            return seller.account

    return await asyncio.gather(*map(add, range(count)))


def _address(number):
    return f"seller{number}@example.com"


async def _until(stack, sql, accept, what):
    await eventually(lambda: stack.sql(sql), lambda rows: accept(*rows[0]), timeout=3 * PATIENCE, what=what)


def _p99(waits):
    return percentile([arrived - published for published, arrived in waits], 0.99)


async def returning(lab, *, partitions, sellers, probe_interval, over, kills, p99_under=None, seed=9):
    """Half of the servers come back in `over` seconds, and then the rest. Each role is killed `kills` times.

    The fan-out and the dispatcher are killed only in the second half, which is why `p99_under` is for the first.
    """
    inbox, servers, chance = await lab.enter(Inbox()), _Servers(), random.Random(seed)
    settings = {"probe_interval": probe_interval, "failing_after": "2s", "kafka_session_timeout": SHORT_SESSION}
    place = await Neighbourhood.start(lab, partitions=partitions, **settings, **inbox.settings)
    await place.serve("mailer")
    stack, killed_at = place.stack, defaultdict(list)
    accounts = await _add_sellers(place, (await lab.receiver(servers)).url, sellers, max_attempts=2)
    owed, addresses = sellers * EVENTS, list(map(_address, range(sellers)))

    async def until_mailed(count):
        def fewest():
            mails = Counter(address for address, _ in {(mail.to[0], mail.id) for mail in inbox.mails})
            return min(mails[each] for each in addresses)

        await eventually(fewest, lambda seen: seen >= count, timeout=2 * PATIENCE, what=f"{count} mail(s) to each")

    async def come_back(returning):
        for account in returning:
            await asyncio.sleep(chance.uniform(0, 2 * over / len(returning)))
            servers.up.add(account)

    async def kill_repeatedly(role):
        for _ in range(kills):
            await asyncio.sleep(chance.uniform(0.2, 1) * over / kills)
            with lab.fault() if role == "dispatcher" else nullcontext():
                await place.roles[role].kill()
            killed_at[role].append(time.time())
            await place.serve(role)

    order = chance.sample(accounts, sellers)
    async with place.measuring():
        await load.produce_at(200, place.kafka, load.events(place.kafka, accounts, owed))
        await _until(stack, _DEAD, lambda dead: dead >= owed, "every delivery to die")
        await until_mailed(1)
        beside = [role for role in place.roles if role not in (*_ON_THE_WAY, "api")]
        await run_all(come_back(order[: sellers // 2]), *map(kill_repeatedly, beside))
    calm, place.waits = place.waits, []
    async with place.measuring():
        await run_all(come_back(order[sellers // 2 :]), *map(kill_repeatedly, list(place.roles)))
        last_back = time.time()
        await eventually(lambda: len(servers.taken), owed.__eq__, timeout=2 * PATIENCE, what="every dead delivery")
        recovered_in = time.time() - last_back
    await until_mailed(2)
    await _until(stack, _REPLAYS, lambda _, running: not running, "every replay to end")
    [(replays, _)] = await stack.sql(_REPLAYS)

    def is_before_a_kill(moment, *roles):
        return any(-LATE_ARRIVAL < kill - moment < _UNCOMMITTED_FOR for role in roles for kill in killed_at[role])

    verdict = await check(stack, place.healthy, faults=lab.faults)
    repeated = [at for times in servers.taken.values() for at in times[:-1]]
    verdict.deliveries, verdict.repeats = verdict.deliveries + owed, verdict.repeats + len(repeated)
    unexplained = [at for at in repeated if not is_before_a_kill(at, *_ON_THE_WAY, "projector")]
    verdict.require(not unexplained, f"{len(unexplained)} repeats that no kill explains")
    verdict.require(replays == sellers, f"{replays} replays for {sellers} outages")
    copies = _judge_mails(verdict, inbox, sellers, lambda at: is_before_a_kill(at, "mailer"))
    verdict.require(p99_under is None or _p99(calm) < p99_under, f"the healthy seller's p99 was {_p99(calm):.2f} s")
    verdict.measured |= {
        "kills": str(sum(map(len, killed_at.values()))),
        "mails": f"{len(inbox.mails):,}, of which {copies} repeats",
        "done after the last return in": f"{recovered_in:.0f} s",
        "healthy p99": f"{_p99(calm):.2f} s, and {_p99(place.waits):.1f} s while fan-out and dispatcher are killed too",
    }
    return verdict


def _judge_mails(verdict, inbox, sellers, may_repeat):
    """Require one mail at each outage's start and one at its end. Return the number of repeats."""
    copies, subjects = defaultdict(list), defaultdict(list)
    for mail in inbox.mails:
        if not copies[mail.id]:
            subjects[mail.to[0]].append(mail.subject)
        copies[mail.id].append(mail.time)
    right = [
        len(own) == 2 and own[0].endswith("are failing") and own[1].endswith("are arriving again")
        for own in subjects.values()
    ]
    verdict.require(sum(right) == sellers, f"{sellers - sum(right)} sellers did not get the two mails")
    repeated = [at for times in copies.values() for at in times[:-1]]
    verdict.require(all(map(may_repeat, repeated)), "a mail was repeated with no kill to explain it")
    return len(repeated)


async def probed(lab, *, partitions, sellers, endpoints, probe_interval, p99_under=None):
    """Each endpoint has a dead delivery, and is probed once. Meanwhile another seller's server comes back.

    In the end every server does, and its one delivery arrives as a probe.
    """
    servers = _Servers()
    place = await Neighbourhood.start(lab, partitions=partitions, probe_interval=probe_interval)
    stack, url = place.stack, (await lab.receiver(servers)).url
    accounts = await _add_sellers(place, url, sellers, endpoints=endpoints, max_attempts=1)
    [returning] = await _add_sellers(place, url, 1, max_attempts=1)
    kafka, down = place.kafka, sellers * endpoints
    first_of_each = list(load.events(kafka, accounts, sellers * EVENTS))[::EVENTS]
    await load.produce_at(10, kafka, iter([*first_of_each, *load.events(kafka, [returning], EVENTS, first=10**6)]))
    await _until(stack, _DEAD, lambda dead: dead >= down + EVENTS, "every delivery to die")

    async with place.measuring():
        await _until(stack, _PROBES, lambda probed, _: probed >= down // 10, "the probes to begin")
        servers.up.add(returning)
        back_at = time.time()
        await kafka.writer.write(record for _, record in load.events(kafka, [returning], 1, first=10**7))
        await eventually(lambda: len(servers.taken), (EVENTS + 1).__eq__, timeout=PATIENCE, what="her recovery")
        recovered_in, [(probed_by_then, _)] = time.time() - back_at, await stack.sql(_PROBES)
        await _until(stack, _PROBES, lambda probed, _: probed >= down, "a probe of every endpoint")
        took = time.time() - back_at
        servers.up.update(accounts)  # or the probes would never end
        await eventually(lambda: len(servers.taken), (down + EVENTS + 1).__eq__, timeout=3 * PATIENCE, what="the rest")
    verdict = await place.check(p99_under=p99_under)
    verdict.require(probed_by_then < down, "her recovery waited for all the others' probes")
    verdict.measured |= {"probes a second": f"{0.9 * down / took:.0f}", "another's recovery": f"{recovered_in:.1f} s"}
    return verdict
