"""The page where a seller says where her mail goes, and sends herself a test."""

import re

from aiohttp import web

from reenvio.model.errors import Mistakes
from reenvio.model.json_input import convert_each
from reenvio.query.operations.accounts.accounts import MailSettings
from reenvio.query.operations.accounts.addresses import checked_addresses
from reenvio.query.operations.accounts.notifications import get_notifications, send_test_mail, update_notifications
from reenvio.query.web.dashboard.context import DashboardContext, link
from reenvio.query.web.ui.error_messages import FORM_REFUSALS
from reenvio.query.web.ui.request_context import Notice

_WITH_NAME = re.compile(r"[^<>@]*<([^<>]*)>\s*")  # as a mail program copies an address


async def show(context: DashboardContext) -> web.Response:
    if context.scope.mode == "live":
        saved = await get_notifications(context.backend.accounts, context.scope)
        context.form = {"notify_emails": "\n".join(saved.notify_emails), "language": saved.language}
    return context.page("notifications")


async def save(context: DashboardContext) -> web.Response:
    """Save the form, and then send a test mail if that was the button."""
    backend, wants_test = context.backend, "test" in context.form
    try:
        await update_notifications(backend.accounts, context.actor, context.scope, _read(context.form))
        if wants_test:
            await send_test_mail(backend, context.actor, context.scope)
    except FORM_REFUSALS as refusal:
        return context.page("notifications", refusals=[refusal])
    return context.redirect(link("notifications"), Notice("test_mail_requested" if wants_test else "mail_saved"))


def _read(form: dict[str, str]) -> MailSettings:
    fields = form | {"notify_emails": _addresses_in(form.get("notify_emails", ""))}
    with Mistakes() as mistakes:
        settings = convert_each(fields, MailSettings, mistakes)
        checked_addresses(settings.notify_emails or ())
    return settings


def _addresses_in(text: str) -> list[str]:
    parts = (found[1] if (found := _WITH_NAME.fullmatch(part)) else part for part in re.split(r"[,;\n]", text))
    return [address for part in parts for address in part.split()]
