"""An attempt with all that a page shows around it: its event, its delivery's state and the other attempts."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from reenvio.model.error_details import recognise
from reenvio.model.types import Scope
from reenvio.query.operations import manual_attempts
from reenvio.query.operations.attempts import AttemptDetail, AttemptQuery, AttemptView, get_attempt, list_attempts
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.delivery_states import TargetView
from reenvio.query.operations.events import EventDetail, event_of_attempt
from reenvio.query.operations.schemas import MAX_LIMIT

_BRIEF_WAIT = 2  # seconds; a slower receiver's attempt is shown as pending, on a page that updates itself
_HINTED_STATUSES = {401: "auth", 403: "auth", 404: "path", 405: "path", 410: "path", 429: "busy"}
_HINTED_CLASSES = {3: "redirect", 4: "rejected"}


class AttemptReport(NamedTuple):
    attempt: AttemptDetail
    event: EventDetail | None  # a ping has none
    timeline: list[AttemptView]  # the delivery's attempts, oldest first
    retry_refusal: str | None

    @property
    def delivery(self) -> TargetView | None:
        deliveries = self.event.deliveries if self.event else ()
        return next((each for each in deliveries if each.code == self.attempt.code), None)

    @property
    def is_being_sent(self) -> bool:
        """This attempt, or another of its delivery."""
        return self.retry_refusal == "attempt_scheduled"

    @property
    def hint(self) -> str | None:
        """What the seller should check."""
        error, status = self.attempt.error, self.attempt.status_code
        if error != "http_error" or status is None:
            return error
        if self._detail_code == "challenge":
            return "challenge"
        return _HINTED_STATUSES.get(status) or _HINTED_CLASSES.get(status // 100, "server")

    @property
    def has_telling_detail(self) -> bool:
        """Whether `error_detail` says more than the status or the error does."""
        attempt = self.attempt
        was_tried = attempt.response_ms is not None or attempt.error == "invalid_url"
        return bool(attempt.error_detail) and was_tried and self._detail_code != "answered"

    @property
    def _detail_code(self) -> str | None:
        found = recognise(self.attempt.error_detail or "")
        return found.code if found else None


async def report_attempt(backend: Backend, scope: Scope, attempt_id: str) -> AttemptReport:
    # Read this first. It decides whether the page keeps polling, so it must not be newer than the data shown.
    retry_refusal = await manual_attempts.retry_now_refusal(backend, scope, attempt_id)
    attempt = await get_attempt(backend, scope, attempt_id)
    siblings = await list_attempts(backend, scope, AttemptQuery(code=attempt.code, limit=MAX_LIMIT))
    timeline = {each.id: each for each in [*reversed(siblings.data), attempt]}
    event = await event_of_attempt(backend, scope, attempt_id)
    return AttemptReport(attempt, event, sorted(timeline.values(), key=lambda each: each.created_at), retry_refusal)


async def wait_briefly(backend: Backend, scope: Scope, requested: manual_attempts.Requested) -> str:
    """For the outcome of an attempt by hand. Returns its id."""
    with suppress(TimeoutError):
        await asyncio.wait_for(manual_attempts.wait_for_attempt(backend, scope, requested.delivery_id), _BRIEF_WAIT)
    return requested.delivery_id
