"""The ways a request is refused. Each message names the cause and is safe to show to the caller.

A message is for people. Programs and pages go by `field` and `reason`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class Refusal(Exception):
    status: int
    code: str
    others: tuple["Refusal", ...] = ()  # found in the same input; a form shows them all, and the API only this one

    def __init__(self, message: str, *, reason: str | None = None, field: str | None = None, **values: object) -> None:
        super().__init__(message)
        self.reason = reason  # a code for the cause, where `code` and `field` leave several
        self.field = field  # of the input, if one is at fault
        self.values = values  # what a translation of the message needs

    def of_item(self, item: str) -> Self:
        """Return this refusal, attributed to one item of a list, such as `events[3]`."""
        field = f"{item}.{self.field}" if self.field else item
        return type(self)(f"`{item}` is refused: {self}", reason=self.reason, field=field, **self.values)


class Invalid(Refusal):
    status, code = 400, "invalid_request"

    def of_field(self, field: str) -> "Invalid":
        return Invalid(f"`{field}` is refused: {self}", reason=self.reason, field=field, **self.values)


class Undelivered(Refusal):
    """A resend did not get through. The reason is the error's code."""

    status = 400

    def __init__(self, message: str, *, reason: str) -> None:
        super().__init__(message)
        self.code = reason


class Unauthorized(Refusal):
    status, code = 401, "unauthorized"


class Forbidden(Refusal):
    status, code = 403, "forbidden"


class NotFound(Refusal):
    status, code = 404, "not_found"


class MethodNotAllowed(Refusal):
    status, code = 405, "method_not_allowed"


class Conflict(Refusal):
    status, code = 409, "invalid_state"


class TooLarge(Refusal):
    status, code = 413, "payload_too_large"


class RateLimited(Refusal):
    status, code = 429, "rate_limited"


class Bug(Refusal):
    status, code = 500, "internal_error"


class Unavailable(Refusal):
    """Kafka or Postgres is down, or this process is overloaded. The same request may succeed later."""

    status, code = 503, "unavailable"


class Mistakes:
    """Collects what is wrong with one input, and raises the first refusal, with the `others`, when its block ends.

    A check inside `noted` does not stop the block. Any other refusal does, and is collected too.
    """

    def __init__(self) -> None:
        self._found: list[Refusal] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, Refusal):
            self.note(error)
        elif error:
            return
        if self._found:
            first, *others = self._found
            first.others = tuple(others)
            raise first

    def note(self, refusal: Refusal) -> None:
        self._found += [refusal, *refusal.others]

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except (Invalid, Conflict) as refusal:
            self.note(refusal)
