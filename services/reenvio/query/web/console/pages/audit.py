"""The page that lists the audit, with the API's filters."""

from aiohttp import web

from reenvio.model.errors import Invalid
from reenvio.query.operations.access.audit import AuditQuery, list_audit
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.ui.list_filters import in_use, read_filters


async def show(context: ConsoleContext) -> web.Response:
    try:
        query = read_filters(context, AuditQuery)
        entries = await list_audit(context.backend, query)
    except Invalid as refusal:
        return context.page("audit", refusals=[refusal], filtered={}, entries=None)
    return context.page("audit", filtered=in_use(query), entries=entries)
