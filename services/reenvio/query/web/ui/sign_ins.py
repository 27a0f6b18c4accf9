"""Starts and ends a sign-in, returns to the page that was wanted, and refuses cross-site forms.

A sign-in is stored, encrypted, in its cookie, so every API process can read it without Postgres.
"""

import hmac
import re
import secrets
import time
from contextlib import suppress
from copy import copy
from urllib.parse import quote, unquote

from aiohttp import web
from msgspec.structs import replace

from reenvio.model.errors import Forbidden, RateLimited, Unauthorized
from reenvio.model.times import DAY, HOUR, SECOND
from reenvio.query.operations.access.sealed_claims import Claims, seal_claims, spend_claims
from reenvio.query.web.ui.request_context import Notice, RequestContext
from reenvio.runtime.clock import new_id, now

LIFE = 12 * HOUR
_COOKIE_LIFE = LIFE + 7 * DAY  # so that a page can say that the sign-in has ended
_RETURN_COOKIE, _RETURN_WITHIN = "reenvio_return", 900  # seconds; a portal link cannot carry the page that was wanted
_UNSENT_COOKIE = "reenvio_unsent"
SIGNED_OUT = "signed_out"  # in place of a frame's sign-in, so that no panel takes it for one that was lost


def start(context: RequestContext, claims: Claims, purpose: str, *, counted_as: str) -> web.Response:
    """Sign in with these claims, under a new id and expiry."""
    if not context.backend.sign_ins.allows(counted_as, time.monotonic()):
        raise RateLimited("There are too many sign-ins")
    claims = replace(claims, id=new_id("ses"), expires_at=now() + LIFE, csrf=secrets.token_urlsafe(24))
    cookies, signed_in = context.cookies, copy(context)
    signed_in.sign_in = claims  # only the sign-in that a notice was made for can read it
    wanted = own_page(context, context.form.get("next") or unquote(cookies.get(_RETURN_COOKIE)))
    notice = Notice("sign_in_renewed", is_warning=True) if cookies.get(_UNSENT_COOKIE) else None
    response = signed_in.redirect(wanted or context.site.root, notice)
    sealed = seal_claims(context.backend, claims, purpose)
    cookies.set(response, context.site.cookie, sealed, seconds=_COOKIE_LIFE // SECOND)
    for name in filter(cookies.get, (_RETURN_COOKIE, _UNSENT_COOKIE)):
        cookies.delete(response, name)
    return response


async def end(context: RequestContext) -> None:
    """End the request's sign-in, if it has one, with all copies of its cookie and the dashboards that it opened."""
    if context.sign_in:
        with suppress(Unauthorized):  # another tab has already signed out
            await spend_claims(context.backend, context.sign_in)


async def sign_out(context: RequestContext) -> web.Response:
    await end(context)
    response = context.redirect(context.site.link("sign-in"))
    if context.in_frame:
        context.cookies.set(response, context.site.cookie, SIGNED_OUT, seconds=_COOKIE_LIFE // SECOND)
    else:
        context.cookies.delete(response, context.site.cookie)
    return response


def ask_to_sign_in(context: RequestContext, *, is_page: bool) -> web.Response:
    """Afterwards a form or a download returns to the page that it was on."""
    request, site = context.request, context.site
    wanted = request.raw_path if is_page else referring_page(context)
    notice = "sign_in_ended" if is_page else "sign_in_ended_first"
    has_ended = not is_page or context.cookies.get(site.cookie)
    address = site.link("sign-in", next=None if wanted == site.root else wanted)
    response = context.redirect(
        address, Notice(notice, is_warning=True) if has_ended and not context.in_frame else None
    )
    if wanted and not is_page:
        return_to(context, response, wanted)
    if context.in_frame and not is_page:  # the panel signs in again at once, so the seller is told after that
        context.cookies.set(response, _UNSENT_COOKIE, "1", seconds=_RETURN_WITHIN)
    return response


def return_to(context: RequestContext, response: web.Response, page: str) -> None:
    """Have the next sign-in lead to this page."""
    context.cookies.set(response, _RETURN_COOKIE, quote(page, safe=""), seconds=_RETURN_WITHIN)


def referring_page(context: RequestContext) -> str | None:
    return own_page(context, re.sub(r"\Ahttps?://[^/]*", "", context.request.headers.get("Referer", "")))


def check_origin(request: web.Request, public_url: str) -> None:
    """Refuse a cross-site form. This also protects the sign-in form, which has no CSRF token yet."""
    if site := request.headers.get("Sec-Fetch-Site"):
        ours = site in ("same-origin", "none")
    else:
        origin = request.headers.get("Origin")
        ours = origin is None or origin == public_url.rstrip("/") or origin.partition("://")[2] == request.host
    if not ours:
        raise Forbidden("This form was sent from another site")


def check_token(sign_in: Claims, token: str) -> None:
    if not hmac.compare_digest(sign_in.csrf.encode(), token.encode()):
        raise Forbidden("This form belongs to another sign-in")


def own_page(context: RequestContext, address: str) -> str | None:
    return address if re.fullmatch(rf"{context.site.root}([/?][!-~]*)?", address) else None
