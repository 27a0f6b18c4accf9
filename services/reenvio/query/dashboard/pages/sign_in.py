"""The pages that sign in, by API key or portal link, and sign out."""

import re
from contextlib import suppress

from aiohttp import web

from reenvio.model.errors import Unauthorized
from reenvio.model.times import SECOND
from reenvio.model.types import Scope
from reenvio.query.dashboard import sessions
from reenvio.query.dashboard.rendering import ROOT, link
from reenvio.query.dashboard.request_context import RequestContext
from reenvio.query.operations.authentication import identify, spend_token, use_portal_link

_OUR_PAGE = re.compile(rf"{ROOT}([/?][!-~]*)?")


async def show(context: RequestContext) -> web.Response:
    return context.page("sign_in")


async def with_key(context: RequestContext) -> web.Response:
    try:
        scope, key = await identify(context.backend, context.form.get("key", "").strip())
    except Unauthorized as refusal:
        return context.page("sign_in", refusal=refusal, refused="key")
    wanted = context.form.get("next", "")
    return _start_session(context, scope, key.id, wanted if _OUR_PAGE.fullmatch(wanted) else ROOT)


async def with_link(context: RequestContext) -> web.Response:
    if context.request.method == "HEAD":  # a link checker must not use up the one-time link
        return context.page("sign_in")
    try:
        return _start_session(context, await use_portal_link(context.backend, context.id), None, ROOT)
    except Unauthorized as refusal:
        return context.page("sign_in", refusal=refusal, refused="link")


async def sign_out(context: RequestContext) -> web.Response:
    assert context.session is not None
    with suppress(Unauthorized):  # another tab has already signed out
        await spend_token(context.backend, context.session)
    response = context.redirect(link("sign-in"))
    context.set_cookie(response, sessions.COOKIE, "", seconds=0)
    return response


def _start_session(context: RequestContext, scope: Scope, key_id: str | None, address: str) -> web.Response:
    response = context.redirect(address)
    cookie = sessions.new_session(context.backend, scope, key_id)
    context.set_cookie(response, sessions.COOKIE, cookie, seconds=sessions.LIFE // SECOND)
    return response
