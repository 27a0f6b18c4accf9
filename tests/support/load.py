"""Makes and sends charge events whose bodies are about 1 KB, and no easier to compress than real ones."""

import asyncio
import json
import random
import re
import time
from urllib.parse import urlsplit

from reenvio.model.encoding import encode
from reenvio.model.topics import Outgoing

BATCH = 500  # events in a request
_LENGTH = re.compile(rb"Content-Length: (\d+)")


def charge(chance):
    def token(length):
        return chance.randbytes(length // 2).hex()

    return {
        "id": f"ch_{token(20)}",
        "status": "paid",
        "amount": chance.randrange(100, 100_000),
        "currency": "BRL",
        "payment_method": "pix",
        "customer": {
            "id": f"cus_{token(20)}",
            "name": f"Cliente {token(12)}",
            "email": f"{token(14)}@example.com",
            "address": {"line": f"Rua {token(16)}, 120", "city": "São Paulo", "state": "SP", "country": "BR"},
        },
        "items": [
            {"id": f"it_{token(16)}", "description": f"Produto {token(12)}", "quantity": 1, "amount": 995}
            for _ in range(3)
        ],
        "pix": {"end_to_end_id": token(32), "qr_code": f"00020126580014br.gov.bcb.pix0136{token(150)}5802BR"},
        "metadata": {"channel": "checkout", "session": token(32)},
    }


def events(kafka, accounts, count, *, first=0, per_account=10, per_charge=1, padding=0, postback_url=None):
    """Yield (event id, record) for the input topic. An id ends in its number's last digit.

    The accounts take turns of `per_account` events.
    A charge's `per_charge` events follow one another directly, which is the hardest case for an ordered endpoint.
    `padding` adds that many bytes, and `postback_url` may hold `{number}`.
    """
    chance, partitions = random.Random(first), len(kafka.partitions(kafka.topics.events))
    for number in range(first, first + count):
        subject, event_id = charge(chance), f"evt_{chance.randbytes(8).hex()}{number % 10}"
        if per_charge > 1:
            subject["id"] = f"ch_{number // per_charge:020}"
        event = {
            "id": event_id,
            "account": accounts[number // per_account % len(accounts)],
            "mode": "live",
            "type": "charge.paid",
            "order_code": f"or_{chance.randbytes(8).hex()}",
            "data": {"object": subject},
        }
        if padding:
            subject["padding"] = "x" * padding
        if postback_url:
            event["postback_url"] = postback_url.format(number=number)
        partition = number // per_charge % partitions  # the standard hash is slow, and the producer shares the cores
        yield event_id, Outgoing(kafka.topics.events, subject["id"].encode(), encode(event), partition=partition)


def payments(kafka, accounts, count, *, first, topic):
    """Yield the charges that `events` makes, in the shape of the example in docs/migrating.md."""
    for event_id, record in events(kafka, accounts, count, first=first):
        event = json.loads(record.value)
        payment = event["data"]["object"] | {"seller_id": event["account"]}
        value = {"id": event_id, "event": "PAYMENT_RECEIVED", "ts": int(time.time()), "payment": payment}
        yield event_id, Outgoing(topic, record.key, encode(value), partition=record.partition)


async def produce_at(rate, kafka, source, *, every=0.005):
    """Produce at a steady rate, and return when each event was handed to the producer."""
    began, sent_at = time.monotonic(), {}
    while True:
        await asyncio.sleep(every)
        due = min(int((time.monotonic() - began) * rate) - len(sent_at), 5000)
        batch = [event for _, event in zip(range(due), source, strict=False)]
        if len(batch) < due and not batch:
            return sent_at
        sent_at |= dict.fromkeys((event_id for event_id, _ in batch), time.monotonic())
        await kafka.writer.write(record for _, record in batch)


async def send_all(url, requests, *, at_once, status):
    """Write whole HTTP requests straight to streams, and read each answer."""
    address = urlsplit(url)

    async def send_some():
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        for request in requests:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(_LENGTH.search(head)[1]))
            assert int(head[9:12]) == status, body
        writer.close()

    await asyncio.gather(*(send_some() for _ in range(at_once)))


async def to_kafka(installation, records):
    for start in range(0, len(records), 5000):
        await installation.kafka.writer.write(records[start : start + 5000])


async def one_by_one(installation, records):
    await _post(installation.stack, "/v1/admin/events", (record.value for record in records), at_once=64)


async def in_batches(installation, records):
    batches = (records[start : start + BATCH] for start in range(0, len(records), BATCH))
    bodies = (b'{"events":[%b]}' % b",".join(record.value for record in batch) for batch in batches)
    await _post(installation.stack, "/v1/admin/events/batch", bodies, at_once=4)


async def _post(stack, path, bodies, *, at_once):
    head = f"POST {path} HTTP/1.1\r\nHost: api\r\nAuthorization: Bearer {stack.admin.token}\r\n".encode()
    requests = (b"%bContent-Length: %d\r\n\r\n%b" % (head, len(body), body) for body in bodies)
    await send_all(stack.url, requests, at_once=at_once, status=202)
