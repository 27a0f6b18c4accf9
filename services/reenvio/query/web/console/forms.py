"""What the console's forms share. One that cannot be undone is posted twice: to count, and then to act."""

from collections.abc import Awaitable
from typing import TypeVar

from reenvio.model.errors import Invalid, RateLimited, Unavailable
from reenvio.model.times import format_time
from reenvio.query.operations.access.roles import ADMIN
from reenvio.query.web.console.context import ConsoleContext
from reenvio.query.web.ui.list_filters import pasted
from reenvio.runtime.clock import now

T = TypeVar("T")


def chosen_account(context: ConsoleContext) -> str | None:
    """Return the seller, or None for every seller. That must be ticked, so that a forgotten field never means it."""
    account = pasted(context.form.get("account", ""))
    if bool(account) == bool(context.form.get("everybody")):
        reason = "one_or_everybody" if context.actor.role in ADMIN else "no_seller"
        raise Invalid("Give either a seller, or every seller", field="account", reason=reason)
    return account or None


def fixed_window(context: ConsoleContext) -> dict[str, str]:
    """Read the window. An empty `to` becomes now, in the form too, so that the step covers what was counted."""
    form = context.form
    if form.get("from") and not form.get("to"):
        form["counted_to"] = form.get("counted_to") or format_time(now())
        if (context.time.typed(form["from"], "from") or 0) <= now():  # or else the operation says what is wrong
            form = form | {"to": form["counted_to"]}
    return context.time.window(form)


def given(context: ConsoleContext, *names: str) -> dict[str, str]:
    """Return those of these fields that are not empty."""
    return {name: text for name in names if (text := pasted(context.form.get(name, "")))}


def lines(text: str) -> list[str]:
    return list(filter(None, map(pasted, text.splitlines())))


async def if_countable(count: Awaitable[T]) -> T | None:
    """Return None while Postgres cannot count, since stopping events must not wait for it."""
    try:
        return await count
    except (Unavailable, RateLimited):
        return None
