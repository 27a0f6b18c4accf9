"""The action that signs in with a token."""

from aiohttp import web

from reenvio.model.errors import Forbidden, Unauthorized
from reenvio.query.operations.access.authentication import identify
from reenvio.query.operations.access.roles import SUPPORT
from reenvio.query.operations.access.sealed_claims import Claims
from reenvio.query.web.console.context import PURPOSE, ConsoleContext
from reenvio.query.web.ui import sign_ins
from reenvio.query.web.ui.list_filters import pasted


async def with_token(context: ConsoleContext) -> web.Response:
    try:
        actor, _ = await identify(context.backend, pasted(context.form.get("token", "")))
    except (Unauthorized, Forbidden):
        return context.page("sign_in", refusals=[Unauthorized("This token is unknown", field="token")])
    if actor.role not in SUPPORT:
        refusal = Forbidden("This is no admin's or support token", field="token", reason="not_for_console")
        return context.page("sign_in", refusals=[refusal])
    claims = Claims(id="", expires_at=0, token_hash=actor.token_hash)
    response = sign_ins.start(context, claims, PURPOSE, counted_as=f"console {actor.credential}")
    await sign_ins.end(context)  # its cookie is being replaced, so nobody could sign out of it later
    return response
