"""An account's delivery window: the publishing times whose events Reenvio sends."""

from typing import NamedTuple

from reenvio.model.times import LAST_TIME
from reenvio.model.types import Millis


class DeliveryWindow(NamedTuple):
    """A span of publishing times, with both ends included. It is empty if `until` is before `since`."""

    since: Millis
    until: Millis

    @classmethod
    def of(
        cls, deliver_from: Millis | None, deliver_until: Millis | None, default_from: Millis | None
    ) -> "DeliveryWindow":
        """Make an account's window from its two fields and REENVIO_DELIVER_FROM."""
        since = default_from if deliver_from is None else deliver_from
        return cls(since or 0, LAST_TIME if deliver_until is None else deliver_until)

    @property
    def is_empty(self) -> bool:
        return self.until < self.since

    def without(self, other: "DeliveryWindow") -> list["DeliveryWindow"]:
        """Return the parts of this window that the other lacks, earliest first."""
        before = DeliveryWindow(self.since, min(self.until, other.since - 1))
        after = DeliveryWindow(max(self.since, other.until + 1), self.until)
        return [part for part in ([self] if other.is_empty else [before, after]) if not part.is_empty]
