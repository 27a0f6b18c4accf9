"""What the state machine promises, under every order of steps and faults that the seeds reach."""

from collections import Counter
from functools import cache

import pytest

from reenvio.dispatcher.state import FINISHED, TRANSITIONS, Failed, Owned, Revoked
from reenvio.model.records import Kind
from tests.unit.state_simulation import FAULTS, MAX_ATTEMPTS, Process, World

SEEDS = range(100)
WAITS = {2: 1000, 3: 10_000}  # before the attempt with that number


def lost(world):
    """Deliveries that the receiver never accepted, and whose chain has no last fact to say why."""
    accepted = {post.attempt.delivery for post in world.posts if post.accepted}
    ended = {fact.delivery for fact in world.finished if fact.trigger == "automatic" and not fact.next_attempt_at}
    return {first.delivery for first in world.published} - accepted - ended


def unrecorded(world):
    """Attempts that were made or requested, and have no fact. A crash may cut one off if its repeat is then dropped."""
    made = {(post.attempt.delivery, post.attempt.number) for post in world.posts}
    dropped = {(attempt.delivery, attempt.number) for attempt, _ in world.dropped}
    pending = {each.id for each in world.requested} - {fact.id for fact in world.history}
    return pending | made - dropped - {(fact.delivery, fact.number) for fact in world.finished}


def false_facts(world):
    accepted = {post.attempt.delivery for post in world.posts if post.accepted}
    return [
        fact
        for fact in world.finished
        if (fact.status == "success" and fact.delivery not in accepted)
        or (fact.status == "dead" and fact.number != MAX_ATTEMPTS)
    ]


def dropped_while_needed(world):
    def needless(attempt, earlier_posts):
        succeeded = any(post.accepted and post.attempt.delivery == attempt.delivery for post in earlier_posts)
        cancelled = any(each.subject == attempt.replay_id for each in world.called_off)
        return attempt.kind in (Kind.RETRY, Kind.REPLAY) and (succeeded or cancelled)

    return [attempt for attempt, posts in world.dropped if not needless(attempt, world.posts[:posts])]


def early_retries(world):
    automatic = [post for post in world.posts if post.attempt.trigger == "automatic"]
    failed_at = {
        (post.attempt.delivery, post.attempt.number): post.at for post in reversed(automatic) if not post.accepted
    }
    return [
        post
        for post in automatic
        if (number := post.attempt.number) > 1
        and post.at < failed_at[post.attempt.delivery, number - 1] + WAITS[number]
    ]


def needless_repeats(world):
    """A record may be sent once more for each time that its owner was lost between a POST and the commit."""
    posts = Counter(post.offset for post in world.posts)
    return [offset for offset, count in posts.items() if count > 1 + world.owners_lost[offset]]


def breaches(world):
    """Which of the promises that hold under any fault this run has broken."""
    checks = lost, unrecorded, false_facts, dropped_while_needed, early_retries, needless_repeats
    return {check.__name__ for check in checks if check(world)}


@cache
def worlds(faults, *, sellers=False, process=Process):
    return {seed: World(seed, faults, sellers=sellers, process=process).run() for seed in SEEDS}


def chains(world):
    """The numbers of each delivery's POSTs, each with whether the receiver accepted it."""
    return [
        [(post.attempt.number, post.accepted) for post in world.posts if post.attempt.delivery == first.delivery]
        for first in world.published
    ]


def is_one_chain(chain):
    numbers, accepted = zip(*chain, strict=True)
    ends_rightly = accepted[-1] or len(chain) == MAX_ATTEMPTS
    return numbers == tuple(range(1, len(chain) + 1)) and not any(accepted[:-1]) and ends_rightly


@pytest.mark.parametrize("faults", [(), ("rebalance",), ("our own failure",)], ids=str)
def test_while_one_process_keeps_the_partition_each_attempt_is_made_and_recorded_exactly_once(faults):
    for seed, world in worlds(faults).items():
        assert breaches(world) == set(), seed
        assert all(map(is_one_chain, chains(world))), seed
        assert len(world.history) == len(world.posts), seed


@pytest.mark.parametrize("faults", [(), ("crash",), ("takeover",), ("written twice",), FAULTS], ids=str)
def test_nothing_is_lost_early_or_repeated_without_cause(faults):
    assert {seed: broken for seed, world in worlds(faults, sellers=True).items() if (broken := breaches(world))} == {}


def test_the_seeds_reach_every_transition():
    reached = set().union(*(world.transitions for world in worlds(FAULTS, sellers=True).values()))
    assert reached == {(*step, after) for step, afters in TRANSITIONS.items() for after in afters}


class CommitsBeforeWriting(Process):
    def apply(self, job, event):
        super().apply(job, event)
        if job.state is FINISHED:
            self.offsets.finish(job.place)


class NeverSchedules(Process):
    def apply(self, job, event):
        if isinstance(job.state, Failed) and isinstance(event, Owned):
            super().apply(job, Revoked())
            self.offsets.finish(job.place)
        else:
            super().apply(job, event)


class ForgetsItsPostsAtARebalance(Process):
    def assign(self):
        for job in self.jobs:
            self.offsets.release(job.place)
        super().assign()


@pytest.mark.parametrize(
    ("process", "faults", "breach"),
    [
        (CommitsBeforeWriting, ("crash",), "lost"),
        (NeverSchedules, (), "lost"),
        (ForgetsItsPostsAtARebalance, ("rebalance",), "needless_repeats"),
    ],
)
def test_the_simulation_catches_a_dispatcher_that_breaks_a_rule(process, faults, breach):
    assert any(breach in breaches(World(seed, faults, process=process).run()) for seed in SEEDS)
