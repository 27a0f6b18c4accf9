"""Seeded records and answers of every shape. None stops a role, and each is accounted for."""

import json
import random
import time

import pytest

from reenvio.model.times import DAY
from tests.support.groups import Groups
from tests.support.raw_receiver import RawReceiver, says, says_and_closes, says_and_resets
from tests.support.raw_records import CODECS, Raw, batch_of, produce_batches
from tests.support.topics import create_topic
from tests.support.usage import MOST_MEGABYTES, peak_megabytes
from tests.support.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow

NOW = int(time.time() * 1000)
TIMESTAMPS = [None, None, -1, 0, -(2**61), NOW // 1000, NOW - 8 * DAY, NOW * 1000, 2**61]
NAMES = [b"descri\xe7\xe3o", b"", b"\xff" * 300, b"\0", b"due", b"traceparent", b"reason", b"reenvio-postback"]
SOURCE = [b"source_topic", b"source_partition", b"source_offset", b"source_timestamp"]
CONTENTS = [None, b"", b"0", b"-1", b"9" * 30, b"9" * 5000, b"\xff\xfe", b"\0", b"%d" % NOW, "²".encode()]
VALUES = [None, True, -1, 1e308, 2**80, "", " ", "\0", "\ud83d", "a" * 200, [], {}, {"object": {"id": "\udc00"}}]
DAMAGE = [b"", b"\\ud800", b'"', b"\\", b"\xff", b"NaN", b"[" * 3000, b"1e999", b',"mode":"live"', b"\0"]
OF_ANSWERS = [
    *(b"HTTP/1.1 %d x\r\n" % status for status in (100, 101, 204, 304, 999)),
    *(b"Content-Length: ", b"Transfer-Encoding: chunked\r\n", b"Location: ", b"Retry-After: ", b"Connection: close"),
    *(b"Content-Type: a; charset=%b\r\n" % each for each in (b"utf-16", b"utf-32", b"gbk", b"cp037", b"hex", b"\xff")),
    *(b"\r\n", b"\r\n", b"\r\n\r\n", b"\n", b"0", b"5", b"-1", b"9" * 400, b"\0", b"\xff\xd8", b"\xed\xa0\xbd", b"%"),
]


def made_up_record(chance, seller):
    event = seller.event()
    for _ in range(chance.choice([0, 0, 1, 2])):
        event[chance.choice([*event, "created_at", "charge_code", "order_code", "deliver"])] = chance.choice(VALUES)
    value = json.dumps(event).encode()
    if chance.random() < 0.3:
        at = chance.randrange(len(value))
        value = value[:at] + chance.choice(DAMAGE) + value[at + chance.randrange(3) :]
    names = chance.sample(NAMES, chance.randrange(4)) + SOURCE * chance.choice([0, 1])
    headers = tuple((name, chance.choice(CONTENTS)) for name in names)
    value = value if chance.random() < 0.95 else chance.choice(CONTENTS)
    return Raw(value, chance.choice(CONTENTS), headers, chance.choice(TIMESTAMPS))


def made_up_batches(chance, seller, count):
    return [batch_of([made_up_record(chance, seller) for _ in range(10)], n % len(CODECS)) for n in range(count)]


async def assert_unharmed(stack, *processes):
    assert (await stack.cli("status", check=False)).stderr == ""
    for process in processes:
        await process.ready()
        assert '"level":"error"' not in process.output()


async def test_no_record_stops_a_role_or_a_command(lab):
    chance, stack = random.Random(13), await lab.stack(partitions=1)
    any_time = {"message.timestamp.after.max.ms": str(2**63 - 1), "retention.ms": "-1"}
    await create_topic(stack.brokers, stack.topic("charges"), configs=any_time)
    stack.settings |= {"event_topics": stack.topic("charges"), "deliver_from": "2001-01-01"}
    api, groups = await stack.serve("api"), await lab.enter(Groups(stack))
    seller, receiver = await stack.seller(), await lab.receiver()
    await seller.add_endpoint(receiver.url)
    beside_a_huge_one = seller.event()
    odd = [
        Raw(b"{}", headers=((NAMES[0], b""),) * 100_000),
        Raw(bytes(100_000_000)),
        Raw(json.dumps(beside_a_huge_one).encode()),
    ]
    for topic in ("events", "charges"):
        batches = [batch_of(odd if topic == "events" else odd[:1], 4), *made_up_batches(chance, seller, 40)]
        assert set(await produce_batches(stack.brokers, stack.topic(topic), *batches)) == {0}
    for topic in set(stack.parsed_settings.topics.own) - {stack.topic("events"), stack.topic("rejected")}:
        await produce_batches(stack.brokers, topic, *made_up_batches(chance, seller, 2))
    await eventually(lambda: api.metric("reenvio_lag_records"), lambda lag: lag > 804)
    await stack.cli("status", check=False)

    workers = await stack.serve("fanout", "dispatcher", "scheduler", "projector")
    await groups.until_idle("fanout", "projector")
    assert await workers.metric("reenvio_events_total") == 804
    [[sendable]] = await stack.sql("select count(*) from event_view where not_sent_reason is null")
    assert len(await seller.attempts(sendable, timeout=PATIENCE)) == sendable > 150
    await seller.attempts(event_id=beside_a_huge_one["id"], status="success")
    assert "Published" in (await stack.cli("redrive")).stdout
    await groups.until_idle("fanout", "projector")
    assert peak_megabytes(workers.pid) < MOST_MEGABYTES
    await assert_unharmed(stack, api, workers)


async def test_no_answer_stops_a_role_and_each_leaves_one_row(lab):
    chance, stack = random.Random(13), await lab.stack(delivery_timeout="1s")
    process, seller, statuses = await stack.serve(), await stack.seller(), {}
    for _ in range(100):
        status, answers = chance.choice([200, 301, 429, 503, None]), []
        for _ in range(4):
            start = b"HTTP/1.1 %d x\r\n" % status if status else chance.choice(OF_ANSWERS)
            answer = (
                start + b"".join(chance.choices(OF_ANSWERS, k=chance.randrange(12))) + b"\r\n\r\n" + chance.randbytes(9)
            )
            cut = chance.randrange(len(answer))
            answers.append(
                chance.choice([says(answer[:cut], answer[cut:]), says_and_closes(answer), says_and_resets(answer)])
            )
        receiver = await lab.enter(RawReceiver(*answers))
        statuses[(await seller.add_endpoint(receiver.url, max_attempts=1))["id"]] = status
    for count in (100, 200, 300, 400):
        for endpoint_id in statuses:  # pings, which a Retry-After does not hold back
            await seller.post(f"/v1/me/webhook-endpoints/{endpoint_id}/ping")
        attempts = await seller.attempts(count, timeout=PATIENCE)

    assert len(attempts) == 400
    assert {
        each["status_code"] == statuses[each["endpoint_id"]] for each in attempts if statuses[each["endpoint_id"]]
    } == {True}
    assert await stack.read("rejected") == []
    await assert_unharmed(stack, process)
