"""Creating Reenvio's topics and keeping their settings current."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from reenvio.kafka.clients import BATCH_BYTES, Clients, deadline
from reenvio.kafka.rejects import MAX_REJECTED_BYTES
from reenvio.kafka.topic_changes import IN_SYNC, configure, create_topics, read_settings
from reenvio.kafka.topic_requests import Described, TopicShape
from reenvio.kafka.topic_settings import TopicSetting, explain
from reenvio.model.audit import AUDIT_RETENTION
from reenvio.model.tiers import LONGEST_OVERSTAY, TIERS
from reenvio.model.times import DAY, HOUR, MAX_WAIT, MINUTE
from reenvio.model.types import Millis
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings

GRACE = 7 * DAY  # how long a role may be down before its unread records expire
SHORTEST_TOMBSTONES = HOUR  # that `migrate` accepts, on the topics that processes follow
_SEGMENT = DAY  # only whole segments expire
_KAFKA_S_SEGMENT = 7 * DAY  # its default
_FOR_EVER = 36_500 * DAY  # for a setting that has no "unlimited" value

_APPEND_TIME = TopicSetting("message.timestamp.type", "LogAppendTime")
_COMPACT = TopicSetting("cleanup.policy", "compact")
# A process that was cut off for long must still learn that a pause has ended or a token was revoked. `Tail` ends one
# that may have missed a tombstone, but takes it that none expires during its first reading.
_LASTING_TOMBSTONES = TopicSetting(
    "delete.retention.ms",
    _FOR_EVER,
    "higher",
    "a process that was cut off from Kafka may exit rather than miss a revoked token or an ended pause",
    substitutes=(365 * DAY, 30 * DAY, 7 * DAY),
    worst=SHORTEST_TOMBSTONES,
)
_STAYS_LONGER = "expired and erased data stays up to that much longer, which `kafka_clear_at` allows for"
_SLOWER_START = "a dispatcher or mailer has more to read when it starts"


@dataclass(frozen=True, kw_only=True)
class SettingsOnCluster(Settings):
    """The settings, with what the cluster has decided in their place."""

    segment: Millis


def longest_kept(settings: Settings) -> Millis:
    """Return how long an event's data can stay in Reenvio's topics after its last attempt is scheduled."""
    last_retry = MAX_WAIT + max(TIERS.values()) + LONGEST_OVERSTAY + GRACE  # each tier has its own copy
    segment = settings.segment if isinstance(settings, SettingsOnCluster) else _SEGMENT
    return max(last_retry, *_retention(settings).values()) + segment


def expiring_topics(settings: Settings) -> list[str]:
    """Return the topics whose retention `longest_kept` counts on. The platform may have made `events`."""
    return [topic for topic, kept in _retention(settings).items() if kept > 0 and topic != settings.topics.events]


def longest_segment(described: Mapping[str, Described]) -> Millis:
    """Return how long a segment of these topics can stay open. A value that is hidden counts as Kafka's default."""
    values = (each.values.get("segment.ms", "") for each in described.values())
    return min(max(_SEGMENT, *(int(it) if it.isdecimal() else _KAFKA_S_SEGMENT for it in values)), _FOR_EVER)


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


def _wanted(settings: Settings) -> dict[str, dict[str, TopicSetting]]:
    """Return the topic settings that Reenvio relies on. Any others on a topic are the operator's."""
    topics = settings.topics
    retention = _retention(settings) | {topics.audit: AUDIT_RETENTION}  # apart, since it holds no event's data
    wanted = {
        topic: [
            TopicSetting("retention.ms", kept),
            TopicSetting("retention.bytes", -1),
            TopicSetting("cleanup.policy", "delete"),
            _APPEND_TIME,
            TopicSetting("max.message.bytes", 4 * BATCH_BYTES, "higher"),
            _segments_of(_SEGMENT, _STAYS_LONGER),
        ]
        for topic, kept in retention.items()
    }
    wanted[topics.rejected] += [TopicSetting("max.message.bytes", MAX_REJECTED_BYTES, "higher")]
    # A deleted snapshot frees only whole segments.
    wanted[topics.snapshots] += [TopicSetting("segment.bytes", 128 << 20, "lower", "old snapshots take more disk")]
    for topic in (topics.started, *topics.followed_for_tombstones):
        wanted[topic] += [_COMPACT, _LASTING_TOMBSTONES]
    for topic in (topics.backlog_sizes, topics.mailboxes, topics.checkpoints):
        wanted[topic] += [_COMPACT, _segments_of(HOUR, _SLOWER_START)]
    # Only the last of each key is needed, unless its commit failed.
    wanted[topics.checkpoints] += [_uncompacted_for(HOUR, "a crash may repeat more attempts")]
    # A restore reads whatever has not been compacted, and Kafka compacts only closed segments.
    wanted[topics.backlog] += [
        TopicSetting("cleanup.policy", "compact,delete"),
        _segments_of(10 * MINUTE, _SLOWER_START),
        _uncompacted_for(10 * MINUTE, "Kafka may compact the backlog more often"),
        TopicSetting("delete.retention.ms", HOUR, "lower", "a dispatcher has more tombstones to read when it starts"),
    ]
    return {topic: {each.name: each for each in listed} for topic, listed in wanted.items()}  # a later one replaces


