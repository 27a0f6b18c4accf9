"""Finds a delivery's event by its `hook_` code, even before it has had an attempt."""

import re
import time
from typing import cast

from reenvio.history.rows import EventName
from reenvio.history.session import Session
from reenvio.model.errors import RateLimited
from reenvio.model.types import POSTBACK, Mode, Scope
from reenvio.query.operations.backend import Backend

_CODE = re.compile("hook_[0-9a-f]{24}")
RECENT = 2000  # events, for a first attempt that is under way, or that no backlog's size includes yet
MOST_SEARCHED = 100_000  # events of the scopes that have a backlog
_MOST_BACKLOGS = 20  # in a search of all scopes


async def event_of_code(backend: Backend, session: Session, scope: Scope | None, code: str) -> EventName | None:
    """Search one scope or all, in the cheapest places first."""
    if not _CODE.fullmatch(code):
        return None
    events = session.events
    if found := await events.of_delivery(scope, code) or await events.routed_to(scope, code, among=RECENT):
        return found
    holding = _scopes_with_backlog(backend, scope)
    if holding and not backend.long_searches.allows(scope.account if scope else "", time.monotonic()):
        raise RateLimited("Too many searches for a held delivery's code; wait, or search by its event")
    for each in holding:
        if found := await events.routed_to(each, code, among=MOST_SEARCHED // len(holding)):
            return found
    return None


def _scopes_with_backlog(backend: Backend, only: Scope | None) -> list[Scope]:
    if only:
        targets = [POSTBACK, *(each.target for each in backend.accounts[only.account].endpoints_in(only.mode))]
        return [only] if any(backend.backlog.of(only, target) for target in targets) else []
    keys = (key.split("/") for key in backend.backlog.largest(_MOST_BACKLOGS))
    return list(dict.fromkeys(Scope(account, cast(Mode, mode)) for account, mode, _ in keys))
