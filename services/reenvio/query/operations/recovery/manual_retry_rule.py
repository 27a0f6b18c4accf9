"""The rule that decides whether a delivery may be retried manually."""

from reenvio.model.errors import Conflict
from reenvio.model.times import format_time
from reenvio.model.types import Error, Millis


def check_manual_retry(
    *,
    succeeded: bool,
    endpoint_error: Error | None,
    row_error: Error | None,
    next_attempt_at: Millis | None,
    under_way: bool,
) -> None:
    """Raise Conflict unless the delivery may be retried. `row_error` is the error of the attempt being retried."""
    if succeeded:
        raise Conflict("This delivery has already succeeded", reason="already_succeeded")
    if endpoint_error == "endpoint_deleted":
        raise Conflict("The endpoint was deleted", reason="endpoint_deleted")
    if "endpoint_disabled" in (endpoint_error, row_error):
        state = "is disabled. Enable it, then" if endpoint_error else "was disabled at this attempt;"
        raise Conflict(
            f"The endpoint {state} send what it missed with a replay (POST /v1/replays)", reason="endpoint_disabled"
        )
    if under_way:
        raise Conflict("An attempt of this delivery is under way", reason="attempt_scheduled")
    if next_attempt_at is not None:
        raise Conflict(
            f"An automatic attempt is scheduled for {format_time(next_attempt_at)}", reason="attempt_scheduled"
        )
