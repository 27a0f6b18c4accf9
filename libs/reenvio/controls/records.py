"""The records of the `controls` topic, each keyed by its id. These are stored formats."""

import msgspec
from msgspec import field

from reenvio.model.encoding import Record
from reenvio.model.types import Millis, Mode

MAX_CODES = 10_000  # in each of a rule's lists

InputEnds = dict[str, tuple[int, ...]]  # of each input topic when the rule was made, by partition


class Pause(Record, tag="pause/1", frozen=True):
    """A pause of one account's deliveries, or of everybody's. It lasts until its tombstone."""

    id: str
    created_at: Millis
    reason: str
    account: str | None = None  # None for everybody


class Cancellation(Record, tag="cancellation/1", frozen=True):
    """A rule that cancels the events that match every field that is set. It has `event_ids`, a window, or both."""

    id: str
    created_at: Millis
    reason: str
    account: str | None = None
    mode: Mode | None = None
    event_ids: tuple[str, ...] = ()
    event_type: str | None = None  # a type or a prefix
    since: Millis | None = None  # of publishing
    until: Millis | None = None
    input_ends: InputEnds = field(default_factory=dict)


class Erasure(Record, tag="erasure/1", frozen=True):
    """A rule that erases the events that were published before it and have any of its codes or ids."""

    id: str
    created_at: Millis
    kafka_clear_at: Millis
    account: str
    mode: Mode = "live"
    charge_codes: tuple[str, ...] = ()
    order_codes: tuple[str, ...] = ()
    event_ids: tuple[str, ...] = ()
    whole_account: bool = False  # or else all the events of a closed account, in both modes
    input_ends: InputEnds = field(default_factory=dict)
    # Of a rule that Reenvio adds: the account itself or one child. The others may use the same codes for other buyers.
    only_of: str | None = None

    @property
    def codes(self) -> tuple[str, ...]:
        return *self.order_codes, *self.charge_codes, *self.event_ids


Control = Pause | Cancellation | Erasure
decoder: msgspec.json.Decoder[Control] = msgspec.json.Decoder(Control)
