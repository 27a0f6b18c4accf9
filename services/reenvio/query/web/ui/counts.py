"""What the forms share that are sent twice: to count, and then to confirm what was counted."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from reenvio.model.errors import Conflict, Mistakes, RateLimited, Unavailable
from reenvio.query.operations.counts import Count, counted_until
from reenvio.query.web.ui.request_context import RequestContext

C = TypeVar("C", bound=Count)


def counted_window(context: RequestContext, mistakes: Mistakes) -> dict[str, str]:
    """Read `from` and `to`, ending by now. A time that cannot be read is passed on, so that it is not also missing."""
    window = context.time.readable_window(context.form, mistakes)
    if until := counted_until(window.get("from"), window.get("to"), context.time.zone):
        window["to"] = until
    return {name: text for name in ("from", "to") if (text := window.get(name) or context.form.get(name, "").strip())}


async def if_countable(count: Awaitable[C]) -> C | None:
    """Return None while Postgres cannot count, since stopping events must not wait for it."""
    try:
        return await count
    except (Unavailable, RateLimited):
        return None


async def if_grown(context: RequestContext, count: Callable[[], Awaitable[C]]) -> dict[str, Any] | None:
    """Count again. If that is more than what is being confirmed, return the values with which the page asks anew."""
    confirmed = context.form.pop("counted", "")
    if confirmed.isdecimal() and (again := await if_countable(count())) and again.size > float(confirmed):
        return {"count": again, "refusals": [Conflict("More match than were counted", reason="count_grew")]}
    return None
