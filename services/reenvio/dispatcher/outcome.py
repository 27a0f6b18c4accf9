"""The result of one attempt: what the receiver answered, or why it did not."""

from msgspec import Struct

from reenvio.model.types import Error


class Outcome(Struct, frozen=True, gc=False):
    error: Error | None = None  # None for a 2xx answer
    detail: str | None = None
    status_code: int | None = None
    response_ms: int | None = None
    excerpt: str | None = None
    retry_after: str | None = None
    token_timed_out: bool = False
    verifies: bool = False  # a ping was answered with its endpoint's token

    @property
    def timed_out(self) -> bool:
        return self.error == "timeout" or self.token_timed_out


DISABLED = Outcome("endpoint_disabled", "The endpoint is disabled, so nothing was sent.")
DELETED = Outcome("endpoint_deleted", "The endpoint was deleted, so nothing was sent.")
EXPIRED = Outcome("expired", "It was still held when its event was about to expire, so nothing was sent.")
