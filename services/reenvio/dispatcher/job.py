"""One fetched attempt, as the dispatcher holds it in memory, and the Kafka records that its effects become."""

from typing import assert_never

from reenvio.dispatcher.state import FETCHED, RULES, Effect, Hold, ScheduleRetry, State
from reenvio.model import outgoing
from reenvio.model.encoding import encode
from reenvio.model.events import Publication
from reenvio.model.records import Attempt, AttemptFinished, AttemptWithdrawn, CalledOff
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.types import Millis

Place = tuple[tuple[str, int], int]  # of a record: its topic and partition, and its offset

_BYTES_PER_SLOT = 16 * 1024


class Job:
    __slots__ = ("attempt", "destination", "place", "priority", "state", "value", "weight")

    def __init__(self, place: Place, key: bytes, value: bytes, attempt: Attempt) -> None:
        self.place = place
        self.destination = key
        self.value = value  # held work is written again as it came, with any fields that a newer version added
        self.attempt = attempt
        self.state: State = FETCHED
        self.priority = RULES[attempt.kind].priority
        self.weight = 1 + len(value) // _BYTES_PER_SLOT

    def record_of(self, effect: Effect, topics: Topics, now: Millis) -> Outgoing:
        match effect:
            case AttemptFinished() | AttemptWithdrawn():
                return outgoing.fact(topics, effect)
            case ScheduleRetry(retry, destination, failed_at, due):
                return outgoing.delayed(topics, destination, encode(retry), due=due, now=failed_at)
            case Hold(wait):
                return outgoing.delayed(topics, self.destination, self.value, due=now + wait, now=now)
            case CalledOff():
                return outgoing.called_off(topics, effect)
            case Publication():
                return outgoing.publication(topics, effect)
            case _:
                assert_never(effect)
