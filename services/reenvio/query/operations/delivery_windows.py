"""What a change of an account's window means for the events that have been published already."""

from reenvio.directory.changes import SendMissed, UpdateAccount
from reenvio.model.accounts import Account, Missed
from reenvio.model.errors import Conflict
from reenvio.model.times import LAST_TIME, MINUTE, format_time
from reenvio.model.types import Millis
from reenvio.model.windows import Window
from reenvio.runtime.clock import new_id, now
from reenvio.runtime.settings import Settings

# A time this near may pass while the change is being written, or may have passed by another machine's clock.
_NEARLY_PAST = MINUTE


def window_of(account: Account | UpdateAccount, settings: Settings) -> Window:
    return Window.of(account.deliver_from, account.deliver_until, settings.delivers_from())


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
        raise Conflict(
            f"The window would take in a time that is past, and the events {_published(opened[0])} were passed over. "
            "Give `send_missed`: true sends them, and false does not",
            reason="in_the_past",
            field="deliver_from" if since < before.since or since == update.deliver_from else "deliver_until",
        )
    return [
        SendMissed(Missed(new_id("mis"), part.since, None if part.until == LAST_TIME else part.until, moment))
        for part in ([] if send_missed is False else opened)
    ]


def window_warnings(before: Account | None, after: Account, settings: Settings) -> list[str]:
    """Say so if the account's events are not being sent, or if it gives up times whose events have been sent."""
    moment, window, warnings = now(), window_of(after, settings), []
    if window.until < moment or window.is_empty:
        warnings.append(f"This account's events are not sent, since its `deliver_until` is {format_time(window.until)}")
    elif window.since > moment:
        cause = "REENVIO_DELIVER_FROM" if after.deliver_from is None else "its `deliver_from`"
        warnings.append(f"This account's events are not sent until {format_time(window.since)}, which is {cause}")
    if before and not (old := window_of(before, settings)).is_empty and window.until < min(old.until, moment):
        sent = Window(max(old.since, window.until + 1), min(old.until, moment))
        if not sent.is_empty:
            warnings.append(f"The events {_published(sent)} are sent all the same, since `deliver_until` is past")
    return warnings


def _published(window: Window) -> str:
    until = "now" if window.until > now() else format_time(window.until)
    return f"published from {format_time(window.since)} until {until}" if window.since else f"published until {until}"
