"""Creating Reenvio's topics and keeping their settings current."""

import asyncio
from typing import Any

from aiokafka import errors
from aiokafka.admin import NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from reenvio.kafka.clients import BATCH_BYTES, Clients, deadline
from reenvio.kafka.rejects import MAX_REJECTED_BYTES
from reenvio.model.audit import AUDIT_RETENTION
from reenvio.model.tiers import LONGEST_OVERSTAY, TIERS
from reenvio.model.times import DAY, HOUR, MAX_WAIT, MINUTE
from reenvio.model.types import Millis
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

GRACE = 7 * DAY  # how long a role may be down before its unread records expire
_SEGMENT = DAY  # only whole segments expire
_FOR_EVER = 36_500 * DAY  # for a setting that has no "unlimited" value
_SET_ON_THE_TOPIC = 1  # Kafka's code for the source of a config value


def longest_kept(settings: Settings) -> Millis:
    """Return how long an event's data can stay in Reenvio's topics after its last attempt is scheduled."""
    last_retry = MAX_WAIT + max(TIERS.values()) + LONGEST_OVERSTAY + GRACE  # each tier has its own copy
    return max(last_retry, *_retention(settings).values()) + _SEGMENT


def _retention(settings: Settings) -> dict[str, Millis]:
    topics = settings.topics
    return {
        topics.events: GRACE,
        topics.deliveries: GRACE,
        topics.urgent: GRACE,
        topics.bulk: GRACE,
        topics.backlog: max(settings.retention, MAX_WAIT) + GRACE,
        topics.backlog_sizes: -1,
        **{topics.tiers[tier]: wait + LONGEST_OVERSTAY + GRACE for tier, wait in TIERS.items()},
        topics.history: settings.retention + GRACE,
        topics.called_off: max(settings.retention, MAX_WAIT) + GRACE,
        topics.rejected: max(settings.retention, GRACE),
        topics.directory: -1,
        topics.snapshots: -1,
        topics.spent_tokens: 13 * HOUR,  # a sign-in lasts 12
        topics.started: -1,
        topics.checkpoints: -1,
        topics.controls: -1,  # a backup or an input topic may be of any age
        topics.notices: GRACE,
        topics.mail: GRACE,
        topics.mailboxes: -1,
        topics.tokens: -1,
        topics.event_types: -1,
        topics.idempotency_keys: DAY + HOUR,  # a key lasts a day
    }


def _configs(settings: Settings) -> dict[str, dict[str, Any]]:
    """Return the topic settings that Reenvio relies on. Any others on a topic are the operator's."""
    topics = settings.topics
    common = {
        "cleanup.policy": "delete",
        "retention.bytes": -1,
        "segment.ms": _SEGMENT,
        "message.timestamp.type": "LogAppendTime",
        "max.message.bytes": 4 * BATCH_BYTES,
    }
    retention = _retention(settings) | {topics.audit: AUDIT_RETENTION}  # apart, since it holds no event's data
    configs = {topic: common | {"retention.ms": kept} for topic, kept in retention.items()}
    configs[topics.rejected]["max.message.bytes"] = MAX_REJECTED_BYTES
    configs[topics.snapshots]["segment.bytes"] = 128 * 1024 * 1024  # a deleted snapshot frees only whole segments
    for topic in (topics.started, topics.controls, topics.tokens, topics.event_types):
        # A process that was cut off for long must still learn that a pause has ended or a token was revoked.
        configs[topic] |= {"cleanup.policy": "compact", "delete.retention.ms": _FOR_EVER}
    for topic in (topics.backlog_sizes, topics.mailboxes):
        configs[topic] |= {"cleanup.policy": "compact", "segment.ms": HOUR}
    # Only the last of each key is needed, unless its commit failed.
    configs[topics.checkpoints] |= {"cleanup.policy": "compact", "segment.ms": HOUR, "min.compaction.lag.ms": HOUR}
    # A restore reads whatever has not been compacted, and Kafka compacts only closed segments.
    configs[topics.backlog] |= {
        "cleanup.policy": "compact,delete",
        "segment.ms": 10 * MINUTE,
        "min.compaction.lag.ms": 10 * MINUTE,
        "delete.retention.ms": HOUR,  # of tombstones
    }
    return configs


