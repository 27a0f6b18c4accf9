"""The actions that sign in, by API key or portal link."""

from aiohttp import web

from reenvio.model.errors import Unauthorized
from reenvio.model.times import SECOND
from reenvio.query.operations.access.authentication import identify
from reenvio.query.operations.access.portal_links import LINK_LIFE, Grant, open_portal_link, use_portal_link
from reenvio.query.web.dashboard.context import PURPOSE, DashboardContext
from reenvio.query.web.dashboard.pages import in_frame
from reenvio.query.web.ui import sign_ins

_PROBE_COOKIE = "reenvio_probe"  # shows whether a frame can keep cookies, before its link is spent


async def show_form(context: DashboardContext) -> web.Response:
    if context.in_frame and not context.is_from_script:
        return in_frame.ask_the_panel(context)
    return context.page("sign_in")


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
    if not context.in_frame:
        return context.page("portal")
    context.sign_in = None  # the panel may be for another account by now, and must not show the earlier one's name
    response = context.page("portal")
    context.cookies.set(response, _PROBE_COOKIE, "1", seconds=LINK_LIFE // SECOND)
    return response


async def with_link(context: DashboardContext) -> web.Response:
    if context.form.get("framed") and not context.cookies.get(_PROBE_COOKIE):
        return context.page("no_cookies")
    try:
        grant = await use_portal_link(context.backend, context.id)
    except Unauthorized as refusal:
        return _bad_link(context, refusal)
    return sign_ins.start(context, grant, PURPOSE, counted_as=grant.account)


def _bad_link(context: DashboardContext, refusal: Unauthorized) -> web.Response:
    refusal = Unauthorized(str(refusal), reason="bad_link")
    if context.in_frame:
        return in_frame.ended_page(context, "bad_link", refusal)
    return context.page("sign_in", refusals=[refusal])
