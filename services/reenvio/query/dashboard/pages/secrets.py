"""The actions that reveal and rotate signing secrets."""

from aiohttp import web

from reenvio.query.dashboard.rendering import link
from reenvio.query.dashboard.request_context import Notice, RequestContext, as_body
from reenvio.query.operations.endpoints import rotate_secret
from reenvio.query.operations.secrets import Rotation, get_postback_secret, rotate_postback_secret


async def rotate_for_endpoint(context: RequestContext) -> web.Response:
    rotated = await rotate_secret(context.backend, context.scope, context.id, as_body({**context.form}, Rotation))
    return context.redirect(link("endpoints", context.id), Notice("rotated", rotated.secret))


async def reveal_for_postbacks(context: RequestContext) -> web.Response:
    current = await get_postback_secret(context.backend, context.scope)
    return context.redirect(link("postbacks"), Notice("postback_secret", current.secret))


async def rotate_for_postbacks(context: RequestContext) -> web.Response:
    rotated = await rotate_postback_secret(context.backend, context.scope, as_body({**context.form}, Rotation))
    return context.redirect(link("postbacks"), Notice("postback_rotated", rotated.secret))
