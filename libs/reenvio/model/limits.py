"""The dispatcher's limits that other roles also have to know, so as to stay within them."""

BYTES_PER_SLOT = 8 * 1024  # an attempt takes one slot, and one more for each time that it is this large
REPLAYS_AT_ONCE = 16  # POSTs to one destination
