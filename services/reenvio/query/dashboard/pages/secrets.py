"""Showing and rotating signing secrets."""

from aiohttp import web

from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import Notice, Visit, as_body
from reenvio.query.operations.endpoints import rotate_secret
from reenvio.query.operations.secrets import Rotation, get_postback_secret, rotate_postback_secret


async def rotate_for_endpoint(visit: Visit) -> web.Response:
    rotated = await rotate_secret(visit.backend, visit.scope, visit.id, as_body({**visit.form}, Rotation))
    return visit.redirect(link("endpoints", visit.id), Notice("rotated", rotated.secret))


async def reveal_for_postbacks(visit: Visit) -> web.Response:
    current = await get_postback_secret(visit.backend, visit.scope)
    return visit.redirect(link("postbacks"), Notice("postback_secret", current.secret))


async def rotate_for_postbacks(visit: Visit) -> web.Response:
    rotated = await rotate_postback_secret(visit.backend, visit.scope, as_body({**visit.form}, Rotation))
    return visit.redirect(link("postbacks"), Notice("postback_rotated", rotated.secret))
