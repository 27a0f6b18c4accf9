"""Whether an account is paused, and whether an event is cancelled or erased.

An answer takes a few lookups, however many rules there are.
"""

from bisect import bisect_left, insort
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Control, Erasure, Pause
from reenvio.controls.windows import Made, Windows
from reenvio.model.accounts import Account
from reenvio.model.deliveries import type_matches
from reenvio.model.types import Millis, Mode, StopReason

_ENDS_KEPT = 100  # of an account's erasures. They matter only until the fan-out has read that far
_MOST_STEPS = 8  # from one window into the next, when a publishing time is corrected
_position = attrgetter("created_at", "id")


class Subject(Struct, frozen=True, gc=False):
    """What the rules need to know of an event."""

    account: str
    mode: Mode
    id: str
    type: str
    published_at: Millis
    charge_code: str | None
    order_code: str | None
    child: str | None = None  # of a parent's copy, which the rules of both accounts cover


class ChargeOfOrder(NamedTuple):
    """A link between a charge and an order, from an event that has both codes and was published at that time."""

    account: str
    mode: Mode
    charge_code: str
    order_code: str
    published_at: Millis
    child: str | None = None  # if the event is a parent's copy


class Rules:
    """All the controls up to some offset. Where an account is a key, None stands for everybody."""

    def __init__(self) -> None:
        self.pauses: dict[str, Pause] = {}  # these three by id
        self.cancellations: dict[str, Cancellation] = {}  # without their `input_ends`
        self.kafka_clear_at: dict[str, Millis] = {}  # all that is kept of an erasure's own record
        self.revision = 0  # the offset after the latest cancellation or erasure
        self._revisions: dict[str | None, int] = {}  # in rising order
        self._paused: set[str | None] = set()
        self._by_age: list[Cancellation] = []
        self._windows = Windows()
        self._by_event_id: dict[str, list[Cancellation]] = {}
        self._erased_until: dict[str, Millis] = {}
        self._last_erasures: dict[str, Millis] = {}  # when each account's was made
        self._erased_at: dict[str, list[Made]] = {}  # each account's latest, oldest first
        self._closed: set[str] = set()

    def add(self, control: Control, offset: int) -> None:
        if isinstance(control, Pause):
            self.pauses[control.id] = control
            self._paused.add(control.account)
            return
        self._revisions.pop(control.account, None)
        self.revision = self._revisions[control.account] = offset + 1
        if isinstance(control, Cancellation):
            self._add_cancellation(control)
        else:
            self._add_erasure(control)

    def resume(self, pause_id: str) -> None:
        if self.pauses.pop(pause_id, None):
            self._paused = {pause.account for pause in self.pauses.values()}

    def is_paused(self, account: Account | None) -> bool:
        """Tell whether the account is paused or suspended or, given None, whether everybody is paused."""
        return None in self._paused or (account is not None and (account.suspended or account.id in self._paused))

    def has_own_pause(self, account: str) -> bool:
        return account in self._paused

    def accounts_since(self, revision: int) -> list[str]:
        """Return the accounts that have a cancellation or an erasure of their own after that revision."""
        latest = takewhile(lambda each: each[1] > revision, reversed(self._revisions.items()))
        return [account for account, _ in latest if account]

    def revision_of(self, account: str) -> int:
        """Return a number that grows with each rule that may stop the account's events, or 0 if there is none."""
        return max(self._revisions.get(account, 0), self._revisions.get(None, 0))

    def cancellations_before(self, position: tuple[Millis, str] | None, limit: int) -> list[Cancellation]:
        """Return the latest cancellations before a time and an id, or the latest of all."""
        end = bisect_left(self._by_age, position, key=_position) if position else len(self._by_age)
        return self._by_age[max(end - limit, 0) : end]

    def may_be_erased(self, account: str, published_at: Millis = 0) -> bool:
        """Tell whether any event that the account published from `published_at` on could be erased."""
        last = self._last_erasures.get(account)
        return last is not None and (published_at <= last or account in self._closed)

    def stop_reason(self, event: Subject) -> StopReason | None:
        return "erased" if self.is_erased(event) else "cancelled" if self.is_cancelled(event) else None

    def is_erased(self, event: Subject) -> bool:
        if event.child and self.is_erased(_at_child(event, event.child)):
            return True
        if not self.may_be_erased(event.account, event.published_at):
            return False
        for kind, code in (("c", event.charge_code), ("o", event.order_code), ("e", event.id)):
            until = self._latest_erasure(event, kind, code or "")
            if until is not None and event.published_at <= until:
                return True
        return event.account in self._closed

    def charge_to_erase_until(self, charge: ChargeOfOrder) -> Millis | None:
        """Return the time of the erasure that covers the charge's order, if no rule covers the charge that far yet."""
        until = self._latest_erasure(charge, "o", charge.order_code)
        if until is None or charge.published_at > until:
            return None
        return until if (self._latest_erasure(charge, "c", charge.charge_code) or 0) < until else None

    def is_cancelled(self, event: Subject) -> bool:
        if event.child and self.is_cancelled(_at_child(event, event.child)):
            return True
        named_by = self._by_event_id and self._by_event_id.get(_id_key(event.account, event.id))
        if named_by and any(_covers(each, event) for each in named_by):
            return True
        at = event.published_at
        return at <= self._windows.ends_at and bool(self._windows.covering(event.account, event.mode, event.type, at))

    def publishing_time(
        self, event: Subject, topic: str, partition: int, offset: int, *, is_mapped: bool = False
    ) -> Millis:
        """Return the event's own time, unless its place in the input shows that it is on the wrong side of a rule.

        A producer's clock may be ahead, and one that corrects wrong events may give them their old timestamps. A time
        that `is_mapped` is that of the first publishing, so a snapshot that repeats a cancelled row does not revive it.
        """
        at = event.published_at
        for erasure in reversed(self._erased_at.get(event.account, ())):
            if topic not in erasure.input_ends or erasure.is_before(topic, partition, offset):
                break
            at = min(at, erasure.at)
        steps, windows = 0, self._windows
        while at <= windows.ends_at and not is_mapped:
            covering = windows.covering(event.account, event.mode, event.type, at)
            if not (covering and all(each.is_before(topic, partition, offset) for each in covering)):
                break
            if (steps := steps + 1) == _MOST_STEPS:  # the rest of a long chain of windows is passed in one step
                covering += (
                    each for each in windows.all_for(event.account) if each.is_before(topic, partition, offset)
                )
            at = max(each.at for each in covering) + 1
        return at

    def _latest_erasure(self, event: Subject | ChargeOfOrder, kind: str, code: str) -> Millis | None:
        key = f"{event.account} {event.mode} {kind} {code}"
        of_all, of_one = self._erased_until.get(key), self._erased_until.get(f"{event.child or event.account}/{key}")
        return of_all if of_one is None else max(of_one, of_all or 0)

    def _add_cancellation(self, whole: Cancellation) -> None:
        cancellation = replace(whole, input_ends={})
        if cancellation.id not in self.cancellations:  # any record may be written twice
            insort(self._by_age, cancellation, key=_position)
        self.cancellations[cancellation.id] = cancellation
        for event_id in cancellation.event_ids:
            self._by_event_id.setdefault(_id_key(cancellation.account, event_id), []).append(cancellation)
        if not cancellation.event_ids:
            self._windows.add(whole)

    def _add_erasure(self, erasure: Erasure) -> None:
        self.kafka_clear_at[erasure.id] = erasure.kafka_clear_at
        self._last_erasures[erasure.account] = max(self._last_erasures.get(erasure.account, 0), erasure.created_at)
        if erasure.input_ends:
            earlier = self._erased_at.get(erasure.account, [])
            self._erased_at[erasure.account] = [*earlier, Made(erasure.created_at, erasure.input_ends)][-_ENDS_KEPT:]
        if erasure.whole_account:
            self._closed.add(erasure.account)
        whose = f"{erasure.only_of}/{erasure.account}" if erasure.only_of else erasure.account
        for kind, codes in (("c", erasure.charge_codes), ("o", erasure.order_codes), ("e", erasure.event_ids)):
            for code in filter(None, codes):
                key = f"{whose} {erasure.mode} {kind} {code}"
                self._erased_until[key] = max(self._erased_until.get(key, 0), erasure.created_at)


def _at_child(copy: Subject, child: str) -> Subject:
    return replace(copy, account=child, child=None)


def _id_key(account: str | None, event_id: str) -> str:
    return f"{account} {event_id}"


def _covers(cancellation: Cancellation, event: Subject) -> bool:
    """Tell whether the event has the cancellation's mode, window and type. The caller checks account and ids."""
    wanted, since, until = cancellation.event_type, cancellation.since, cancellation.until
    return (
        cancellation.mode in (None, event.mode)
        and (since is None or since <= event.published_at)
        and (until is None or event.published_at <= until)
        and (not wanted or type_matches(wanted, event.type))
    )
