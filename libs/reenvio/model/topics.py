"""The names of Reenvio's topics and consumer groups."""

from reenvio.model.tiers import TIERS
from reenvio.runtime.settings import Settings


class Topics:
    def __init__(self, settings: Settings) -> None:
        self._prefix = prefix = settings.topic_prefix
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
        self.foreign = [topic for topic in dict.fromkeys(settings.event_topics) if topic != self.events]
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
