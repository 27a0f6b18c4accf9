"""What differs in a frame of the platform's panel: the page that says why a sign-in ended, and links to a new tab."""

from typing import Literal

import msgspec
from aiohttp import web
from msgspec.structs import replace

from reenvio.directory.vault import Unreadable
from reenvio.model.errors import NotFound, Refusal
from reenvio.model.times import MINUTE
from reenvio.query.operations.access.portal_links import PORTAL_PATH
from reenvio.query.operations.access.sealed_claims import Claims, Parent, seal_claims
from reenvio.query.web.dashboard.context import PURPOSE, SITE, DashboardContext
from reenvio.query.web.ui import sign_ins
from reenvio.runtime.clock import new_id, now

EndReason = Literal["expired", "revoked", "signed_out", "missing", "replaced", "bad_link"]


def ask_the_panel(context: DashboardContext) -> web.Response:
    """Stand in for the sign-in form. `owner` is the account and mode that the frame was showing."""
    wanted = sign_ins.own_page(context, context.form.get("next", ""))
    if context.sign_in and context.form.get("owner", context.owner) == context.owner:
        return context.redirect(wanted or SITE.root)
    response = ended_page(context, "replaced" if context.sign_in else _why_ended(context))
    if wanted:
        sign_ins.return_to(context, response, wanted)
    return response


def ended_page(context: DashboardContext, reason: EndReason, *refusals: Refusal) -> web.Response:
    """Show the page whose script tells the panel."""
    context.sign_in = None  # any that the cookie holds is not the one that this frame is for
    return context.page("ended", refusals=refusals, reason=reason)


async def link_for_new_tab(context: DashboardContext) -> web.Response:
    """Make a portal link for a tab, which has none of the frame's cookies. Its sign-in ends with the frame's."""
    grant = context.sign_in
    assert grant is not None
    if not (context.in_frame and context.is_from_script):  # no other origin can send the script's headers
        raise NotFound("Only a frame's script needs such a link")
    parent = grant.parent or Parent(grant.id, grant.expires_at)
    link = replace(grant, id=new_id("link"), expires_at=now() + MINUTE, parent=parent, csrf="")
    return web.Response(text=f"{PORTAL_PATH}/{seal_claims(context.backend, link, 'link')}")


def _why_ended(context: DashboardContext) -> EndReason:
    cookie = context.cookies.get(SITE.cookie)
    try:
        claims = msgspec.json.decode(context.backend.accounts.vault.open(cookie, PURPOSE), type=Claims)
    except Unreadable:
        return "signed_out" if cookie == sign_ins.SIGNED_OUT else "missing"
    if claims.expires_at <= now():
        return "expired"
    return "signed_out" if claims.id in context.backend.spent_tokens else "revoked"
