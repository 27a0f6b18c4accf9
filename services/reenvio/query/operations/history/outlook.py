"""What holds a delivery, and what will happen to it next. The API and every page take it from `outlook_of`.

It predicts what `dispatcher/limits.py` and `dispatcher/state.py` do, and a test compares it with them.
"""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from reenvio.controls.rules import Rules
from reenvio.directory.packed_accounts import PackedAccounts
from reenvio.model.accounts import Account
from reenvio.model.types import Millis, Mode, Target
from reenvio.query.operations.schemas import Time, optional_time

PauseKind = Literal["platform_pause", "suspension", "child_pause", "endpoint_pause"]
HeldBy = Literal[PauseKind, "earlier_event", "limit"]
Next = Annotated[Literal["send", "skip"], Meta(description="With `skip`, it ends unsent: its endpoint is disabled.")]
Awaited = Literal["endpoint", "platform", "both", "turn", "time", "nothing"]


class Standing(NamedTuple):
    """What is known of a delivery itself. The defaults stand for any delivery that is ready to be sent."""

    coming: Literal["automatic", "replay", "hand"] | None = "automatic"  # whose attempt is next
    not_before: Millis | None = None  # of a retry that is not yet due
    is_stopped: bool = False  # its event is cancelled or erased
    follows_open_event: bool = False  # an earlier event of its charge has not ended at this target
    is_in_backlog: bool = False
    awaits_recovery: bool = False  # it is dead, and an automatic replay is going to cover it
    child: Account | None = None  # that its event is about, if it is a parent's copy


class Outlook(Struct, frozen=True):
    """What happens to a delivery if nothing else changes, once its time has come and nothing holds it."""

    next: Next | None
    held_by: tuple[HeldBy, ...] = ()
    not_before: Time | None = None
    awaits_recovery: Annotated[bool, Meta(description="It is sent when its server is back.")] = False

    @property
    def pauses(self) -> list[PauseKind]:
        return [each for each in self.held_by if each != "earlier_event" and each != "limit"]

    @property
    def awaits(self) -> Awaited:
        """Return who must resume the delivery, or else what it waits for."""
        if "endpoint_pause" in self.held_by:
            return "both" if len(self.held_by) > 1 else "endpoint"
        return "platform" if self.pauses else "turn" if self.held_by else "time" if self.not_before else "nothing"


_READY = Standing()


def child_pauses(rules: Rules, accounts: PackedAccounts) -> Callable[[str | None], bool]:
    """Return a test of whether a child's id has `child_pause`. It unpacks no account, so it suits many children."""

    def is_held(child: str | None) -> bool:
        is_paused = child is not None and (child in accounts.suspended or rules.has_own_pause(child))
        return is_paused and child not in accounts.closed

    return is_held


def outlook_of(
    rules: Rules, account: Account | None, mode: Mode, target: Target, delivery: Standing = _READY
) -> Outlook:
    """Say what will happen to a delivery or, given none, to those that wait for the target."""
    child = delivery.child
    if account is None or account.closed_at or delivery.is_stopped or (child and child.closed_at):
        return Outlook(None)
    if delivery.coming is None:
        return Outlook(None, awaits_recovery=delivery.awaits_recovery)
    endpoint, error = account.endpoint_of(mode, target), account.endpoint_error(mode, target)
    step: Next | None = None if error == "endpoint_deleted" else "skip" if error else "send"
    if delivery.coming == "hand":  # it starts at once
        return Outlook(step)
    # A pause also holds what will not be sent. So an endpoint that is enabled again meanwhile loses nothing.
    pauses: dict[HeldBy, bool] = {
        "platform_pause": rules.is_paused(replace(account, suspended=False)),
        "suspension": account.suspended,
        "child_pause": child is not None and (child.suspended or rules.has_own_pause(child.id)),
        "endpoint_pause": endpoint is not None and endpoint.paused,
    }
    held_by = tuple(hold for hold, applies in pauses.items() if applies)
    if step == "send" and not (held_by or delivery.not_before):
        if endpoint and endpoint.ordered and delivery.follows_open_event:
            held_by = ("earlier_event",)
        elif delivery.is_in_backlog:
            held_by = ("limit",)
    return Outlook(step, held_by, optional_time(delivery.not_before) if step else None)
