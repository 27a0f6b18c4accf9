"""The guide's recipes for an outbox table, word for word, with Debezium on Kafka Connect."""

import asyncio
import json
import re
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from functools import partial

import asyncpg
import pytest

from reenvio.cli.local.kafka import LocalKafka
from reenvio.cli.local.postgres import LocalPostgres
from tests.migrating.shop import CHARGES, OLD_SENDER, Connector, Shop
from tests.support.api import Caller
from tests.support.guide import EXAMPLES, follow
from tests.support.kafka_connect import KafkaConnect
from tests.support.programs import program
from tests.support.stack import Stack, run
from tests.support.topics import read_topic
from tests.support.waiting import PATIENCE, eventually

SELLERS = MOVES, RETURNS, STAYS = "moves", "returns", "stays"
NOTICE = timedelta(seconds=8)  # where the guide says a few minutes
MICROSECOND, MILLISECOND = timedelta(microseconds=1), timedelta(milliseconds=1)
NEVER = datetime.max.replace(tzinfo=UTC)


def now():
    return datetime.now(UTC)


async def until(moment):
    await asyncio.sleep((moment - now()).total_seconds())


class Move:
    """Follows the guide for one shop, and knows which sender each row belongs to."""

    def __init__(self, stack, postgres, shop, connector, receiver):
        self.stack, self.postgres, self.shop, self.connector, self.receiver = stack, postgres, shop, connector, receiver
        self.windows = dict.fromkeys(SELLERS, (NEVER, NEVER))  # Reenvio's times, without the end
        self.unordered = set()  # the charges whose order the guide does not promise

    async def follow(self, *steps, **variables):
        texts = {name: str(value).replace(" ", "T").replace("+00:00", "Z") for name, value in variables.items()}
        script = "".join(EXAMPLES[step] for step in steps)
        return await follow(self.stack, script, self.postgres.bin, SHOP=self.postgres.url, **texts)

    def sender_of(self, row):
        since, before = self.windows[row.seller]
        return "Pagamentos/2" if since <= row.created_at < before else OLD_SENDER

    async def counted(self, result):
        metrics = (await self.stack.admin.request("GET", "/metrics")).body.decode()
        return float(re.search(rf'^reenvio_events_total{{result="{result}"}} (.+)', metrics, re.MULTILINE)[1])

    async def has_state(self, row):
        seller = Caller(self.stack, self.stack.admin.token, {"account": row.seller, "mode": "live"})
        state = partial(seller.get, f"/v1/charges/{row.charge}")
        await eventually(state, lambda seen: seen["number"] == row.number, timeout=PATIENCE, what=row)

    async def check(self):
        """Check that each row was sent once, by its own sender and in order, and that no charge's state is stale."""
        # A new row in each partition, so that all the records before them have been read when they arrive.
        for number in range(CHARGES):
            await self.shop.write(MOVES, f"ch_{number}")
        expected = Counter((row.number, self.sender_of(row)) for row in self.shop.rows)

        def sent():
            return Counter((each.json["number"], each.headers["User-Agent"]) for each in self.receiver.requests)

        await eventually(lambda: expected - sent(), lambda missing: not missing or sent() - expected, timeout=PATIENCE)
        assert sent() == expected
        arrivals = defaultdict(list)
        for body in (each.json for each in self.receiver.requests):
            arrivals[body["seller_id"], body["id"]].append(body["number"])
        assert {charge for charge, numbers in arrivals.items() if numbers != sorted(numbers)} <= self.unordered
        for row in {(row.seller, row.charge): row for row in self.shop.rows}.values():
            await self.has_state(row)


@pytest.fixture(scope="module")
async def kafka(tmp_path_factory):
    """A broker of this file's own, so that the topics can have the guide's names."""
    async with LocalKafka(tmp_path_factory.mktemp("kafka")) as launched:
        yield launched


@pytest.fixture(params=["router", "table"])
def recipe(request):
    return request.param


@pytest.fixture
async def move(recipe, kafka, receiver, enter, tmp_path):
    """A shop with old rows, its connector, and a Reenvio that was started before the topic exists."""
    settings = {"wal_level": "logical", "fsync": "off", "timezone": "America/Sao_Paulo"}
    postgres = await enter(LocalPostgres(tmp_path / "postgres", settings=settings))
    shop = Shop(pool := await enter(asyncpg.create_pool(postgres.url, min_size=1)))
    await pool.execute(EXAMPLES["outbox table"])
    for number in range(30):
        await shop.write(MOVES, f"ch_{number}", created_at=now() - timedelta(days=90), sent_at=now())
    shop.rows.clear()  # nobody may send them
    await pool.execute(EXAMPLES["outbox access"] + EXAMPLES["outbox view"])

    (sources := tmp_path / "sources.toml").write_text(EXAMPLES[f"debezium {recipe}"])
    settings = {"sources": sources, "deliver_from": "2100-01-01", "delivery_timeout": "60s"}
    stack = await enter(Stack(kafka.brokers, postgres.url, tmp_path / "stack", **settings))
    connector = Connector(await enter(KafkaConnect(tmp_path / "connect", kafka.brokers)), recipe, postgres, pool)
    await asyncio.gather(stack.serve(), connector.start())
    return Move(stack, postgres, shop, connector, receiver)


