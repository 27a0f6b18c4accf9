"""`reenvio migrate` on a Kafka that refuses topic settings, as managed clusters do."""

from datetime import UTC, datetime, timedelta

import pytest

from reenvio.model.times import DAY, HOUR
from tests.support.refusals import one_line
from tests.support.stack import Stack
from tests.support.topic_policy import kafka_with_policy
from tests.support.topics import configure_topic, kafka_admin, topic_configs
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

# As Amazon's documentation lists them.
MSK_SERVERLESS = {
    "allowed": "cleanup.policy compression.type max.message.bytes message.timestamp.difference.max.ms "
    "message.timestamp.type retention.bytes retention.ms",
    "only_at_creation": "cleanup.policy",
    "most": {"max.message.bytes": 8 << 20},
}
# Like Confluent Cloud's.
RANGES = {
    "least": {"segment.ms": 4 * HOUR, "segment.bytes": 50 << 20},
    "most": {"delete.retention.ms": 701 * DAY, "max.message.bytes": 8 << 20},
}
UP_TO_DATE = "Topics and tables are up to date.\n"


@pytest.fixture(scope="module")
async def kafka(tmp_path_factory):
    properties = {"log.cleaner.backoff.ms": "200"}
    async with kafka_with_policy(tmp_path_factory.mktemp("kafka"), properties=properties) as started:
        yield started


@pytest.fixture
async def stack(kafka, postgres_url, tmp_path, enter):
    kafka.policy.set()
    return await enter(Stack(kafka.brokers, postgres_url, tmp_path, migrate=False, partitions=1))


def named(output):
    """Return what `migrate` says of each setting that it goes without."""
    lines = [line.strip().split(" is ", 1) for line in output.splitlines() if line.startswith("  ")]
    assert len(dict(lines)) == len(lines)
    return dict(lines)


def without_changes(output):
    return "".join(line for line in output.splitlines(True) if not line.startswith(("Created", "Updated", "Applied")))


async def setting(stack, topic, name):
    return (await topic_configs(stack.brokers, stack.topic(topic)))[name]


async def all_settings(stack):
    return {topic: await topic_configs(stack.brokers, topic) for topic in stack.parsed_settings.topics.own}


async def test_on_a_cluster_like_msk_serverless_it_names_what_is_refused_and_delivers(kafka, stack, new_receiver):
    kafka.policy.set(**MSK_SERVERLESS, error="INVALID_CONFIG")
    first = (await stack.cli("migrate")).stdout
    # Not min.insync.replicas, whose default is what one replica needs.
    assert named(first).keys() == {"delete.retention.ms", "min.compaction.lag.ms", "segment.bytes", "segment.ms"}
    assert named(first)["segment.bytes"].startswith(f"{1 << 30} on {stack.topic('directory-snapshots')}: ")
    assert "Updated" not in first
    made = await all_settings(stack)
    assert made[stack.topic("backlog")]["cleanup.policy"] == "compact,delete"
    assert {each["message.timestamp.type"] for each in made.values()} == {"LogAppendTime"}

    assert (await stack.cli("migrate")).stdout == without_changes(first)
    assert await all_settings(stack) == made

    longer = (await stack.cli("migrate", retention="90d")).stdout
    assert f"Updated the settings of {stack.topic('backlog')}\n" in longer
    assert without_changes(longer) == without_changes(first)
    assert await setting(stack, "backlog", "retention.ms") == str(97 * DAY)
    assert await setting(stack, "backlog", "cleanup.policy") == "compact,delete"

    await stack.serve()
    seller, receiver = await stack.seller(), await new_receiver(500, 200)
    await seller.add_endpoint(receiver.url)
    await seller.publish()
    await seller.attempts(1, status="success", timeout=60)
    for command in ("status", "rebuild"):
        await stack.cli(command)

    erasure = await stack.admin.post("/v1/admin/erasures", {"account": seller.account, "order_codes": ["or_1"]})
    closing = await stack.cli("erase", "--account", seller.account, "--close-account", "--yes", "--no-wait")
    for clear_at in (erasure["kafka_clear_at"], closing.stdout.split()[-1].rstrip(".")):
        days = (datetime.fromisoformat(clear_at) - datetime.now(UTC)) / timedelta(days=1)
        assert round(days) == 90 + 7 + 7  # Kafka's own segments last a week


