"""The operation that lists the audit."""

import asyncio
from typing import Annotated

from msgspec import Meta, Struct

from reenvio.model.audit import AuditEntry
from reenvio.model.errors import Unavailable
from reenvio.model.times import format_time
from reenvio.model.types import Mode
from reenvio.query.operations.access.audit_copy import copy_audit
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.paging import Page, WindowQuery, page_of
from reenvio.query.operations.schemas import Time

_CATCH_UP_WITHIN = 5  # seconds


class AuditQuery(WindowQuery, kw_only=True):
    account: str | None = None
    actor: str | None = None


class AuditView(Struct):
    id: str
    at: Time
    actor: Annotated[str, Meta(description="A token's name, a link's `actor`, a key's id, `admin`, `cli`, `reenvio`.")]
    credential: Annotated[str, Meta(description="The id of that token, link or key.")] | None
    action: str
    account: str | None
    mode: Mode | None
    target: Annotated[str, Meta(description="The id of what was changed, read or sent.")] | None
    detail: str | None


async def list_audit(backend: Backend, query: AuditQuery) -> Page[AuditView]:
    """List who did what, newest first. It has all that was done before the call."""
    window = query.window(backend.settings.timezone)
    async with backend.history.session(None) as session:
        try:
            await asyncio.wait_for(copy_audit(backend.kafka, session), _CATCH_UP_WITHIN)
        except TimeoutError:
            raise Unavailable("The audit is catching up; try again shortly", reason="audit_behind") from None
        found = await session.incidents.audit(
            query.account, query.actor, window=window, after=query.after, limit=query.size
        )
    return page_of(found, _view)


def _view(entry: AuditEntry) -> AuditView:
    step = entry.action, entry.account, entry.mode, entry.target, entry.detail
    return AuditView(entry.id, format_time(entry.at), entry.actor, entry.credential, *step)
