"""Keeps two people, or two tabs, from each sending a delivery again without knowing of the other.

A page puts the delivery's *mark* in its form. The mark changes when an attempt is requested by hand, and when the
delivery succeeds. An automatic attempt that fails leaves it as it was.
"""

from reenvio.history.rows import AttemptFilter, Codes, StoredDelivery
from reenvio.history.session import Session
from reenvio.model.errors import Conflict
from reenvio.model.types import Scope
from reenvio.query.operations.history.sessions import SharedHistory
from reenvio.query.operations.paging import MAX_LIMIT

OVERTAKEN = "overtaken"


async def current_mark(history: SharedHistory, scope: Scope, attempt_id: str) -> str:
    """Return the mark of an attempt's delivery. Read it first, so that it is no newer than what the page shows."""
    async with history.session(scope) as session:
        found = await session.attempts.get(scope, attempt_id)
        delivery = found and await session.deliveries.get(scope, found[0].delivery.code)
        return await _mark(session, delivery) if delivery else ""


async def refuse_if_overtaken(session: Session, delivery: StoredDelivery, mark: str | None) -> None:
    """Raise Conflict if a page's mark is out of date. The caller holds the scope's lock."""
    if mark is not None and mark != await _mark(session, delivery):
        raise Conflict("This delivery was sent again after the page was opened", reason=OVERTAKEN)


async def _mark(session: Session, delivery: StoredDelivery) -> str:
    scope, its_own = delivery.record.scope, AttemptFilter(code=delivery.record.code)
    attempts, _ = await session.attempts.find(scope, its_own, Codes(), window=(None, None), after=None, limit=MAX_LIMIT)
    by_hand = max([delivery.pending_number or 0, *(each.number for each in attempts if each.trigger == "manual")])
    return f"{by_hand or ''}{'+' if delivery.succeeded else ''}"
