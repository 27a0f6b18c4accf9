"""The whole move of docs/migrating.md, by its own commands, under steady load."""

import asyncio
import hashlib
import hmac
import json
import ssl
import time
from collections import Counter
from itertools import count

import pytest
import trustme
from aiohttp import web
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

from reenvio.model.times import format_time
from reenvio.runtime.clock import now
from reenvio.runtime.tasks import background
from tests.support.certificates import pem_of
from tests.support.guide import EXAMPLES, follow
from tests.support.nginx import DEMAND_CERTIFICATE, Nginx
from tests.support.waiting import eventually

TOPIC = "pagamentos.eventos"
SELLERS = ("loja_7", "banco", "returns", "last")
NOTICE = 4000  # ms from choosing a time until it comes
NEVER = 2**62


def secret_of(seller):
    return f"old-{seller}"


def old_signature(seller, timestamp, body):
    return "sha256=" + hmac.new(secret_of(seller).encode(), f"{timestamp}.".encode() + body, hashlib.sha256).hexdigest()


class OldSender:
    def __init__(self, stack, urls, tls):
        self.moved = dict.fromkeys(SELLERS, (NEVER, NEVER))
        self.sent = Counter()
        self._stack, self._urls, self._tls = stack, urls, tls

    async def run(self):
        topic, brokers = self._stack.topic(TOPIC), self._stack.brokers
        async with AIOKafkaConsumer(topic, bootstrap_servers=brokers, auto_offset_reset="earliest") as consumer:
            async for record in consumer:
                seller = json.loads(record.value)["payment"]["seller_id"]
                since, until = self.moved[seller]
                if not since <= record.timestamp <= until:
                    await self._post(seller, record.value)
                    self.sent[seller] += 1

    async def _post(self, seller, body):
        timestamp = int(time.time())
        headers = {"X-Timestamp": str(timestamp), "X-Hub-Signature": old_signature(seller, timestamp, body)}
        async with self._stack.http.post(self._urls[seller], data=body, headers=headers, ssl=self._tls) as answer:
            assert answer.status == 200


@pytest.mark.slow
async def test_each_receiver_gets_each_event_once_as_sellers_move_over_and_one_moves_back(
    new_stack, with_sources, new_receiver, enter, tmp_path
):
    published, taken = {}, Counter()

    async def verify(request):
        """As sellers wrote it for the old sender."""
        seller, body = request.path.strip("/"), await request.read()
        if request.headers["X-Hub-Signature"] != old_signature(seller, request.headers["X-Timestamp"], body):
            return web.Response(status=401)
        taken[seller, body] += 1
        return web.Response()

    receiver, authority = await new_receiver(verify), trustme.CA()
    forward = f"{DEMAND_CERTIFICATE} location / {{ proxy_pass {receiver.url}; }}"
    bank = await enter(Nginx(tmp_path, forward, authority=authority))
    urls = {each: f"{bank.tls_url if each == 'banco' else receiver.url}/{each}" for each in SELLERS}
    authority.issue_cert("platform.test").private_key_and_cert_chain_pem.write_to_path(tmp_path / "platform.pem")
    (tls := ssl.create_default_context(cafile=bank.ca_file)).load_cert_chain(tmp_path / "platform.pem")

    stack = await new_stack(
        deliver_from="2100-01-01", client_cert_file=tmp_path / "platform.pem", delivery_timeout="20s"
    )
    await with_sources(stack, EXAMPLES["sources.toml"], partitions=3)
    old, stopping = OldSender(stack, urls, tls), asyncio.Event()

    async def load():
        async with AIOKafkaProducer(bootstrap_servers=stack.brokers) as producer:
            for number in count():
                if stopping.is_set():
                    return
                seller = SELLERS[number % len(SELLERS)]
                record = EXAMPLES["sample.json"].strip().replace("loja_7", seller).replace("evt_81", f"evt_{number}")
                await producer.send(stack.topic(TOPIC), record.encode(), key=b"%d" % number)
                published[seller, record.encode()] = 1
                await asyncio.sleep(0.01)

    async def until_past(moment):
        await eventually(now, lambda clock: clock > moment + 1000)

    async with background(old.run()):
        loading = asyncio.create_task(load())
        await stack.serve("api", "dispatcher", "scheduler", "projector")
        fanout = await stack.serve("fanout")
        await follow(stack, EXAMPLES["format"])
        sellers = [json.loads(EXAMPLES["sellers.jsonl"]) | {"id": each} for each in SELLERS]
        for each in sellers:
            each["endpoints"][0] |= {
                "url": urls[each["id"]],
                "secret": secret_of(each["id"]),
                "ca_certificate": pem_of(authority),
            }
        (stack.folder / "sellers.jsonl").write_text("\n".join(map(json.dumps, sellers)))
        (stack.folder / "sample.json").write_text(EXAMPLES["sample.json"])
        assert (await follow(stack, EXAMPLES["import"])).startswith("Imported 4 seller(s).")
        sample = EXAMPLES["sample.json"].strip()
        shown = await follow(stack, EXAMPLES["preview"].replace(TOPIC, stack.topic(TOPIC)))
        assert f"X-Hub-Signature: {old_signature('loja_7', 1772366400, sample.encode())}\n" in shown
        assert shown.endswith(f"\n\n{sample}\n\n")

        for seller in SELLERS[:3]:
            old.moved[seller] = (since := now() + NOTICE), NEVER
            await follow(stack, EXAMPLES["move"], SELLER=seller, FROM=format_time(since))
            await asyncio.sleep(0.5)
        await until_past(since)
        old.moved["returns"] = since, (until := now() + NOTICE)
        await follow(stack, EXAMPLES["move back"], SELLER="returns", UNTIL=format_time(until))
        await until_past(until)
        by_old_before = old.sent.copy()

        old.moved["last"] = (since := now() + 3 * NOTICE), NEVER
        await fanout.stop()
        await stack.serve("fanout", deliver_from=format_time(since))
        await until_past(since)
        stopping.set()
        await loading
        await eventually(lambda: len(taken), lambda got: got == len(published))
        await eventually(
            lambda: stack.sql("select count(*) from event_view"), lambda rows: rows[0][0] == len(published)
        )
        by_reenvio = await eventually(
            lambda: stack.sql("select scope, count(*) from attempt_view where status = 'success' group by 1"),
            lambda rows: sum(row["count"] for row in rows) + old.sent.total() >= len(published),
        )

    assert taken == Counter(published)
    assert len(receiver.requests) == len(published) > 1000
    assert len(by_reenvio) == len(old.sent) == len(SELLERS)
    assert {seller for seller in SELLERS if old.sent[seller] > by_old_before[seller]} == {"returns", "last"}
