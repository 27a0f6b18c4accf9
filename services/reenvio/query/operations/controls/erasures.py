"""The operator's operations that erase a buyer's data, or close an account. The projector clears Postgres."""

import asyncio
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from reenvio.controls.records import Erasure
from reenvio.directory.changes import CloseAccount
from reenvio.kafka.topics import longest_kept
from reenvio.model.audit import Actor, Step
from reenvio.model.errors import Invalid, Mistakes, NotFound, RateLimited, Unavailable
from reenvio.model.times import format_time
from reenvio.model.types import Mode, Scope, derived_id
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.controls.event_selection import (
    GivenCodes,
    Unmatched,
    checked_codes,
    checked_ids,
    input_ends,
)
from reenvio.query.operations.controls.past_erasures import find_erasure
from reenvio.query.operations.counts import Count
from reenvio.query.operations.history.sessions import SharedHistory
from reenvio.query.operations.schemas import AccountId, RequestSchema, Time
from reenvio.runtime.clock import new_id, now

_BRIEF_WAIT = 3  # seconds
_MOST_NAMED = 100  # children

KeptByChildren = Annotated[int, Meta(description="How many children's own events keep the data of erased copies.")]
KeptBy = Annotated[list[str], Meta(description=f"The first {_MOST_NAMED} of those children. Erase for each of them.")]


class NewErasure(RequestSchema, kw_only=True):
    """The events to erase: those published until now that have any of the codes or ids, or an order's charge."""

    account: AccountId
    mode: Mode = "live"
    charge_codes: GivenCodes | None = None
    order_codes: GivenCodes | None = None
    event_ids: GivenCodes | None = None
    dry_run: bool = False


class ErasureCount(Count):
    events: int
    unmatched: Unmatched
    kept_by: KeptBy = field(default_factory=list)
    kept_by_children: KeptByChildren = 0

    def matches_none_of(self, codes: Iterable[str]) -> bool:
        """Say whether that is certain. A code with no events may still match a charge whose events have expired."""
        return not (self.events or self.history_behind_seconds) and set(map(str.strip, codes)) <= set(self.unmatched)


class ErasureView(Struct, omit_defaults=True):
    id: str
    status: Annotated[Literal["running", "done"], Meta(description="`done` once Postgres is clear.")]
    events: Annotated[int, Meta(description="Null until it is done.")] | None
    kafka_clear_at: Annotated[Time, Meta(title="When the last copy in Reenvio's own topics expires")]
    kept_by: KeptBy = field(default_factory=list)
    kept_by_children: KeptByChildren = 0


async def count_erasure(backend: Backend, body: NewErasure) -> ErasureCount:
    return await count_covered(backend, await validated(backend.accounts, body))


async def create_erasure(backend: Backend, actor: Actor, body: NewErasure) -> ErasureView:
    """Erase the data of the matching events and send nothing more for them, or just count them."""
    erasure = await validated(backend.accounts, body)
    await backend.audit.write(actor, Step("erasure.create", body.account, body.mode, erasure.id))
    await backend.controls.add(replace(erasure, input_ends=await input_ends(backend.kafka)))
    if erasure.order_codes:
        # If Postgres cannot say now which charges the orders have, the projector asks it before the erasure is done.
        with suppress(Unavailable, RateLimited, TimeoutError):
            async with asyncio.timeout(_BRIEF_WAIT), backend.history.session(None) as session:
                charges = await session.incidents.charges_of_orders([erasure])
            await backend.controls.erase_with_their_orders(charges)
    view = _view(backend, erasure.id, None)
    if backend.accounts.directory.accounts.by_id.children_of(body.account):
        with suppress(Unavailable, RateLimited, TimeoutError):  # they are named again once it is done
            async with asyncio.timeout(_BRIEF_WAIT), backend.history.session(None) as session:
                view.kept_by, view.kept_by_children = await session.incidents.kept_by_children(erasure, _MOST_NAMED)
    return view


