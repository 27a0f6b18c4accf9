"""What a change of an account's window means for the events that have been published already."""

from typing import Literal, NamedTuple

from reenvio.directory.changes import SendMissed, UpdateAccount
from reenvio.model.accounts import Account, Missed
from reenvio.model.errors import Conflict
from reenvio.model.times import LAST_TIME, MINUTE, format_time
from reenvio.model.types import Millis
from reenvio.model.windows import DeliveryWindow
from reenvio.runtime.clock import new_id, now
from reenvio.runtime.settings import Settings

# A time this near may pass while the change is being written, or may have passed by another machine's clock.
_NEARLY_PAST = MINUTE

Windowed = Account | UpdateAccount


class NotSending(NamedTuple):
    state: Literal["not_begun", "ended"]
    at: Millis  # when the window begins or ended


def window_of(account: Windowed, settings: Settings) -> DeliveryWindow:
    return DeliveryWindow.of(account.deliver_from, account.deliver_until, settings.delivers_from())


def not_sending(account: Windowed, settings: Settings) -> NotSending | None:
    """Return why an event that is published now would be passed over."""
    window = window_of(account, settings)
    if window.until < now():
        return NotSending("ended", window.until)
    return NotSending("not_begun", window.since) if now() < window.since else None


def missed_edits(
    account: Account, update: UpdateAccount, settings: Settings, *, send_missed: bool | None, asked_at: Millis
) -> list[SendMissed]:
    """Return the edits that send what was passed over in the times that the update takes in.

    Raises Conflict if some were past at `asked_at`, and the caller has not said whether to send their events.
    A time that has passed since then was asked for in time, so its events are sent.
    """
    moment, before = now(), window_of(account, settings)
    opened = [part for part in window_of(update, settings).without(before) if part.since < moment + _NEARLY_PAST]
    if send_missed is None and opened and (since := opened[0].since) < asked_at:
        span = f"since {format_time(since)}" if since else "earlier"
        raise Conflict(
            f"The window would take in a time that is past, so events that were published {span} may have been passed "
            "over. Give `send_missed`: true sends them, and false does not",
            reason="in_the_past",
            field="deliver_from" if since < before.since or since == update.deliver_from else "deliver_until",
        )
    return [
        SendMissed(Missed(new_id("mis"), part.since, None if part.until == LAST_TIME else part.until, moment))
        for part in ([] if send_missed is False else opened)
    ]


def window_warnings(before: Windowed | None, after: Windowed, settings: Settings) -> list[str]:
    """Say so if the account's events are not being sent, or if it gives up times whose events have been sent."""
    warnings = []
    match not_sending(after, settings):
        case NotSending("ended", at):
            warnings.append(f"The account's events are not sent after {format_time(at)}, which is its `deliver_until`")
        case NotSending("not_begun", at):
            cause = "REENVIO_DELIVER_FROM" if after.deliver_from is None else "its `deliver_from`"
            warnings.append(f"The account's events are not sent until {format_time(at)}, which is {cause}")
    if before:
        old = window_of(before, settings)
        sent = DeliveryWindow(max(old.since, window_of(after, settings).until + 1), min(old.until, now()))
        if not sent.is_empty:
            warnings.append(
                f"`deliver_until` is past, so Reenvio sends the events that were published until "
                f"{format_time(sent.until)} all the same. Another sender should begin after that"
            )
    return warnings
