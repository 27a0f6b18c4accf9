"""The result of one attempt: what the receiver answered, or why it did not."""

from msgspec import Struct

from reenvio.model.error_details import DETAILS, ErrorDetail, as_written, detail
from reenvio.model.records import Delivery
from reenvio.model.templates import FormatFailed
from reenvio.model.types import Error


class Outcome(Struct, frozen=True, gc=False):
    error: Error | None = None  # None for a 2xx answer
    detail: ErrorDetail | None = None
    status_code: int | None = None
    response_ms: int | None = None
    excerpt: str | None = None
    retry_after: str | None = None
    token_timed_out: bool = False
    verifies: bool = False  # a ping was answered with its endpoint's token

    @property
    def timed_out(self) -> bool:
        return self.error == "timeout" or self.token_timed_out


DISABLED = Outcome("endpoint_disabled", detail("endpoint_disabled"))
DELETED = Outcome("endpoint_deleted", detail("endpoint_deleted"))
EXPIRED = Outcome("expired", detail("expired"))


def format_failed(delivery: Delivery, failure: FormatFailed) -> Outcome:
    return Outcome("format_failed", detail("format_failed", failure.cause, format=delivery.format))


def invalid_url(why: str) -> Outcome:
    """Make the outcome for a URL that is refused. `why` is a code, or a sentence from release 0.1.0 or 0.2.0."""
    return Outcome("invalid_url", detail("invalid_url", detail(why) if why in DETAILS else as_written(why)))