def _segments_of(length: Millis, cost: str) -> TopicSetting:
    return TopicSetting("segment.ms", length, "lower", cost, substitutes=(HOUR, 4 * HOUR, _SEGMENT))


def _uncompacted_for(length: Millis, cost: str) -> TopicSetting:
    return TopicSetting("min.compaction.lag.ms", length, "higher", cost)


def _in_sync(replicas: int) -> TopicSetting:
    cost = "while a partition has one replica in sync, losing that broker loses acknowledged records"
    return TopicSetting(IN_SYNC, 2 if replicas >= 3 else 1, "higher", cost)


async def migrate_topics(settings: Settings) -> list[str]:
    """Create or update Reenvio's topics. Return a line for each change, and for each optional setting that is refused.

    Partition counts are left alone. Raises Fatal if Kafka refuses a setting that Reenvio needs.
    """
    events, wanted = settings.topics.events, _wanted(settings)
    async with Clients(settings).admin_of_command() as admin, deadline(120):
        shapes = await _existing(admin, settings)
        new = await _planned(admin, settings, shapes)
        if new:
            in_sync = {topic: {IN_SYNC: _in_sync(shape.replicas)} for topic, shape in new.items()}
            await create_topics(admin, new, {topic: wanted[topic] | in_sync[topic] for topic in new})
        described = await read_settings(admin, wanted)
        for topic, shape in (shapes | new).items():
            values, overridden, *_ = described[topic]
            if shape.replicas >= 3 and IN_SYNC not in overridden and values.get(IN_SYNC, "1") == "1":
                wanted[topic][IN_SYNC] = _in_sync(shape.replicas)
        if events not in new:  # the platform may have made it, with a retention of its choosing
            wanted[events] = {_APPEND_TIME.name: _APPEND_TIME}
        changed, shortfalls = await configure(admin, wanted, described)
    return [
        *(f"Created the topic {topic}" for topic in new),
        *(f"Updated the settings of {topic}" for topic in changed if topic not in new),
        *explain(each for each in shortfalls if each.topic != events),  # which a later run would not look at
    ]


async def _existing(admin: Any, settings: Settings) -> dict[str, TopicShape]:
    partitions = {each["topic"]: each["partitions"] for each in await admin.describe_topics()}
    return {
        topic: TopicShape(len(partitions[topic]), min((len(it["replicas"]) for it in partitions[topic]), default=0))
        for topic in settings.topics.own
        if topic in partitions
    }


async def _planned(admin: Any, settings: Settings, existing: Mapping[str, TopicShape]) -> dict[str, TopicShape]:
    """Return the partitions and replicas for each topic that is missing."""
    topics = settings.topics
    if not (missing := [topic for topic in topics.own if topic not in existing]):
        return {}
    brokers = len((await admin.describe_cluster())["brokers"])
    replicas = settings.replication_factor or min(brokers, 3)
    if replicas > brokers:
        raise Fatal(f"REENVIO_REPLICATION_FACTOR is {replicas}, but the cluster has {brokers} broker(s)")
    partitions = topics.fixed_sizes | {topics.started: 1, topics.rejected: 1}
    if deliveries := existing.get(topics.deliveries):  # the dispatchers' other topics must match it
        partitions |= dict.fromkeys(topics.co_partitioned, deliveries.partitions)
    return {topic: TopicShape(partitions.get(topic, settings.partitions), replicas) for topic in missing}
