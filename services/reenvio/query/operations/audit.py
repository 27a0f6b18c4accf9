"""The operation that lists the audit."""

import asyncio
from typing import Annotated

from msgspec import Meta, Struct

from reenvio.model.errors import Unavailable
from reenvio.model.times import format_time
from reenvio.model.types import Mode
from reenvio.postgres import audit
from reenvio.postgres.database import Row
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.schemas import Page, Time, WindowQuery, page_of, row_position
from reenvio.query.projector.audit_projection import project_audit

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
    window, after = query.window(backend.settings.timezone), query.after
    async with backend.connection(None) as connection:
        try:
            await asyncio.wait_for(project_audit(backend.kafka, connection), _CATCH_UP_WITHIN)
        except TimeoutError:
            raise Unavailable("The audit is catching up; try again shortly", reason="audit_behind") from None
        found = await audit.find(
            connection, account=query.account, actor=query.actor, window=window, after=after, limit=query.size + 1
        )
    return page_of(found, query, _view, row_position)


def _view(row: Row) -> AuditView:
    same = (name for name in AuditView.__struct_fields__ if name != "at")
    return AuditView(at=format_time(row["created_at"]), **{name: row[name] for name in same})
