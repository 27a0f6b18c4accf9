"""Dashboard sessions and CSRF checks.

A session is stored, encrypted, in its cookie, so every API process can read it without Postgres.
"""

import hmac
import secrets
import time

from aiohttp import web

from reenvio.model.errors import Forbidden, RateLimited, Unauthorized
from reenvio.model.times import HOUR
from reenvio.model.types import Scope
from reenvio.query.operations.authentication import SessionToken, open_token, seal_token
from reenvio.query.operations.backend import Backend
from reenvio.runtime.clock import new_id, now

COOKIE = "reenvio_session"
LIFE = 12 * HOUR
_PURPOSE = "sign-in"


class Session(SessionToken, frozen=True):
    csrf: str
    key_id: str | None  # None when it came from a portal link


def new_session(backend: Backend, scope: Scope, key_id: str | None) -> str:
    """Create a session, and return the value of its cookie."""
    if not backend.sign_ins.allows(scope.account, time.monotonic()):
        raise RateLimited("The account is being signed in to too often")
    session = Session(new_id("ses"), *scope, now() + LIFE, secrets.token_urlsafe(24), key_id)
    return seal_token(backend, session, _PURPOSE)


async def find_session(backend: Backend, request: web.Request) -> Session | None:
    try:
        session = await open_token(backend, request.cookies.get(COOKIE, ""), _PURPOSE, Session)
    except Unauthorized:
        return None
    if _lacks_key(backend, session):
        await backend.directory.catch_up()  # another process may have just issued the key
    return None if _lacks_key(backend, session) else session


def check_origin(request: web.Request, public_url: str) -> None:
    """Refuse a cross-site form. This also protects the sign-in form, which has no CSRF token yet."""
    if site := request.headers.get("Sec-Fetch-Site"):
        ours = site in ("same-origin", "none")
    else:
        origin = request.headers.get("Origin")
        ours = origin is None or origin == public_url.rstrip("/") or origin.partition("://")[2] == request.host
    if not ours:
        raise Forbidden("This form was sent from another site")


def check_token(session: Session, token: str) -> None:
    if not hmac.compare_digest(session.csrf.encode(), token.encode()):
        raise Forbidden("This form belongs to another sign-in")


def _lacks_key(backend: Backend, session: Session) -> bool:
    return session.key_id is not None and all(key.id != session.key_id for key in backend.account(session.account).keys)
