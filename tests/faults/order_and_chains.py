"""Two promises that are judged from the receivers' POSTs alone: one chain of retries, and order within a charge."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from typing import NamedTuple


class Post(NamedTuple):
    at: float
    target: Hashable
    event_id: str
    number: int
    accepted: bool


def needless_retries(posts, faults):
    """Retries that repeat an attempt or follow a success, though no fault came since their delivery's last POST.

    `faults` are the start and end times of the faults that can cost a dispatcher what it knows.
    """
    chains, needless = defaultdict(list), []
    for post in sorted(posts):
        chains[post.target, post.event_id].append(post)
    for chain in chains.values():
        for before, post in pairwise(chain):
            is_next = post.number > before.number and not before.accepted
            is_excused = any(start <= post.at and before.at <= end for start, end in faults)
            if post.number > 1 and not is_next and not is_excused:
                needless.append(post)
    return needless


def overtakers(posts, charges):
    """POSTs that were made before the previous event of their charge had been accepted.

    `charges` has the ids of each charge's events, in the order of publication. No delivery may have died.
    """
    previous = {later: earlier for event_ids in charges for earlier, later in pairwise(event_ids)}
    accepted, early = set(), []
    for post in sorted(posts):
        if post.event_id in previous and (post.target, previous[post.event_id]) not in accepted:
            early.append(post)
        if post.accepted:
            accepted.add((post.target, post.event_id))
    return early
