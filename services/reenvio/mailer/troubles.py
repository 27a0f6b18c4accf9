"""What is known of one destination, and how much of it the seller has been told. `Trouble` is a stored format.

Records may come twice and in any order, so each is judged by its time.
"""

from typing import Literal

from msgspec import Struct

from reenvio.model.mail import OUTAGE_REMEMBERED
from reenvio.model.times import DAY, HOUR, SECOND
from reenvio.model.types import DisabledReason, Error, Millis

SAME_OUTAGE_WITHIN = HOUR  # for destinations on one server, between their first failures
SHORTEST_OUTAGE = SECOND  # a shorter one is a healthy server that refused a delivery
BETWEEN_DEATHS = DAY  # between mails about a destination's deliveries that died outside an outage
SETTLED_REMEMBERED = 8 * DAY  # longer than a record waits in Kafka

# Of news, in the order of a mail. An `unconfirmed` destination has had no success since others on its server did.
NewsKind = Literal["disabled", "failing", "died", "recovered", "unconfirmed"]


class Cause(Struct, frozen=True, omit_defaults=True):
    error: Error | None = None
    status_code: int | None = None


class Trouble(Struct, omit_defaults=True):
    endpoint_id: str | None
    server: str
    cause: Cause = Cause()  # of the latest failure
    # The latest outage.
    since: Millis = 0  # 0 if that is unknown
    failed_at: Millis = 0
    succeeded_at: Millis = 0
    told: Literal["nothing", "start", "all"] = "all"
    # The latest disabling.
    disabled_at: Millis = 0
    untold_disabling: DisabledReason | None = None
    # The latest delivery that died outside an outage.
    died_at: Millis = 0
    death_told_at: Millis = 0
    has_untold_death: bool = False

    @property
    def is_down(self) -> bool:
        return self.failed_at > self.succeeded_at

    @property
    def news(self) -> NewsKind | None:
        """Return what the seller has yet to be told."""
        if self.untold_disabling:
            return "disabled"
        if self.is_down:
            return "failing" if self.told == "nothing" else None
        if self.told != "all":
            return "recovered"
        return "died" if self.has_untold_death else None

    @property
    def forgotten_at(self) -> Millis:
        latest = max(self.failed_at, self.succeeded_at, self.disabled_at, self.died_at)
        return latest + (OUTAGE_REMEMBERED if self.is_down else SETTLED_REMEMBERED)

    @property
    def was_disabled(self) -> bool:
        """Tell whether the endpoint was disabled in its latest outage, or since."""
        return self.disabled_at >= max(self.since, 1)

    def shares_outage_with(self, other: "Trouble") -> bool:
        return other is not self and other.server == self.server and abs(other.since - self.since) <= SAME_OUTAGE_WITHIN

    def note_outage(self, since: Millis, at: Millis, cause: Cause) -> None:
        if at <= self.failed_at or (since <= self.failed_at and at <= self.succeeded_at):  # it is late, or a repeat
            if not self.since:
                self.since, self.cause = since, cause
            return
        if self.told == "all":  # otherwise it continues the outage whose end the seller has not been told
            self.since, self.told = since, "nothing"
        self.since, self.failed_at, self.cause = self.since or since, at, cause
        self.has_untold_death = False
        self._discount_if_brief()

    def note_success(self, at: Millis) -> None:
        self.succeeded_at = max(self.succeeded_at, at)
        self._discount_if_brief()

    def note_recovery(self, at: Millis) -> None:
        """Note a success that is news even if its outage was not known."""
        if not self.failed_at:
            self.failed_at, self.told = at, "nothing"
        self.note_success(at)

    def note_disabling(self, at: Millis, reason: DisabledReason) -> None:
        if at > self.disabled_at:
            self.disabled_at, self.untold_disabling = at, reason

    def note_death(self, at: Millis, cause: Cause) -> None:
        if at > max(self.failed_at, self.died_at) and not self.is_down:
            self.died_at, self.cause, self.has_untold_death = at, cause, True

    def note_told(self, now: Millis) -> None:
        match self.news:
            case "disabled":
                self.untold_disabling = None
                self.told = "start" if self.told == "nothing" else self.told
            case "failing":
                self.told = "start"
            case "recovered":
                self.told = "all"
            case "died":
                self.has_untold_death, self.death_told_at = False, now

    def _discount_if_brief(self) -> None:
        is_brief = not self.is_down and self.succeeded_at - self.since < SHORTEST_OUTAGE
        if is_brief and self.told == "nothing" and not self.was_disabled:
            self.told, self.died_at, self.has_untold_death = "all", self.failed_at, True
