"""The dispatcher's limits for one destination that replays also have to know, so as to stay within them."""

REPLAYS_AT_ONCE = 16  # POSTs
QUEUE_SECONDS = 5  # how much of a destination's work is queued in memory
MAX_QUEUE = 2000  # attempts
