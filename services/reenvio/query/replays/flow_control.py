"""Flow control for replays: the *window* is how many attempts a replay keeps pending for one endpoint.

A window that is too small leaves a fast receiver idle. One that is too large overflows the dispatcher's queue for a
slow receiver, and the overflow is parked in a delay topic, where it loses its order. So the window adapts to the
receiver's throughput.
"""

from reenvio.model.accounts import Endpoint
from reenvio.model.limits import MAX_QUEUE, QUEUE_SECONDS, REPLAYS_AT_ONCE


def next_window(window: int, pending: int, endpoint: Endpoint | None) -> int:
    """The new window size.

    `window` is the size in the previous round (0 at first), and `pending` is how many of those attempts have not
    finished. `endpoint` is None for postbacks.
    """
    if pending <= window / 4:
        window *= 2
    elif pending > window * 3 / 4:
        window //= 2
    at_once = min(REPLAYS_AT_ONCE, endpoint.max_concurrency) if endpoint else REPLAYS_AT_ONCE
    queueable = int(QUEUE_SECONDS * endpoint.rate_limit) if endpoint and endpoint.rate_limit else MAX_QUEUE
    return min(max(window, 2 * at_once), max(queueable, 1), MAX_QUEUE)
