"""Flow control for replays: the *window* is how many attempts a replay keeps pending for one endpoint.

A window that is too small leaves a fast receiver idle. One that is too large fills the backlog for a slow receiver,
with attempts that a cancelled replay must then withdraw. So the window adapts to the receiver's throughput.
"""

from reenvio.model.accounts import Endpoint
from reenvio.model.limits import REPLAYS_AT_ONCE

MAX_WINDOW = 2000
RATE_LIMITED_SECONDS = 5  # the window of an endpoint with a rate limit is at most this much work


def next_window(window: int, pending: int, endpoint: Endpoint | None) -> int:
    """Return the new window size.

    `window` is the size in the previous round (0 at first), and `pending` is how many of those attempts have not
    finished. `endpoint` is None for postbacks.
    """
    if pending <= window / 4:
        window *= 2
    elif pending > window * 3 / 4:
        window //= 2
    at_once = min(REPLAYS_AT_ONCE, endpoint.max_concurrency) if endpoint else REPLAYS_AT_ONCE
    largest = int(RATE_LIMITED_SECONDS * endpoint.rate_limit) if endpoint and endpoint.rate_limit else MAX_WINDOW
    return min(max(window, 2 * at_once), max(largest, 1), MAX_WINDOW)