async def migrate_topics(settings: Settings) -> list[str]:
    """Create or update Reenvio's topics, and return a line for each change. Partition counts are left alone."""
    clients, topics, configs = Clients(settings), settings.topics, _configs(settings)
    async with clients.admin_of_command() as admin, deadline(60):
        existing = set(await admin.list_topics())
        missing = {topic: config for topic, config in configs.items() if topic not in existing}
        await _create(admin, settings, missing, await _dispatcher_partitions(admin, settings, existing))
        done = [f"Created the topic {topic}" for topic in missing]
        for topic, config in configs.items():
            if topic == topics.events:  # the platform may have made it, with a retention of its choosing
                config = {"message.timestamp.type": "LogAppendTime"}
            if topic in existing and await _configure(admin, topic, config):
                done.append(f"Updated the settings of {topic}")
        return done


async def _dispatcher_partitions(admin: Any, settings: Settings, existing: set[str]) -> int:
    """Return the partition count for new dispatcher topics. If `deliveries` exists, they must match it."""
    if settings.topics.deliveries not in existing:
        return settings.partitions
    [described] = await admin.describe_topics([settings.topics.deliveries])
    return len(described["partitions"])


async def _create(
    admin: Any, settings: Settings, configs: dict[str, dict[str, Any]], dispatcher_partitions: int
) -> None:
    if not configs:
        return
    topics = settings.topics
    brokers = len((await admin.describe_cluster())["brokers"])
    replicas = settings.replication_factor or min(brokers, 3)
    if replicas > brokers:
        raise Fatal(f"REENVIO_REPLICATION_FACTOR is {replicas}, but the cluster has {brokers} broker(s)")
    partitions = topics.fixed_sizes | {topics.started: 1, topics.rejected: 1}
    partitions |= dict.fromkeys(topics.co_partitioned, dispatcher_partitions)
    in_sync = {"min.insync.replicas": 2 if replicas >= 3 else 1}
    new = [
        NewTopic(topic, partitions.get(topic, settings.partitions), replicas, topic_configs=_text(config | in_sync))
        for topic, config in configs.items()
    ]
    for topic, code, message in (await admin.create_topics(new)).topic_errors:
        if errors.for_code(code) not in (errors.NoError, errors.TopicAlreadyExistsError):
            raise Fatal(f"Kafka refused to create {topic}: {message}")
    while not set(configs) <= set(await admin.list_topics()):  # brokers learn of them a moment later
        await asyncio.sleep(0.05)


async def _configure(admin: Any, topic: str, config: dict[str, Any]) -> bool:
    current = await _overrides(admin, topic)
    wanted = current | _text(config)  # Kafka drops every override that is left out
    if wanted == current:
        return False
    [altered] = await admin.alter_configs([ConfigResource(ConfigResourceType.TOPIC, topic, wanted)])
    _check(topic, altered)
    while await _overrides(admin, topic) == current:  # a process that starts next must not read the old retention
        await asyncio.sleep(0.05)
    return True


async def _overrides(admin: Any, topic: str) -> dict[str, str]:
    [described] = await admin.describe_configs([ConfigResource(ConfigResourceType.TOPIC, topic)])
    _check(topic, described)
    return {name: value for name, value, _, source, *_ in described.resources[0][4] if source == _SET_ON_THE_TOPIC}


def _check(topic: str, answer: Any) -> None:
    code, message, *_ = answer.resources[0]
    if code:
        raise Fatal(f"Kafka refused to configure {topic}: {message}")


def _text(config: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in config.items()}
