"""Scenarios in which Kafka or Postgres goes away, or the database loses its rows."""

import asyncio
import time

from tests.faults.checker import check
from tests.faults.crashes import SENDING_ROLES
from tests.faults.database import postgres_tool
from tests.faults.traffic import Traffic
from tests.support.groups import Groups
from tests.support.stack import WORKERS
from tests.support.tables import empty_database
from tests.support.waiting import PATIENCE, eventually

MASS_RESEND = 10  # seconds of traffic


async def _start(lab, *, ordered=False, **settings):
    stack = await lab.stack(**settings)
    await asyncio.gather(stack.serve("api"), stack.serve(*WORKERS))
    return stack, await Traffic.start(lab, stack, ordered=ordered)


async def _committed_attempts(stack, traffic):
    """The attempts that have been made so far, once every record behind them is committed."""
    posts = traffic.posts()
    async with Groups(stack) as groups:
        for role in SENDING_ROLES:
            await groups.until_committed(role)
    return {attempt: count for attempt, count in traffic.posts().items() if attempt in posts}


async def _check_outage(lab, stack, traffic, rate, recovery, committed):
    verdict = await check(stack, traffic, faults=lab.faults)
    posts = traffic.posts()
    again = sum(posts[attempt] - count for attempt, count in committed.items())
    verdict.require(not again, f"{again} repeats of attempts that were committed before the outage")
    verdict.require(all(each.running for each in stack.processes), "a process ended")
    verdict.require(set(traffic.answers) <= {202, 503}, f"publishing answered {dict(traffic.answers)}")
    most = min(MASS_RESEND * rate * len(traffic.paths), verdict.deliveries // 2)
    verdict.require(verdict.repeats <= most, f"{verdict.repeats} repeats are a mass resend")
    verdict.measured = {"503s": str(traffic.answers[503]), "delivering again after": f"{recovery:.1f} s"}
    return verdict


async def _seconds(waiting):
    began = time.monotonic()
    await waiting
    return time.monotonic() - began


async def broker_restart(lab, *, rate, down_for, session):
    """The only broker is killed, and started again."""
    [node] = (await lab.use_own_kafka()).nodes
    stack, traffic = await _start(lab, kafka_session_timeout=session)
    async with traffic.flowing(rate):
        await traffic.wait_for_progress(100)
        committed = await _committed_attempts(stack, traffic)
        with lab.fault():
            await node.kill()
            status, _ = await asyncio.gather(traffic.publish(), asyncio.sleep(down_for))
            await node.start()
            recovery = await _seconds(traffic.wait_for_progress())
    verdict = await _check_outage(lab, stack, traffic, rate, recovery, committed)
    verdict.require(status == 503, f"publishing answered {status} with no broker")
    return verdict


async def broker_loss(lab, *, rate, rounds, session):
    """Of three brokers, the one that coordinates the groups is killed. All but the last come back."""
    kafka = await lab.use_own_kafka(size=3)
    stack, traffic = await _start(lab, kafka_session_timeout=session)
    recoveries, victim, committed = [], None, {}
    async with traffic.flowing(rate):
        for _ in range(rounds):
            if victim:
                await victim.start()
            async with Groups(stack) as groups:
                await eventually(lambda groups=groups: _in_sync(groups.admin), timeout=PATIENCE)
                coordinator = await groups.admin.find_coordinator(stack.topic("dispatcher"))
            await traffic.wait_for_progress(100)
            [victim] = [node for node in kafka.nodes if node.id == coordinator]
            committed = await _committed_attempts(stack, traffic) | committed
            with lab.fault():
                await victim.kill()
                recoveries.append(await _seconds(traffic.wait_for_progress()))
    verdict = await _check_outage(lab, stack, traffic, rate, max(recoveries), committed)
    verdict.measured["kills"] = str(rounds)
    return verdict


async def _in_sync(admin):
    topics = await admin.describe_topics(await admin.list_topics())
    return all(len(partition["isr"]) == 3 for topic in topics for partition in topic["partitions"])


async def postgres_down(lab, *, rate, down_for):
    """Postgres is stopped for `down_for` seconds, while ordered endpoints are served."""
    postgres = await lab.use_own_postgres()
    stack, traffic = await _start(lab, ordered=True)
    async with traffic.flowing(rate):
        await postgres.stop()
        first = len(traffic.offered) + 1
        await asyncio.sleep(down_for)
        await traffic.wait_for_progress()
        retried = sum(
            post.headers["X-Attempt"] == "2" and int(post.headers["X-Event-Id"][4:]) >= first
            for post in traffic.receiver.requests
        )
        listing = await traffic.seller.request("GET", "/v1/webhook-deliveries")
        await postgres.start()
    async with Groups(stack) as groups:
        catching_up = await _seconds(groups.until_idle())
    verdict = await check(stack, traffic)
    verdict.require_exactly_once()
    verdict.require(retried, "no retry was sent while Postgres was down")
    verdict.require(listing.status == 503, f"a listing answered {listing.status} while Postgres was down")
    verdict.require(set(traffic.answers) == {202}, f"publishing answered {dict(traffic.answers)}")
    verdict.measured = {"retries meanwhile": f"{retried:,}", "caught up after": f"{catching_up:.1f} s"}
    return verdict


async def database_lost(lab, *, rate, events):
    """Under a running projector the database is restored from an older dump, emptied, and rebuilt."""
    stack, traffic = await _start(lab)
    bystander = await Traffic.start(lab, stack)
    dump = stack.folder / "older.sql"
    async with traffic.flowing(rate):
        await traffic.wait_for_progress(events // 2)
        await postgres_tool(stack, "pg_dump", "--clean", f"--file={dump}")
        await traffic.wait_for_progress(events // 2)
    unlucky, refusing = await _history_by_hand(lab, stack)
    await check(stack, traffic)

    async def answers():
        return [await _answers(seller) for seller in (traffic.seller, unlucky)]

    async def restore():
        await postgres_tool(stack, "psql", "--quiet", "--set=ON_ERROR_STOP=1", f"--file={dump}")

    async def empty():
        await empty_database(stack)

    async def rebuild():
        await stack.cli("rebuild")

    before, posts, measured = await answers(), len(refusing.requests), {}
    async with bystander.flowing(rate / 4):
        for mishap in (restore, empty, rebuild):
            await mishap()
            same = eventually(
                answers, before.__eq__, timeout=PATIENCE, what=f"the same answers after {mishap.__name__}"
            )
            measured[f"same answers after {mishap.__name__}"] = f"{await _seconds(same):.1f} s"
    verdict = await check(stack, traffic, bystander)
    verdict.require_exactly_once()
    verdict.require(len(refusing.requests) == posts, "a manual attempt or a replay was sent again")
    verdict.measured = measured
    return verdict


async def _history_by_hand(lab, stack):
    """A seller with a dead delivery, a manual retry, a ping and a finished replay, all of them failed."""
    seller, refusing = await stack.seller(), await lab.receiver(500)
    endpoint = await seller.add_endpoint(refusing.url, max_attempts=1)
    await seller.publish()
    [dead] = await seller.attempts(timeout=PATIENCE)
    await seller.post(f"/v1/webhook-deliveries/{dead['id']}/retry")
    await seller.post(f"/v1/me/webhook-endpoints/{endpoint['id']}/ping")
    await seller.attempts(3, timeout=PATIENCE)
    replay = await seller.post("/v1/replays", {"from": "2020-01-01"})
    await eventually(
        lambda: seller.get(f"/v1/replays/{replay['id']}"), lambda now: now["status"] == "done", timeout=PATIENCE
    )
    return seller, refusing


async def _answers(seller):
    lists = ("/v1/events", "/v1/webhook-deliveries", "/v1/replays", "/v1/me/webhook-endpoints")
    events, attempts, *others = [await seller.every(path) for path in lists]
    assert events, "the feed is empty"
    assert events[-1]["type"] == "charge.paid", "the oldest event is not back yet"
    assert attempts, "no attempt is listed"
    details = [
        f"/v1/events/{events[0]['id']}",
        f"/v1/charges/{events[-1]['data']['object']['id']}",
        f"/v1/webhook-deliveries/{attempts[0]['id']}",
        "/v1/webhook-events",
    ]
    return events, attempts, others, [await seller.get(path) for path in details]
