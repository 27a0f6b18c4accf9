"""The operator's operations that stop wrong events from being sent. Only their counts need Postgres."""

from contextlib import suppress
from datetime import tzinfo
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from reenvio.controls.records import Cancellation
from reenvio.model.audit import Actor, Step
from reenvio.model.errors import Invalid, Mistakes, NotFound, RateLimited, Unavailable
from reenvio.model.events import checked_pattern
from reenvio.model.times import Window, format_time, parse_window, require_forwards
from reenvio.model.types import Millis, Mode
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.controls.event_selection import GivenCodes, Unmatched, checked_ids, input_ends
from reenvio.query.operations.counts import Behind, Count
from reenvio.query.operations.paging import Page, PageQuery, page_in_memory
from reenvio.query.operations.schemas import (
    AccountId,
    GivenTime,
    Reason,
    RequestSchema,
    Time,
    TypeFilter,
    checked_reason,
    optional_time,
)
from reenvio.runtime.clock import new_id, now

_Count = Annotated[int, Meta(description="Null while Postgres cannot count.")]


class NewCancellation(RequestSchema, kw_only=True):
    """The events to cancel: `account` with `event_ids`, or else those that were published in a window."""

    reason: Reason
    account: AccountId | None = None
    mode: Annotated[Mode, Meta(description="Both, unless told.")] | None = None
    event_ids: GivenCodes | None = None
    event_type: TypeFilter | None = None
    since: GivenTime | None = field(default=None, name="from")
    until: GivenTime | None = field(default=None, name="to")
    dry_run: bool = False


class CancellationCounts(Count):
    events: int
    already_delivered: Annotated[int, Meta(description="Those of the events that reached any target.")]
    unmatched: Unmatched = field(default_factory=list)


class CancellationView(Struct):
    id: str
    reason: str
    account: str | None
    mode: Mode | None
    event_ids: tuple[str, ...]
    event_type: str | None
    since: Time | None = field(name="from")
    until: Time | None = field(name="to")
    created_at: Time


class CountedCancellation(CancellationView):
    events: _Count | None = None
    already_delivered: _Count | None = None
    history_behind_seconds: Behind = 0


async def count_cancellation(backend: Backend, body: NewCancellation) -> CancellationCounts:
    cancellation = await validated(backend.accounts, body)
    behind = await backend.history_lag.measure()
    async with backend.history.session(None) as session:
        counts = await session.incidents.count_cancelled(cancellation)
        unmatched = await session.incidents.unmatched(cancellation) if cancellation.event_ids else []
    return CancellationCounts(*counts, unmatched, history_behind_seconds=behind)


async def create_cancellation(backend: Backend, actor: Actor, body: NewCancellation) -> CancellationView:
    """Never send the matching events again, or just count them. This cannot be undone."""
    cancellation = await validated(backend.accounts, body)
    if not cancellation.event_ids:
        cancellation = replace(cancellation, input_ends=await input_ends(backend.kafka))
    await backend.audit.write(actor, Step("cancellation.create", body.account, body.mode, cancellation.id))
    await backend.controls.add(cancellation)
    return _view(cancellation)


async def list_cancellations(backend: Backend, query: PageQuery) -> Page[CountedCancellation]:
    """List cancellations, newest first."""
    page = await list_uncounted(backend, query)
    await _add_counts(backend, page.data)
    return page


async def list_uncounted(backend: Backend, query: PageQuery) -> Page[CountedCancellation]:
    await backend.controls.catch_up()
    return page_in_memory(backend.controls.rules.cancellations_before(query.after, query.size + 1), query, _uncounted)


async def get_cancellation(backend: Backend, cancellation_id: str) -> CountedCancellation:
    """Show a cancellation, with the number of its events."""
    await backend.controls.catch_up()
    if (cancellation := backend.controls.rules.cancellations.get(cancellation_id)) is None:
        raise NotFound("Unknown cancellation")
    await _add_counts(backend, [view := _uncounted(cancellation)])
    return view


async def validated(accounts: AccountStore, body: NewCancellation) -> Cancellation:
    moment = now()
    with Mistakes() as mistakes:
        with mistakes.noted():
            since, until = _window(body, accounts.settings.timezone, moment)
        with mistakes.noted():
            reason = checked_reason(body.reason)
        with mistakes.noted():
            event_ids = _event_ids(body)
        with mistakes.noted():
            event_type = None if body.event_type is None else checked_pattern(body.event_type, "event_type")
        if body.account:
            await accounts.named(body.account)
    return Cancellation(new_id("can"), moment, reason, body.account, body.mode, event_ids, event_type, since, until)


def _window(body: NewCancellation, zone: tzinfo, moment: Millis) -> Window:
    since, until = parse_window(body.since, body.until, zone, ("from", "to"))
    if body.event_ids is None and since is None:
        raise Invalid("Give `account` with `event_ids`, or else `from`", field="from", reason="ids_or_window")
    if since is not None and since > moment:
        raise Invalid(
            "`from` is in the future, and only what has been published can be cancelled", field="from", reason="future"
        )
    require_forwards(since, until)
    if since is None and until is None:  # ids alone stay cancelled, however often they are published
        return None, None
    return since, moment if until is None else min(until, moment)


def _event_ids(body: NewCancellation) -> tuple[str, ...]:
    if body.event_ids == []:
        raise Invalid("`event_ids` is empty", field="event_ids")
    if body.event_ids and not body.account:
        message = "`event_ids` needs an `account`, since an id is unique only within one"
        raise Invalid(message, field="event_ids", reason="needs_account")
    return checked_ids(body.event_ids or ())


async def _add_counts(backend: Backend, views: list[CountedCancellation]) -> None:
    behind = await backend.history_lag.for_listing(is_empty=False) if views else 0
    with suppress(Unavailable, RateLimited):
        for view in views:
            async with backend.history.session(None) as session:
                counts = await session.incidents.count_cancelled(backend.controls.rules.cancellations[view.id])
            (view.events, view.already_delivered), view.history_behind_seconds = counts, behind


def _uncounted(cancellation: Cancellation) -> CountedCancellation:
    return CountedCancellation(**asdict(_view(cancellation)))


def _view(rule: Cancellation) -> CancellationView:
    window = optional_time(rule.since), optional_time(rule.until)
    covered = rule.account, rule.mode, rule.event_ids, rule.event_type, *window
    return CancellationView(rule.id, rule.reason, *covered, format_time(rule.created_at))
