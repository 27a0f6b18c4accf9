"""The operator's operations that hold deliveries and resume them. They need only Kafka."""

from msgspec import Struct

from reenvio.controls.records import Pause
from reenvio.model.audit import Actor, Step
from reenvio.model.errors import NotFound
from reenvio.model.times import format_time
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import (
    AccountId,
    Page,
    PageQuery,
    Reason,
    RequestSchema,
    Time,
    checked_reason,
    page_in_memory,
)
from reenvio.runtime.clock import new_id, now


class NewPause(RequestSchema, kw_only=True):
    """With no account, it holds everybody's deliveries."""

    account: AccountId | None = None
    reason: Reason


class PauseView(Struct):
    id: str
    account: str | None
    reason: str
    created_at: Time


async def create_pause(backend: Backend, actor: Actor, body: NewPause) -> PauseView:
    """Hold an account's deliveries, or everybody's. It is in force within 5 seconds."""
    pause = Pause(new_id("pau"), now(), checked_reason(body.reason), body.account)
    if body.account:
        await backend.named_account(body.account)
    await backend.audit(actor, Step("pause.create", pause.account, None, pause.id))
    await backend.controls.add(pause)
    return pause_view(pause)


async def list_pauses(backend: Backend, query: PageQuery) -> Page[PauseView]:
    """List the pauses that are in force."""
    await backend.controls.catch_up()
    return known_pauses(backend, query)


def known_pauses(backend: Backend, query: PageQuery) -> Page[PauseView]:
    """As far as this process has read, so that it answers even while Kafka does not."""
    return page_in_memory(backend.rules.pauses.values(), query, pause_view)


async def resume(backend: Backend, actor: Actor, pause_id: str) -> None:
    """End a pause. What it held goes oldest first, unless another pause holds it too."""
    await backend.controls.catch_up()
    if (pause := backend.rules.pauses.get(pause_id)) is None:
        raise NotFound("Unknown pause")
    await backend.audit(actor, Step("pause.end", pause.account, None, pause_id))
    await backend.controls.resume(pause_id)


def pause_view(pause: Pause) -> PauseView:
    return PauseView(pause.id, pause.account, pause.reason, format_time(pause.created_at))
