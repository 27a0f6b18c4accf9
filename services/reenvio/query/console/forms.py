"""What the console's forms share. One that cannot be undone is posted twice: to count, and then to act."""

from collections.abc import Awaitable
from typing import TypeVar

from reenvio.model.errors import Invalid, RateLimited, Unavailable
from reenvio.model.times import format_time
from reenvio.query.console.context import ConsoleContext
from reenvio.query.operations.roles import ADMIN
from reenvio.query.ui.list_filters import pasted
from reenvio.runtime.clock import now

T = TypeVar("T")


def chosen_account(context: ConsoleContext) -> str | None:
    """None is every seller. That must be ticked, so that a forgotten field never means it."""
    account = pasted(context.form.get("account", ""))
    if bool(account) == bool(context.form.get("everybody")):
        reason = "one_or_everybody" if context.actor.role in ADMIN else "no_seller"
        raise Invalid("Give either a seller, or every seller", field="account", reason=reason)
    return account or None


def fixed_window(context: ConsoleContext) -> dict[str, str]:
    """An empty `to` becomes now, in the form too, so that the step covers the window that was counted."""
    form = context.form
    if form.get("from") and not form.get("to"):
        form["counted_to"] = form.get("counted_to") or format_time(now())
        if (context.time.typed(form["from"], "from") or 0) <= now():  # or else the operation says what is wrong
            form = form | {"to": form["counted_to"]}
    return context.time.window(form)


def given(context: ConsoleContext, *names: str) -> dict[str, str]:
    """Those of these fields that are not empty."""
    return {name: text for name in names if (text := pasted(context.form.get(name, "")))}


def lines(text: str) -> list[str]:
    return list(filter(None, map(pasted, text.splitlines())))


def event_ids(text: str) -> list[str]:
    """No id holds a space, a comma or a semicolon, so any of those separates them."""
    return lines("\n".join(text.replace(",", " ").replace(";", " ").split()))


async def if_countable(count: Awaitable[T]) -> T | None:
    """None while Postgres cannot count. Stopping events must not wait for it."""
    try:
        return await count
    except (Unavailable, RateLimited):
        return None
