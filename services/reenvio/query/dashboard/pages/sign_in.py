"""Signing in, by API key or portal link, and signing out."""

import re
from contextlib import suppress

from aiohttp import web

from reenvio.model.errors import Unauthorized
from reenvio.model.times import SECOND
from reenvio.model.types import Scope
from reenvio.query.dashboard import sessions
from reenvio.query.dashboard.rendering import ROOT, link
from reenvio.query.dashboard.request_context import Visit
from reenvio.query.operations.authentication import identify, spend_pass, use_portal_link

_OUR_PAGE = re.compile(rf"{ROOT}([/?][!-~]*)?")


async def show(visit: Visit) -> web.Response:
    return visit.page("sign_in")


async def with_key(visit: Visit) -> web.Response:
    try:
        scope, key = await identify(visit.backend, visit.form.get("key", "").strip())
    except Unauthorized as refusal:
        return visit.page("sign_in", refusal=refusal, refused="key")
    wanted = visit.form.get("next", "")
    return _enter(visit, scope, key.id, wanted if _OUR_PAGE.fullmatch(wanted) else ROOT)


async def with_link(visit: Visit) -> web.Response:
    if visit.request.method == "HEAD":  # a link checker must not spend it
        return visit.page("sign_in")
    try:
        return _enter(visit, await use_portal_link(visit.backend, visit.id), None, ROOT)
    except Unauthorized as refusal:
        return visit.page("sign_in", refusal=refusal, refused="link")


async def sign_out(visit: Visit) -> web.Response:
    assert visit.session is not None
    with suppress(Unauthorized):  # another tab was quicker
        await spend_pass(visit.backend, visit.session)
    response = visit.redirect(link("sign-in"))
    visit.set_cookie(response, sessions.COOKIE, "", seconds=0)
    return response


def _enter(visit: Visit, scope: Scope, key_id: str | None, address: str) -> web.Response:
    response = visit.redirect(address)
    cookie = sessions.new_session(visit.backend, scope, key_id)
    visit.set_cookie(response, sessions.COOKIE, cookie, seconds=sessions.LIFE // SECOND)
    return response
