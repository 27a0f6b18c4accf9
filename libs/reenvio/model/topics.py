"""The names of Reenvio's topics and consumer groups, and a record that is addressed to a topic."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from reenvio.model.tiers import TIERS

Headers = Sequence[tuple[str, bytes]]
TOPIC_NAME = r"[A-Za-z0-9._-]{1,200}"
NOT_FROM_KAFKA = OVER_HTTP, FROM_FILE = "http", "file"  # the `source_topic` of events published in these ways
DUE_HEADER = "due"  # on a retry that waits in a delay tier or in the backlog: when it is due
OWN_HEADER = ("reenvio-own", b"1")  # on an event that Reenvio made itself, which no other sender has
DESTINATION_HEADER = "destination"  # on a chain, so that it can follow its destination to another partition
POSTBACK_HEADER = "reenvio-postback"  # on a test event: its postback URL with the credentials, encrypted


class Outgoing(NamedTuple):
    topic: str
    key: bytes | None
    value: bytes | None
    headers: Headers = ()
    partition: int | None = None  # by default the writer chooses one from the key


def home_of(key: bytes, partitions: int) -> int:
    """Return a key's partition in any of Reenvio's topics but `events`."""
    return zlib.crc32(key) % partitions


class Topics:
    def __init__(
        self, prefix: str, event_topics: Sequence[str] = (), mapped: Sequence[str] = (), *, has_mailer: bool = False
    ) -> None:
        self._prefix = prefix
        self.events = f"{prefix}.events"
        self.deliveries = f"{prefix}.deliveries"
        self.urgent = f"{prefix}.urgent"
        self.bulk = f"{prefix}.bulk"
        self.backlog = f"{prefix}.backlog"
        self.backlog_sizes = f"{prefix}.backlog-sizes"
        self.history = f"{prefix}.history"
        self.directory = f"{prefix}.directory"
        self.snapshots = f"{prefix}.directory-snapshots"
        self.spent_tokens = f"{prefix}.spent-tokens"
        self.called_off = f"{prefix}.called-off"
        self.controls = f"{prefix}.controls"
        self.tokens = f"{prefix}.tokens"
        self.event_types = f"{prefix}.event-types"
        self.idempotency_keys = f"{prefix}.idempotency-keys"
        self.audit = f"{prefix}.audit"
        self.notices = f"{prefix}.notices"
        self.mail = f"{prefix}.mail"
        self.mailboxes = f"{prefix}.mailboxes"
        self.rejected = f"{prefix}.rejected"
        self.started = f"{prefix}.started"
        self.checkpoints = f"{prefix}.checkpoints"
        self.tiers = {tier: f"{prefix}.delay.{tier}" for tier in TIERS}

        # Reenvio never writes to the platform's topics, so it always has an input of its own too.
        self.foreign = [topic for topic in dict.fromkeys([*event_topics, *mapped]) if topic != self.events]
        self.mapped = frozenset(mapped)  # their records are not in Reenvio's shape
        self.inputs = [self.events, *self.foreign]
        # One dispatcher has the same partition number of each of these, so equally many of each are in use.
        self.co_partitioned = [self.deliveries, self.urgent, self.bulk, self.backlog, self.backlog_sizes]
        # Compacted, and a running process that missed a tombstone would keep the entry for ever.
        self.followed_for_tombstones = [self.controls, self.tokens, self.event_types]
        # These use that many partitions, whatever the setting says or the topic has.
        self.fixed_sizes = {
            self.directory: 1,
            self.snapshots: 2,
            self.spent_tokens: 1,
            self.called_off: 1,
            self.controls: 1,
            self.tokens: 1,
            self.event_types: 1,
            self.idempotency_keys: 1,
            self.audit: 1,
            self.checkpoints: 1,
            self.mail: 1,
            self.mailboxes: 1,
        }
        self.own = [
            *(self.events, *self.co_partitioned, *self.tiers.values(), self.history, self.notices),
            *(*self.fixed_sizes, self.rejected, self.started),
        ]
        self.read_by = {
            "fanout": self.inputs,
            "dispatcher": [self.deliveries, self.urgent, self.bulk],
            "scheduler": list(self.tiers.values()),
            "projector": [self.history],
        }
        if has_mailer:
            self.read_by["mailer"] = [self.notices, self.mail]

    def setting_of(self, foreign: str) -> str:
        return "REENVIO_SOURCES" if foreign in self.mapped else "REENVIO_EVENT_TOPICS"

    def group(self, role: str) -> str:
        return f"{self._prefix}.{role}"
