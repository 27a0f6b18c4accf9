"""One attempt, as the dispatcher holds it in memory."""

from reenvio.dispatcher.destination import Destination, of_endpoint
from reenvio.dispatcher.state import QUEUED, RULES, State
from reenvio.model.limits import slots_for
from reenvio.model.records import Attempt

Place = tuple[tuple[str, int], int]  # of a record: its topic and partition, and its offset


class Job:
    """An attempt that was fetched from `place`, or taken from the backlog, where it has the key `held_as`."""

    __slots__ = (
        "attempt",
        "cleared_at",
        "copy",
        "destination",
        "held_as",
        "held_at",
        "is_within_share",
        "own_destination",
        "place",
        "priority",
        "state",
        "turn",
        "value",
        "weight",
    )

    def __init__(self, partition: int, key: bytes, value: bytes, attempt: Attempt, place: Place | None = None) -> None:
        delivery = attempt.delivery
        if delivery.endpoint_id:
            self.own_destination = of_endpoint(partition, delivery.account, delivery.endpoint_id)
        else:
            self.own_destination = Destination(partition, delivery.account, key.decode(errors="replace"))
        self.destination = self.own_destination  # or, once held, one that it shares with a scope's further hosts
        self.value = value  # held work is written as it came, with any fields that a newer version added
        self.attempt = attempt
        self.place = place
        self.held_as: bytes | None = None
        self.held_at = 0  # its offset in the backlog, or an earlier one
        self.copy: object = None  # the local copy of the backlog that it was taken from
        self.turn: bytes | None = None  # the charge whose later events wait for it, while it is being sent
        self.cleared_at = 0  # a revision of the operator's rules that is known not to stop it
        self.is_within_share = False  # it was fetched from `deliveries`
        self.state: State = QUEUED
        self.priority = RULES[attempt.kind].priority
        self.weight = slots_for(len(value))