@pytest.mark.slow
async def test_each_row_is_sent_once_by_one_sender_and_in_order(move, recipe):
    shop, stack, closing = move.shop, move.stack, asyncio.Event()
    [topic] = re.findall(r'\[sources\."(.+)"]', EXAMPLES[f"debezium {recipe}"])
    assert topic in (await stack.cli("status", check=False)).stdout

    async with asyncio.TaskGroup() as tasks:
        old_sender = tasks.create_task(shop.send(stack.http, move.receiver.url))
        trading = tasks.create_task(shop.trade(SELLERS, closing))
        await import_sellers(move)
        await preview(move, topic)
        await move_sellers(move)
        await restart_the_connector(move)
        closing.set()
        await trading
        await move.check()
        assert await move.counted("repeated") > 0  # the kill

        snapshot_rows = await change_old_rows_and_take_snapshots(move)
        assert await move.counted("skipped") == {"router": 0, "table": snapshot_rows}[recipe]
        old_sender.cancel()

    assert {each.partition for each in await read_topic(stack.brokers, topic)} == set(range(6))
    assert await stack.processes[0].metric("reenvio_split_charges_total") == 0
    reasons = {dict(each.headers)["reason"].decode() for each in await stack.read("rejected")}
    assert reasons == {f"Unknown account {seller!r}" for seller in SELLERS}


async def import_sellers(move):
    await eventually(lambda: move.counted("rejected"), lambda rejected: rejected > 30, timeout=PATIENCE)
    sellers = [json.loads(EXAMPLES["sellers.jsonl"]) | {"id": each} for each in SELLERS]
    for each in sellers:
        each["endpoints"][0] |= {"url": move.receiver.url, "ordered": True}
    (move.stack.folder / "sellers.jsonl").write_text("\n".join(map(json.dumps, sellers)))
    await move.follow("format", "import")


async def preview(move, topic):
    printed = await run(await program("kcat"), "-b", move.stack.brokers, "-t", topic, "-C", "-J", "-c", "1")
    (sample := move.stack.folder / "sample.json").write_text(printed.stdout)
    [request] = json.loads((await move.stack.cli("preview", "--json", str(sample))).stdout)["requests"]
    assert request["body"] in {row["payload"] for row in await move.shop.pool.fetch("table outbox")}


async def move_sellers(move):
    """Move two sellers over, one of them past a late commit and a slow old sender, and move the other back."""
    shop, since = move.shop, (now() + NOTICE).replace(microsecond=0)
    end = since + timedelta(seconds=2)
    move.windows |= {MOVES: (since, NEVER), RETURNS: (since, end + MILLISECOND)}
    move.unordered |= {(RETURNS, f"ch_{number}") for number in range(CHARGES)}
    async with asyncio.TaskGroup() as tasks, shop.pool.acquire() as late:
        async with late.transaction():
            await shop.write(MOVES, "ch_late", by=late)
            async with shop.trading:  # since on a busy machine `reenvio pause` can take longer than the notice
                for seller in (MOVES, RETURNS):
                    tasks.create_task(move.follow("move", "outbox move", SELLER=seller, FROM=since))
                await eventually(lambda: shop.pool.fetch("table moves"), lambda moves: len(moves) == 2)
                await move.follow("move back", "outbox move back", SELLER=RETURNS, UNTIL=end)
                await eventually(lambda: move.stack.admin.get("/v1/admin/pauses"), lambda got: len(got["data"]) == 2)
            await until(end + timedelta(seconds=1))
            await shop.polling.acquire()
        await move.has_state(await shop.write(MOVES, "ch_late"))
        await asyncio.sleep(2)  # for the script to resume the seller, if it were wrong
        shop.polling.release()
    for number, moment in enumerate((since - MICROSECOND, since, end + MILLISECOND - MICROSECOND, end + MILLISECOND)):
        await shop.write(RETURNS, f"ch_edge_{number}", created_at=moment)

    # The later row of a charge, in a transaction that began first.
    async with shop.pool.acquire() as waiting, waiting.transaction():
        await asyncio.sleep(0.01)
        await shop.write(MOVES, "ch_contended")
        await shop.write(MOVES, "ch_contended", by=waiting)


async def restart_the_connector(move):
    for kill in (True, False):
        await move.connector.stop(kill=kill)
        await move.connector.start()


async def change_old_rows_and_take_snapshots(move):
    """Check that these make no event, not even a repeat, and fill the gaps. Return how many rows the snapshots saw."""
    shop, repeated, snapshot_rows = move.shop, await move.counted("repeated"), 0
    await shop.pool.execute("update outbox set sent_at = now()")
    await shop.pool.execute("delete from outbox where aggregateid like 'ch_2_'")
    await move.check()

    stopped, skipped = now() - timedelta(seconds=5), []
    for snapshot_mode in ("initial", "always"):
        await move.connector.stop()
        if snapshot_mode == "initial":
            await move.connector.lose_slot()
        await shop.write(MOVES, "ch_gap")
        skipped.append(shop.rows.pop())
        snapshot_rows += await shop.pool.fetchval("select count(*) from outbox")
        await move.connector.start(snapshot_mode)
        await shop.write(MOVES, "ch_gap")
        await move.check()
    assert await move.counted("repeated") == repeated

    shop.rows[:0] = skipped
    move.unordered.add((MOVES, "ch_gap"))
    await move.follow("outbox gap", STOPPED=stopped, STARTED=now())
    await move.check()
    return snapshot_rows
