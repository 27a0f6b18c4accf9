"""An attempt with all that a page shows around it: its event, its delivery's state and the other attempts."""

import asyncio
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from reenvio.model.error_details import ErrorDetail
from reenvio.model.types import Scope
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.history import attempts
from reenvio.query.operations.history.delivery_states import TargetView
from reenvio.query.operations.history.events import EventDetail, event_detail
from reenvio.query.operations.history.outlook import Outlook
from reenvio.query.operations.paging import MAX_LIMIT
from reenvio.query.operations.recovery import manual_attempts

_BRIEF_WAIT = 2  # seconds; a slower receiver's attempt is shown as pending, on a page that updates itself
_HINTED_STATUSES = {401: "auth", 403: "auth", 404: "path", 405: "path", 410: "path", 429: "busy"}
_HINTED_CLASSES = {3: "redirect", 4: "rejected"}


class AttemptReport(NamedTuple):
    attempt: attempts.AttemptDetail
    detail: ErrorDetail | None
    event: EventDetail | None  # a ping has none
    timeline: list[attempts.AttemptView]  # the delivery's attempts, oldest first
    retry_refusal: str | None

    @property
    def delivery(self) -> TargetView | None:
        deliveries = self.event.deliveries if self.event else ()
        return next((each for each in deliveries if each.code == self.attempt.code), None)

    @property
    def outlook(self) -> Outlook:
        """Return what happens to the attempt's delivery next. A ping is never sent again."""
        return delivery.outlook if (delivery := self.delivery) else Outlook(None)

    @property
    def is_being_sent(self) -> bool:
        """Say whether this attempt, or another of its delivery, is under way."""
        return self.retry_refusal == "attempt_scheduled" and not self.outlook.held_by

    @property
    def hint(self) -> str | None:
        """Return the code of what the seller should check."""
        error, status = self.attempt.error, self.attempt.status_code
        if error != "http_error" or status is None:
            return error
        if self.detail and self.detail.code == "challenge":
            return "challenge"
        return _HINTED_STATUSES.get(status) or _HINTED_CLASSES.get(status // 100, "server")

    @property
    def has_telling_detail(self) -> bool:
        """Say whether the detail says more than the status or the error does."""
        attempt = self.attempt
        was_tried = attempt.response_ms is not None or attempt.error in ("invalid_url", "format_failed")
        return was_tried and self.detail is not None and self.detail.code != "answered"


async def report_attempt(backend: Backend, scope: Scope, attempt_id: str) -> AttemptReport:
    # Read this first. It decides whether the page keeps polling, so it must not be newer than the data shown.
    retry_refusal = await manual_attempts.retry_now_refusal(backend, scope, attempt_id)
    stored, of_event = await attempts.attempt_with_event(backend.history, scope, attempt_id)
    attempt = await attempts.attempt_detail(backend.accounts, stored, of_event)
    siblings = await attempts.list_attempts(backend, scope, attempts.AttemptQuery(code=attempt.code, limit=MAX_LIMIT))
    timeline = sorted(
        {each.id: each for each in [*reversed(siblings.data), attempt]}.values(), key=attrgetter("created_at")
    )
    async with backend.history.session(scope) as session:
        event = await event_detail(backend, session, scope, of_event.id, of_event.variant)
    return AttemptReport(attempt, stored.detail, event, timeline, retry_refusal)


async def wait_briefly(backend: Backend, scope: Scope, requested: manual_attempts.Requested) -> str:
    """Wait a moment for the outcome of an attempt by hand, and return its id."""
    with suppress(TimeoutError):
        await asyncio.wait_for(manual_attempts.wait_for_attempt(backend, scope, requested.delivery_id), _BRIEF_WAIT)
    return requested.delivery_id
