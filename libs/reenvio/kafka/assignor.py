"""Dividing partitions among a group's members, so that all of them agree on how many each topic has."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

import msgspec
from aiokafka.coordinator.assignors.range import RangePartitionAssignor
from aiokafka.coordinator.protocol import ConsumerProtocolMemberAssignment, ConsumerProtocolMemberMetadata

from reenvio.kafka.layout import Layout


class Assignor:
    """An assignor that gives one member the same partition number of each topic, even if only some have grown.

    Each member reports how many partitions it can read. The highest counts win, and are sent with the assignments.
    """

    name = RangePartitionAssignor.name

    def __init__(self, layout: Layout) -> None:
        self.counts: dict[str, int] = {}  # by topic, in the latest assignment
        self._own: dict[str, int] = {}  # as this member gave them when it joined
        self._layout = layout

    @property
    def is_outdated(self) -> bool:
        # A topic that has just appeared may have been counted by another member, and yet be unknown to the leader.
        return any(self._layout.readable(topic) > (own and self.counts[topic]) for topic, own in self._own.items())

    def metadata(self, topics: Iterable[str]) -> ConsumerProtocolMemberMetadata:
        self._own = own = {topic: self._layout.readable(topic) for topic in topics}
        return ConsumerProtocolMemberMetadata(RangePartitionAssignor.version, list(own), msgspec.json.encode(own))

    def assign(
        self, cluster: Any, members: Mapping[str, ConsumerProtocolMemberMetadata]
    ) -> dict[str, ConsumerProtocolMemberAssignment]:
        counts: dict[str, int] = {}
        for member in members.values():
            for topic, count in _counts_in(member.user_data).items():
                counts[topic] = max(count, counts.get(topic, 0))
        counted = _Cluster(cluster, counts)
        if self._layout.topics.events in counts:
            shares = self._by_lane(counted, members)
        elif self._layout.topics.mail in counts:  # one mailer has every account, and the others stand by
            whole = [(topic, list(counted.partitions_for_topic(topic) or ())) for topic in counts]
            shares = {name: whole if name == min(members) else [] for name in members}
        else:
            shares = {name: each.assignment for name, each in RangePartitionAssignor.assign(counted, members).items()}
        return {
            member: ConsumerProtocolMemberAssignment(RangePartitionAssignor.version, share, msgspec.json.encode(counts))
            for member, share in shares.items()
        }

    def on_assignment(self, assignment: ConsumerProtocolMemberAssignment) -> None:
        self.counts = self._own | _counts_in(assignment.user_data)  # it has none if some other client leads the group

    def _by_lane(
        self, cluster: "_Cluster", members: Mapping[str, ConsumerProtocolMemberMetadata]
    ) -> dict[str, list[tuple[str, list[int]]]]:
        """Give each partition of a platform's topic to the fan-out that reads what is redriven from it."""
        shares: dict[str, dict[str, list[int]]] = {member: {} for member in members}
        for topic in cluster.counts:
            readers = sorted(name for name, member in members.items() if topic in member.subscription)
            for number in cluster.partitions_for_topic(topic) or ():
                lane = number if topic == self._layout.topics.events else self._layout.lane_of(number)
                shares[readers[lane % len(readers)]].setdefault(topic, []).append(number)
        return {member: sorted(share.items()) for member, share in shares.items()}


class _Cluster(NamedTuple):
    """The cluster as the assignor is to see it."""

    real: Any
    counts: Mapping[str, int]

    def partitions_for_topic(self, topic: str) -> Collection[int] | None:
        known: set[int] | None = self.real.partitions_for_topic(topic)
        return range(self.counts[topic]) if known and topic in self.counts else known


def _counts_in(user_data: bytes | None) -> dict[str, int]:
    return msgspec.json.decode(user_data or b"{}", type=dict[str, int])