async def validated(accounts: AccountStore, body: NewErasure) -> Erasure:
    with Mistakes() as mistakes:
        with mistakes.noted():
            charges = checked_codes(body.charge_codes or (), "charge_codes")
        with mistakes.noted():
            orders = checked_codes(body.order_codes or (), "order_codes")
        with mistakes.noted():
            event_ids = checked_ids(body.event_ids or ())
        if not (body.charge_codes or body.order_codes or body.event_ids):
            message = "Give `charge_codes`, `order_codes` or `event_ids`, with at least one entry"
            mistakes.note(Invalid(message, reason="nothing_named"))
        await accounts.named(body.account)
    clear_at = (moment := now()) + longest_kept(accounts.settings)
    return Erasure(new_id("era"), moment, clear_at, body.account, body.mode, charges, orders, event_ids)


async def get_erasure(backend: Backend, erasure_id: str) -> ErasureView:
    """Show whether an erasure is done and, once a parent's is, which children still have the data."""
    await backend.controls.catch_up()
    if erasure_id not in backend.controls.rules.kafka_clear_at:
        raise NotFound("Unknown erasure")
    async with backend.history.session(None) as session:
        view = _view(backend, erasure_id, await session.incidents.erased_count(erasure_id))
        if not (view.status == "done" and await session.incidents.has_copies()):
            return view
    if (erasure := await find_erasure(backend.kafka, erasure_id)).codes:
        async with backend.history.session(None) as session:
            view.kept_by, view.kept_by_children = await session.incidents.kept_by_children(erasure, _MOST_NAMED)
    return view


async def close_account(backend: Backend, actor: Actor, account_id: str) -> ErasureView:
    """Close an account for good, and erase all its events. After a failure it is safe to repeat."""
    await backend.accounts.catch_up()
    await _require_open_or_closed(backend, account_id)
    # The directory first, so that no event is accepted after the erasure.
    await backend.accounts.directory.change(
        actor, account_id, lambda: [] if backend.accounts[account_id].closed_at else [CloseAccount()]
    )
    if (erasure := _of_account(backend, account_id)).id not in backend.controls.rules.kafka_clear_at:
        await backend.controls.add(erasure)
    return _view(backend, erasure.id, None)


async def count_account(backend: Backend, account_id: str, *, most: int | None = None) -> ErasureCount:
    """Count the events that `close_account` would erase, up to `most`."""
    await _require_open_or_closed(backend, account_id)
    return await count_covered(backend, _of_account(backend, account_id), most)


async def _require_open_or_closed(backend: Backend, account_id: str) -> None:
    """Raise NotFound for an account that has never existed."""
    if account_id not in backend.accounts.directory.accounts.by_id.closed:
        await backend.accounts.find(account_id)


def closing_id(account_id: str) -> str:
    """Return the id of the erasure that closes an account."""
    return derived_id("era", account_id)


def _of_account(backend: Backend, account_id: str) -> Erasure:
    clear_at = now() + longest_kept(backend.settings)
    return Erasure(closing_id(account_id), now(), clear_at, account_id, whole_account=True)


async def count_covered(backend: Backend, erasure: Erasure, most: int | None = None) -> ErasureCount:
    """Count the events that an erasure covers, whether it has been made or not."""
    behind = await backend.history_lag.measure()
    async with backend.history.session(None) as session:
        unmatched = [] if erasure.whole_account else await session.incidents.unmatched(erasure)
        events = await session.incidents.count_erased(erasure, most)
        kept = await session.incidents.kept_by_children(erasure, _MOST_NAMED) if events and erasure.codes else ([], 0)
    return ErasureCount(events, unmatched, *kept, history_behind_seconds=behind)


async def known_codes(history: SharedHistory, scope: Scope, name: str, codes: Collection[str]) -> set[str]:
    """Return those of the `order_codes` or `charge_codes`, as `name` says, for which an erasure would find anything."""
    erasure = replace(Erasure("", now(), 0, *scope), **{name: tuple(codes)})
    async with history.session(None) as session:
        unmatched = set(await session.incidents.unmatched(erasure))
    return {code for code in codes if code.strip() not in unmatched}


def _view(backend: Backend, erasure_id: str, events: int | None) -> ErasureView:
    clear_at = format_time(backend.controls.rules.kafka_clear_at[erasure_id])
    return ErasureView(erasure_id, "running" if events is None else "done", events, clear_at)
