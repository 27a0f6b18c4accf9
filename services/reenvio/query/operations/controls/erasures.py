"""The operator's operations that erase a buyer's data, or close an account. The projector clears Postgres."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from reenvio.controls.records import Erasure
from reenvio.directory.changes import CloseAccount
from reenvio.kafka.topics import longest_kept
from reenvio.model.audit import Actor, Step
from reenvio.model.errors import Invalid, NotFound, RateLimited, Unavailable
from reenvio.model.times import format_time
from reenvio.model.types import Mode, derived_id
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.controls.event_selection import GivenCodes, checked_codes, checked_ids, input_ends
from reenvio.query.operations.history.sessions import SharedHistory
from reenvio.query.operations.schemas import AccountId, RequestSchema, Time
from reenvio.runtime.clock import new_id, now

_BRIEF_WAIT = 3  # seconds


class NewErasure(RequestSchema, kw_only=True):
    """The events to erase: those published until now that have any of the codes or ids, or an order's charge."""

    account: AccountId
    mode: Mode = "live"
    charge_codes: GivenCodes | None = None
    order_codes: GivenCodes | None = None
    event_ids: GivenCodes | None = None
    dry_run: bool = False


class ErasureCount(Struct):
    events: int
    unmatched: Annotated[list[str], Meta(description="The codes and ids that match nothing.")]


class ErasureView(Struct):
    id: str
    status: Annotated[Literal["running", "done"], Meta(description="`done` once Postgres is clear.")]
    events: Annotated[int, Meta(description="Null until it is done.")] | None
    kafka_clear_at: Annotated[Time, Meta(title="When the last copy in Reenvio's own topics expires")]


async def count_erasure(backend: Backend, body: NewErasure) -> ErasureCount:
    return await _count(backend.history, await _validated(backend.accounts, body))


async def create_erasure(backend: Backend, actor: Actor, body: NewErasure) -> ErasureView:
    """Erase the data of the matching events and send nothing more for them, or just count them."""
    erasure = await _validated(backend.accounts, body)
    await backend.audit.write(actor, Step("erasure.create", body.account, body.mode, erasure.id))
    await backend.controls.add(replace(erasure, input_ends=await input_ends(backend.kafka)))
    if erasure.order_codes:
        # If Postgres cannot say now which charges the orders have, the projector asks it before the erasure is done.
        with suppress(Unavailable, RateLimited, TimeoutError):
            async with asyncio.timeout(_BRIEF_WAIT), backend.history.session(None) as session:
                charges = await session.incidents.charges_of_orders([erasure])
            await backend.controls.erase_with_their_orders(charges)
    return _view(backend, erasure.id, None)


async def _validated(accounts: AccountStore, body: NewErasure) -> Erasure:
    moment = now()
    erasure = Erasure(
        id=new_id("era"),
        created_at=moment,
        kafka_clear_at=moment + longest_kept(accounts.settings),
        account=body.account,
        mode=body.mode,
        charge_codes=checked_codes(body.charge_codes or (), "charge_codes"),
        order_codes=checked_codes(body.order_codes or (), "order_codes"),
        event_ids=checked_ids(body.event_ids or ()),
    )
    if not (erasure.charge_codes or erasure.order_codes or erasure.event_ids):
        raise Invalid(
            "Give `charge_codes`, `order_codes` or `event_ids`, with at least one entry", reason="nothing_named"
        )
    await accounts.named(body.account)
    return erasure


async def get_erasure(backend: Backend, erasure_id: str) -> ErasureView:
    """Show whether an erasure is done."""
    await backend.controls.catch_up()
    if erasure_id not in backend.controls.rules.kafka_clear_at:
        raise NotFound("Unknown erasure")
    async with backend.history.session(None) as session:
        return _view(backend, erasure_id, await session.incidents.erased_count(erasure_id))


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
    return await _count(backend.history, _of_account(backend, account_id), most)


async def _require_open_or_closed(backend: Backend, account_id: str) -> None:
    """Raise NotFound for an account that has never existed."""
    if account_id not in backend.accounts.directory.accounts.by_id.closed:
        await backend.accounts.find(account_id)


def _of_account(backend: Backend, account_id: str) -> Erasure:
    clear_at = now() + longest_kept(backend.settings)
    return Erasure(derived_id("era", account_id), now(), clear_at, account_id, whole_account=True)


async def _count(history: SharedHistory, erasure: Erasure, most: int | None = None) -> ErasureCount:
    async with history.session(None) as session:
        unmatched = [] if erasure.whole_account else await session.incidents.unmatched(erasure)
        return ErasureCount(await session.incidents.count_erased(erasure, most), unmatched)


def _view(backend: Backend, erasure_id: str, events: int | None) -> ErasureView:
    clear_at = format_time(backend.controls.rules.kafka_clear_at[erasure_id])
    return ErasureView(erasure_id, "running" if events is None else "done", events, clear_at)
