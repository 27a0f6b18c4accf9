"""The operator's operations that hold deliveries and resume them. They need only Kafka."""

from msgspec import Struct

from reenvio.controls.follower import Controls
from reenvio.controls.records import Pause
from reenvio.model.audit import Actor, Step
from reenvio.model.errors import NotFound
from reenvio.model.times import format_time
from reenvio.query.operations.access.auditor import Auditor
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.paging import Page, PageQuery, page_in_memory
from reenvio.query.operations.schemas import AccountId, Reason, RequestSchema, Time, checked_reason
from reenvio.runtime.clock import new_id, now


class NewPause(RequestSchema, kw_only=True):
    """A pause of one account's deliveries or, with no account, of everybody's."""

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
        await backend.accounts.named(body.account)
    await backend.audit.write(actor, Step("pause.create", pause.account, None, pause.id))
    await backend.controls.add(pause)
    return pause_view(pause)


async def list_pauses(controls: Controls, query: PageQuery) -> Page[PauseView]:
    """List the pauses that are in force."""
    await controls.catch_up()
    return known_pauses(controls, query)


def known_pauses(controls: Controls, query: PageQuery) -> Page[PauseView]:
    """List the pauses that this process has read, which works even while Kafka is down."""
    return page_in_memory(controls.rules.pauses.values(), query, pause_view)


async def resume(controls: Controls, audit: Auditor, actor: Actor, pause_id: str) -> None:
    """End a pause. What it held goes oldest first, unless another pause holds it too."""
    await controls.catch_up()
    if (pause := controls.rules.pauses.get(pause_id)) is None:
        raise NotFound("Unknown pause")
    await audit.write(actor, Step("pause.end", pause.account, None, pause_id))
    await controls.resume(pause_id)


def pause_view(pause: Pause) -> PauseView:
    return PauseView(pause.id, pause.account, pause.reason, format_time(pause.created_at))
