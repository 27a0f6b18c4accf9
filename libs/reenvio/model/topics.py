"""The names of Reenvio's topics and consumer groups, and a record that is addressed to a topic."""

from collections.abc import Sequence
from typing import NamedTuple

from reenvio.model.tiers import TIERS

Headers = Sequence[tuple[str, bytes]]
DUE_HEADER = "due"  # on a record that waits in a delay tier: when it is due


class Outgoing(NamedTuple):
    topic: str
    key: bytes | None
    value: bytes | None
    headers: Headers = ()
    partition: int | None = None  # by default the writer chooses one from the key


class Topics:
    def __init__(self, prefix: str, event_topics: Sequence[str] = ()) -> None:
        self._prefix = prefix
        self.events = f"{prefix}.events"
        self.deliveries = f"{prefix}.deliveries"
        self.urgent = f"{prefix}.urgent"
        self.history = f"{prefix}.history"
        self.directory = f"{prefix}.directory"
        self.called_off = f"{prefix}.called-off"
        self.rejected = f"{prefix}.rejected"
        self.started = f"{prefix}.started"
        self.tiers = {tier: f"{prefix}.delay.{tier}" for tier in TIERS}

        # Reenvio never writes to the platform's topics, so it always has an input of its own too.
        self.foreign = [topic for topic in dict.fromkeys(event_topics) if topic != self.events]
        self.inputs = [self.events, *self.foreign]
        self.own = [
            *(self.events, self.deliveries, self.urgent, *self.tiers.values(), self.history),
            *(self.directory, self.called_off, self.rejected, self.started),
        ]
        self.read_by = {
            "fanout": self.inputs,
            "dispatcher": [self.deliveries, self.urgent],
            "scheduler": list(self.tiers.values()),
            "projector": [self.history],
        }

    def group(self, role: str) -> str:
        return f"{self._prefix}.{role}"
