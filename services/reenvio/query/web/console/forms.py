"""What the console's forms share."""

from reenvio.model.errors import Invalid, Mistakes
from reenvio.query.operations.access.roles import ADMIN
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.console.typed_codes import TypedCodes, read_typed
from reenvio.query.web.ui.list_filters import pasted


def chosen_account(context: ConsoleContext) -> str | None:
    """Return the seller, or None for every seller. That must be ticked, so that a forgotten field never means it."""
    account = pasted(context.form.get("account", ""))
    if bool(account) == bool(context.form.get("everybody")):
        reason = "one_or_everybody" if context.actor.role in ADMIN else "no_seller"
        raise Invalid("Give either a seller, or every seller", field="account", reason=reason)
    return account or None


def note_account(context: ConsoleContext, mistakes: Mistakes) -> None:
    with mistakes.noted():
        chosen_account(context)


def given(context: ConsoleContext, *names: str) -> dict[str, str]:
    """Return those of these fields that are not empty."""
    return {name: text for name in names if (text := pasted(context.form.get(name, "")))}


async def typed_codes(context: ConsoleContext, *names: str, may_guess: bool) -> TypedCodes:
    account, mode = context.form.get("account", ""), context.form.get("mode")
    typed = {name: [context.form[name]] for name in given(context, *names)}
    return await read_typed(context.backend.history, account, mode, typed, may_guess=may_guess)
