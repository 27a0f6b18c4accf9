"""How many attempts a replay keeps pending for one endpoint.

Too few leave a quick receiver idle. Too many overflow the dispatcher's queue for a slow one, and what
is parked loses its place in the order. So the window follows what the receiver gets through.
"""

from reenvio.model.accounts import Endpoint
from reenvio.model.limits import MAX_QUEUE, QUEUE_SECONDS, REPLAYS_AT_ONCE


def next_window(window: int, pending: int, endpoint: Endpoint | None) -> int:
    """`window` was filled at the last look (0 if there was none), and `pending` is what is left of it.

    `endpoint` is None for postbacks.
    """
    if pending <= window / 4:
        window *= 2
    elif pending > window * 3 / 4:
        window //= 2
    at_once = min(REPLAYS_AT_ONCE, endpoint.max_concurrency) if endpoint else REPLAYS_AT_ONCE
    queueable = int(QUEUE_SECONDS * endpoint.rate_limit) if endpoint and endpoint.rate_limit else MAX_QUEUE
    return min(max(window, 2 * at_once), max(queueable, 1), MAX_QUEUE)
