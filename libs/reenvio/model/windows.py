"""An account's delivery window: the publishing times whose events Reenvio sends."""

from typing import NamedTuple

from reenvio.model.accounts import Account
from reenvio.model.times import LAST_TIME
from reenvio.model.types import Millis, NotSentReason


def window_reason(account: Account, published_at: Millis, deliver_from: Millis | None) -> NotSentReason | None:
    """Return why an event of that time is not Reenvio's to send, or None. `deliver_from` is the installation's."""
    if account.deliver_until is not None and published_at > account.deliver_until:
        return "outside_window"
    if account.deliver_from is not None:
        return "outside_window" if published_at < account.deliver_from else None
    return "too_old" if deliver_from is not None and published_at < deliver_from else None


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
