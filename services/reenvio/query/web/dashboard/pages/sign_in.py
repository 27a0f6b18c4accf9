"""The actions that sign in, by API key or portal link."""

from aiohttp import web

from reenvio.model.errors import Unauthorized
from reenvio.query.operations.access.authentication import identify
from reenvio.query.operations.access.portal_links import Grant, open_portal_link, use_portal_link
from reenvio.query.web.dashboard.context import PURPOSE, DashboardContext
from reenvio.query.web.ui import sign_ins


async def with_key(context: DashboardContext) -> web.Response:
    try:
        actor, scope = await identify(context.backend, context.form.get("key", "").strip())
    except Unauthorized:
        scope = None
    if scope is None:
        return context.page("sign_in", refusals=[Unauthorized("This is no API key", field="key")])
    grant = Grant(id="", expires_at=0, account=scope.account, mode=scope.mode, key_id=actor.credential)
    return sign_ins.start(context, grant, PURPOSE, counted_as=scope.account)


async def show_link(context: DashboardContext) -> web.Response:
    """Show a page that signs in by a POST. Chat previews and mail scanners fetch links, so this changes nothing."""
    try:
        await open_portal_link(context.backend, context.id)
    except Unauthorized as refusal:
        return _bad_link(context, refusal)
    return context.page("portal")


async def with_link(context: DashboardContext) -> web.Response:
    try:
        grant = await use_portal_link(context.backend, context.id)
    except Unauthorized as refusal:
        return _bad_link(context, refusal)
    return sign_ins.start(context, grant, PURPOSE, counted_as=grant.account)


def _bad_link(context: DashboardContext, refusal: Unauthorized) -> web.Response:
    return context.page("sign_in", refusals=[Unauthorized(str(refusal), reason="bad_link")])
