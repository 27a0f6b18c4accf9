"""The backlog: attempts that cannot start soon, and the chains of deliveries that are being retried.

The compacted `backlog` topic is the truth. A partition's owner works from a local copy, which it can always restore.
"""
