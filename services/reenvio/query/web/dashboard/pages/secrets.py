"""The actions that reveal and rotate signing secrets."""

from aiohttp import web

from reenvio.model.json_input import convert
from reenvio.query.operations.endpoints.endpoints import rotate_secret
from reenvio.query.operations.endpoints.secrets import Rotation, get_postback_secret, rotate_postback_secret
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.dashboard.endpoint_form import whole_number
from reenvio.query.web.ui.request_context import Notice


async def rotate_for_endpoint(context: DashboardContext) -> web.Response:
    rotated = await rotate_secret(
        context.backend.accounts, context.actor, context.scope, context.id, _rotation(context)
    )
    return context.redirect(link("endpoints", context.id), Notice("rotated", rotated.secret))


async def reveal_for_postbacks(context: DashboardContext) -> web.Response:
    current = await get_postback_secret(context.backend.accounts, context.backend.audit, context.actor, context.scope)
    return context.redirect(link("postbacks"), Notice("postback_secret", current.secret))


async def rotate_for_postbacks(context: DashboardContext) -> web.Response:
    rotated = await rotate_postback_secret(context.backend.accounts, context.actor, context.scope, _rotation(context))
    return context.redirect(link("postbacks"), Notice("postback_rotated", rotated.secret))


def _rotation(context: DashboardContext) -> Rotation:
    fields = {name: whole_number(text) if name == "grace_seconds" else text for name, text in context.form.items()}
    return convert(fields, Rotation)
