"""The dispatcher's limits that other roles also have to know, so as to stay within them."""

BYTES_PER_SLOT = 8 * 1024
REPLAYS_AT_ONCE = 16  # POSTs to one destination


def slots_for(size: int) -> int:
    """Return the slots that an attempt of `size` bytes takes: one, and one more for each BYTES_PER_SLOT."""
    return 1 + size // BYTES_PER_SLOT