async def test_a_value_out_of_range_gives_way_to_a_near_one(kafka, stack):
    kafka.policy.set(**RANGES)
    first = (await stack.cli("migrate")).stdout
    assert {name: said.split()[0] for name, said in named(first).items()} == {
        "segment.ms": "4h",
        "delete.retention.ms": "365d",
    }
    assert await setting(stack, "backlog", "segment.ms") == str(4 * HOUR)
    assert await setting(stack, "backlog", "delete.retention.ms") == str(HOUR)
    assert await setting(stack, "events", "segment.ms") == str(DAY)
    assert (await stack.cli("migrate")).stdout == without_changes(first)

    kafka.policy.set()
    assert without_changes((await stack.cli("migrate")).stdout) == UP_TO_DATE
    assert await setting(stack, "backlog", "segment.ms") == str(HOUR // 6)


async def test_an_upgrade_keeps_the_settings_that_can_no_longer_be_given(kafka, stack):
    await stack.cli("migrate")
    await configure_topic(stack.brokers, stack.topic("history"), {"segment.ms": str(HOUR), "retention.ms": "9"})
    async with kafka_admin(stack.brokers) as admin:
        await admin.delete_topics([stack.topic("mailboxes")])
        await eventually(admin.list_topics, lambda topics: stack.topic("mailboxes") not in topics)

    kafka.policy.set(**MSK_SERVERLESS, error="INVALID_REQUEST", words="No.")
    said = named((await stack.cli("migrate", retention="60d")).stdout)
    assert list(said) == ["segment.ms"]
    assert said["segment.ms"].startswith(f"7d on {stack.topic('mailboxes')}: ")
    assert await setting(stack, "mailboxes", "cleanup.policy") == "compact"
    assert await setting(stack, "history", "retention.ms") == str(67 * DAY)
    assert await setting(stack, "history", "segment.ms") == str(HOUR)
    assert await setting(stack, "backlog", "segment.ms") == str(HOUR // 6)


async def test_nothing_is_said_of_a_refused_setting_whose_default_is_right(kafka, stack):
    kafka.policy.set(refused="retention.bytes min.insync.replicas")
    assert without_changes((await stack.cli("migrate")).stdout) == UP_TO_DATE
    assert await setting(stack, "controls", "delete.retention.ms") == str(36_500 * DAY)


@pytest.mark.parametrize(
    ("rules", "topic", "refused"),
    [
        ({"refused": "cleanup.policy segment.ms"}, "backlog", "cleanup.policy=compact,delete for {}"),
        ({"refused": "message.timestamp.type"}, "events", "message.timestamp.type=LogAppendTime for {}"),
        ({"most": {"max.message.bytes": 2 << 20}}, "rejected", "max.message.bytes=8388608 for {}"),
        ({"most": {"retention.ms": 30 * DAY}}, "backlog", f"retention.ms={37 * DAY} for {{}}"),
        ({"least": {"partitions": 2}}, "events", "to create {} with 1 partition(s) and 1 replica(s)"),
    ],
    ids=["compaction", "timestamps", "size", "retention", "partitions"],
)
async def test_what_it_cannot_do_without_stops_it_before_the_topic_is_made(kafka, stack, rules, topic, refused):
    kafka.policy.set(**rules, words="Ask your administrator.")
    line = one_line(await stack.cli("migrate", check=False))
    assert line.startswith(f"reenvio: Kafka refused {refused.format(stack.topic(topic))}")
    assert line.endswith(": Ask your administrator.")
    async with kafka_admin(stack.brokers) as admin:
        assert stack.topic(topic) not in await admin.list_topics()


async def test_a_retention_that_one_topic_refuses_changes_no_topic(kafka, stack):
    await stack.cli("migrate")
    before = await all_settings(stack)
    kafka.policy.set(most={"retention.ms": 90 * DAY})  # enough for `rejected`, which has no 7 days added
    line = one_line(await stack.cli("migrate", retention="90d", check=False))
    assert f"retention.ms={97 * DAY} for {stack.topic('backlog')}" in line
    assert line.endswith(f"{97 * DAY} is out of range")
    assert await all_settings(stack) == before


async def test_tombstones_that_cannot_last_an_hour_stop_it(kafka, stack):
    await stack.cli("migrate")
    await configure_topic(stack.brokers, stack.topic("tokens"), {"delete.retention.ms": "1000"})
    kafka.policy.set(refused="delete.retention.ms")
    line = one_line(await stack.cli("migrate", check=False))
    assert f"{stack.topic('tokens')}, and Reenvio needs at least {HOUR}: Cannot set delete.retention.ms" in line


@pytest.mark.parametrize("tombstones_last", [1, DAY], ids=["expired", "kept"])
async def test_a_process_that_was_cut_off_never_accepts_a_revoked_token(stack, tombstones_last):
    await stack.cli("migrate")
    eager = {"cleanup.policy": "compact", "segment.ms": "100", "min.cleanable.dirty.ratio": "0.0"}
    await configure_topic(stack.brokers, stack.topic("tokens"), eager | {"delete.retention.ms": str(tombstones_last)})
    process = await stack.serve("api")
    operator = await stack.operator("admin")
    await operator.get("/v1/admin/tokens")

    async def left(key):
        await stack.produce(b"so that a segment closes", topic="tokens", key=b"filler")
        return [record.value for record in await stack.read("tokens") if record.key == key.encode()]

    process.freeze()
    await stack.produce(b"for the fetch that the process has sent", topic="tokens", key=b"first")
    await eventually(lambda: left("first"))
    await stack.produce(b"old", b"new", topic="tokens", key=b"second")
    await stack.produce(None, topic="tokens", key=operator.id.encode())
    expired = tombstones_last == 1
    await eventually(lambda: left(operator.id), lambda values: values == ([] if expired else [None]), timeout=120)
    assert await left("second") == [b"new"]
    process.thaw()

    if expired:
        await eventually(lambda: not process.running)
        assert f"Kafka compacted {stack.topic('tokens')} while this process was cut off" in process.output()
    else:
        await eventually(lambda: operator.request("GET", "/v1/admin/tokens"), lambda answer: answer.status == 401)
        await process.ready()
