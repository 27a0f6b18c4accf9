"""One destination's queues in memory, its POSTs in progress and its own limits. Times are as in `limits.py`."""

from collections import deque

from reenvio.dispatcher.child_turns import ChildTurns, QueuedJob
from reenvio.dispatcher.destination import Destination, Priority
from reenvio.dispatcher.job import Job
from reenvio.model.accounts import DEFAULT_MAX_CONCURRENCY, Endpoint
from reenvio.model.limits import REPLAYS_AT_ONCE

URGENT_AT_ONCE = 64
MAX_BACK_OFF = 60
MAX_FOLLOWERS = 16  # of one charge. Each is looked at again after every POST of that charge
_CREDIT_PER_ANSWER = 2
_PACE_SLACK = 0.04  # a rate limit makes up for a timer that fired late, by at most this much


class DestinationState:
    __slots__ = (
        *("destination", "is_endpoint", "cap", "rate_limit", "paused", "ordered", "has_children", "is_off"),
        *("queues", "followers", "queued", "running", "in_flight", "credit", "answers", "used_at"),
        *("next_start", "back_off_until", "probe", "is_ready", "wake_at", "choices"),
    )

    def __init__(self, destination: Destination, now: float) -> None:
        self.destination = destination
        self.is_endpoint = "/" not in destination.name
        self.cap = DEFAULT_MAX_CONCURRENCY
        self.rate_limit: float | None = None
        self.paused = self.ordered = self.has_children = False
        self.is_off = False  # disabled or deleted: its work fails without a POST, so no limit applies

        self.queues: dict[Priority, deque[QueuedJob] | ChildTurns] = {}  # none is empty
        # By charge: fresh jobs that have stepped out of their queue until the charge's POST has ended.
        self.followers: dict[str, list[QueuedJob]] = {}
        self.queued = 0  # without the followers
        self.running = [0] * len(Priority)
        self.in_flight = 0
        self.credit = 0
        self.answers = False  # its last POST ended before the timeout
        self.used_at = now

        self.next_start = 0.0  # by its rate limit
        self.back_off_until = 0.0  # 0 once a POST after the back-off has ended
        self.probe: Job | None = None  # that POST

        # For `Limits`
        self.is_ready = False
        self.wake_at: float | None = None
        self.choices = 0

    def configure(self, endpoint: Endpoint | None, now: float) -> None:
        """Follow the endpoint's current settings. None means that it was deleted."""
        self.is_off = endpoint is None or not endpoint.enabled
        self.paused = endpoint is not None and endpoint.paused
        self.ordered = endpoint is not None and endpoint.enabled and endpoint.ordered
        if endpoint:
            self.has_children = endpoint.include_children
            self.cap, self.rate_limit = endpoint.max_concurrency, endpoint.rate_limit
            self.next_start = min(self.next_start, now + 1 / self.rate_limit + 0.5) if self.rate_limit else 0

    @property
    def opens_at(self) -> float:
        return max(self.next_start, self.back_off_until)

    @property
    def may_replay(self) -> bool:
        # One slot of a small cap stays free for fresh events.
        return self.running[Priority.REPLAY] < min(REPLAYS_AT_ONCE, max(self.cap - 1, 1))

    def enqueue(self, job: Job, now: float) -> None:
        (self.queues.get(job.priority) or self._new_queue(job.priority)).append((now, job))
        self.queued += 1
        self.used_at = now

    def dequeue(self, priority: Priority) -> Job:
        queue = self.queues[priority]
        _, job = queue.popleft()
        if not queue:
            del self.queues[priority]
        self.queued -= 1
        return job

    def step_aside(self) -> bool:
        """Make the first fresh job a follower. Return False if there are too many, or the backlog must sort them."""
        arrival, job = self.queues[Priority.FRESH][0]
        followers = self.followers.get(charge := job.attempt.charge_key, [])
        if len(followers) >= MAX_FOLLOWERS or (followers and not _comes_after(job, followers[-1][1])):
            return False
        self.followers[charge] = [*followers, (arrival, self.dequeue(job.priority))]
        return True

    def rejoin(self, charge: str) -> None:
        """Put a charge's followers back at the front of their queue."""
        followers = self.followers.pop(charge)
        (self.queues.get(Priority.FRESH) or self._new_queue(Priority.FRESH)).extendleft(reversed(followers))
        self.queued += len(followers)

    def start(self, job: Job, now: float) -> None:
        if self.rate_limit:
            on_pace = now - self.next_start <= _PACE_SLACK
            step = 1 / self.rate_limit
            # Urgent work ignores the rate limit, and delays other work by at most half a second for it.
            self.next_start = min((self.next_start if on_pace else now) + step, now + step + 0.5)
        if self.back_off_until and job.priority is not Priority.URGENT:
            self.probe = job
        self.running[job.priority] += 1
        self.in_flight += 1
        if self.credit:
            self.credit -= 1

    def finish(self, job: Job, now: float, *, answered: bool, back_off: float) -> None:
        self.running[job.priority] -= 1
        self.in_flight -= 1
        self.answers, self.used_at = answered, now
        self.credit = min(self.credit, self.in_flight) + _CREDIT_PER_ANSWER if answered else 0
        if job is self.probe:
            self.probe = None
            self.back_off_until = self.back_off_until if self.back_off_until > now else 0
        if back_off > 0:
            self.back_off_until = max(self.back_off_until, now + min(back_off, MAX_BACK_OFF))

    def _new_queue(self, priority: Priority) -> deque[QueuedJob] | ChildTurns:
        return self.queues.setdefault(priority, ChildTurns() if self.has_children else deque())


def _comes_after(job: Job, other: Job) -> bool:
    own, earlier = job.attempt.turn, other.attempt.turn
    return earlier.sequence < own.sequence <= earlier.last_of_input
