"""`reenvio migrate`, and input topics of the platform's own."""

import json
import time
from datetime import UTC, datetime

from reenvio.kafka.topics import migrate_topics
from reenvio.model.times import DAY, HOUR
from tests.support.refusals import one_line
from tests.support.topics import create_topic, kafka_admin, read_topic, topic_configs
from tests.support.waiting import eventually


async def describe(stack, name):
    """A topic's replicas in each partition, and its settings."""
    async with kafka_admin(stack.brokers) as admin:
        [topic] = await admin.describe_topics([stack.topic(name)])
    configs = await topic_configs(stack.brokers, stack.topic(name))
    return [len(each["replicas"]) for each in topic["partitions"]], configs


async def test_migrate_follows_the_settings_and_is_safe_to_repeat(new_stack):
    stack = await new_stack(migrate=False, partitions=3, replication_factor=1)
    await create_topic(stack.brokers, stack.topic("history"), configs={"compression.type": "zstd"})

    assert "REENVIO_REPLICATION_FACTOR is 99" in one_line(
        await stack.cli("migrate", replication_factor=99, check=False)
    )
    assert f"Created the topic {stack.topic('deliveries')}" in (await stack.cli("migrate")).stdout
    replicas, configs = await describe(stack, "deliveries")
    assert (replicas, configs["message.timestamp.type"]) == ([1, 1, 1], "LogAppendTime")
    replicas, configs = await describe(stack, "directory")
    assert (replicas, configs["retention.ms"]) == ([1], "-1")

    assert (await stack.cli("migrate", partitions=5)).stdout == "Topics and tables are up to date.\n"

    await stack.cli("migrate", retention="90d")
    _, configs = await describe(stack, "history")
    assert (configs["retention.ms"], configs["compression.type"]) == (str(97 * DAY), "zstd")


async def test_a_setting_is_in_force_when_migrate_ends_though_the_broker_is_busy_making_topics(new_stack):
    stack = await new_stack(migrate=False, partitions=12)
    await create_topic(stack.brokers, stack.topic("history"))
    assert f"Updated the settings of {stack.topic('history')}" in await migrate_topics(stack.parsed_settings)
    assert (await topic_configs(stack.brokers, stack.topic("history")))["retention.ms"] == str(37 * DAY)


async def test_an_existing_input_topic_comes_to_count_its_retention_from_the_append(new_stack):
    stack = await new_stack(migrate=False)
    await create_topic(stack.brokers, stack.topic("events"), configs={"retention.ms": str(3 * DAY)})
    await stack.cli("migrate")
    _, configs = await describe(stack, "events")
    assert (configs["message.timestamp.type"], configs["retention.ms"]) == ("LogAppendTime", str(3 * DAY))


async def test_no_topic_asks_for_more_than_the_8_mib_of_a_managed_cluster(stack):
    names = [name.removeprefix(stack.topic("")) for name in stack.parsed_settings.topics.own]
    assert max([int((await describe(stack, name))[1]["max.message.bytes"]) for name in names]) <= 8 * 1024 * 1024


async def test_the_platform_s_topics_are_left_alone_and_old_records_only_fill_the_feed(new_stack, receiver):
    stack, now = await new_stack(migrate=False), int(time.time() * 1000)
    names = ["charges", "refunds"]
    for name in names:
        await create_topic(stack.brokers, stack.topic(name), partitions=3, configs={"retention.ms": str(2 * DAY)})
    before = await describe(stack, "charges")
    stack.settings["event_topics"] = ",".join(map(stack.topic, names))
    stack.settings["deliver_from"] = datetime.fromtimestamp((now - HOUR) / 1000, UTC).isoformat()
    await stack.cli("migrate")
    await stack.serve()
    seller = await stack.seller()
    await seller.add_endpoint(receiver.url)

    old, paid, refunded = seller.event(), seller.event(), seller.event(type="charge.refunded")
    await stack.produce(json.dumps(old).encode(), topic="charges", key=b"ch", timestamp_ms=now - 2 * HOUR)
    await stack.produce(json.dumps(paid).encode(), topic="charges", key=b"ch")
    await stack.produce(json.dumps(refunded).encode(), topic="refunds")
    over_http = await seller.publish()

    await seller.attempts(3)
    assert {request.json["id"] for request in receiver.requests} == {paid["id"], refunded["id"], over_http["id"]}
    await eventually(lambda: seller.get(f"/v1/events/{old['id']}"), lambda it: it["not_sent_reason"] == "too_old")
    assert await describe(stack, "charges") == before
    assert [len(await read_topic(stack.brokers, stack.topic(name))) for name in names] == [2, 1]
