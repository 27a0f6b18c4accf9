"""What the dispatcher's core promises, under every order of steps and faults that the seeds reach."""

from collections import Counter
from unittest import mock

import pytest

from reenvio.dispatcher import effects
from reenvio.dispatcher.state import FINISHED, TRANSITIONS, Deferred, Held, StateMachine
from reenvio.model.records import AttemptFinished, Kind
from reenvio.model.topics import DUE_HEADER
from tests.unit.state_simulation import FAULTS, MAX_ATTEMPTS, ORDERED, Process, World

SEEDS = range(100)
WAITS = {2: 1000, 3: 10_000, 4: 10_000}  # before the attempt with that number


def automatic(world):
    return [post for post in world.posts if post.attempt.trigger == "automatic"]


def ended_in(history):
    """The deliveries whose chains have a last fact."""
    finished = (fact for fact in history if isinstance(fact, AttemptFinished))
    return {fact.delivery for fact in finished if fact.trigger == "automatic" and not fact.next_attempt_at}


def lost(world):
    """Deliveries that the receiver never accepted, and whose chain has no last fact to say why."""
    accepted = {post.attempt.delivery for post in world.posts if post.accepted}
    return {first.delivery for first in world.published} - accepted - ended_in(world.history)


def unrecorded(world):
    """Attempts that were made or requested, and have no fact. A crash may cut one off if its repeat is then dropped."""
    made = {(post.attempt.delivery, post.attempt.number) for post in world.posts}
    dropped = {(attempt.delivery, attempt.number) for attempt, _ in world.dropped}
    pending = {each.id for each in world.requested} - {fact.id for fact in world.history}
    succeeded = {fact.delivery for fact in world.finished if fact.status == "success"}
    open_ended = {first.delivery for first in world.published} - succeeded - ended_in(world.history)
    return pending | open_ended | made - dropped - {(fact.delivery, fact.number) for fact in world.finished}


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
        has_ended = attempt.trigger == "automatic" and attempt.delivery in ended_in(world.history)
        return attempt.kind is not Kind.MANUAL and (succeeded or cancelled or has_ended)

    return [attempt for attempt, posts in world.dropped if not needless(attempt, world.posts[:posts])]


def early_retries(world):
    posts = automatic(world)
    failed_at = {(post.attempt.delivery, post.attempt.number): post.at for post in reversed(posts) if not post.accepted}
    return [
        post
        for post in posts
        if (number := post.attempt.number) > 1
        and post.at < failed_at[post.attempt.delivery, number - 1] + WAITS[number]
    ]


def doubled(world):
    """A delivery may have one repeated POST for each owner that was lost, and one if it was published twice."""
    posts = Counter((post.attempt.delivery, post.attempt.number) for post in automatic(world))
    repeats = Counter(delivery for (delivery, _), count in posts.items() for _ in range(count - 1))
    return [each for each, count in repeats.items() if count > world.owners_lost + (each in world.published_twice)]


def out_of_order(world):
    """POSTs to the ordered endpoint that were made while an earlier event of their charge had not ended."""
    early = []
    for place, post in enumerate(world.posts):
        sent = post.attempt
        if sent.trigger == "automatic" and sent.delivery.endpoint_id == ORDERED.id:
            ended = {each.attempt.delivery for each in world.posts[:place] if each.accepted}
            ended |= ended_in(world.history[: post.facts])
            ended |= {delivery for delivery, posts in world.ended_unsent.items() if posts <= place}
            early += [
                post
                for first in world.published
                if (first.delivery.endpoint_id, first.charge_key) == (ORDERED.id, sent.charge_key)
                and first.sequence < sent.sequence
                and first.delivery not in ended
            ]
    return early


def retries_after_a_success(world):
    last, late = {}, []
    for post in automatic(world):
        before = last.get(post.attempt.delivery)
        if before and before.accepted and post.attempt.number > before.attempt.number:
            late.append(post)
        last[post.attempt.delivery] = post
    return late


def left_in_the_backlog(world):
    """Held attempts that have no tombstone, and so would be sent again after a restore."""
    return [key for key, value in {each.key: each.value for each in world.backlog}.items() if value and b"\t" in key]


ALWAYS = lost, unrecorded, false_facts, dropped_while_needed, early_retries, doubled, out_of_order


def breaches(world, *checks):
    """Which of these promises the run has broken, besides those that hold under any fault."""
    return {check.__name__ for check in (*ALWAYS, *checks) if check(world)}


def broken_seeds(faults, *checks, **options):
    runs = {seed: World(seed, faults, **options).run() for seed in SEEDS}
    return {seed: broken for seed, world in runs.items() if (broken := breaches(world, *checks))}


def not_exactly_once(world):
    for first in world.published:
        posts = [post for post in world.posts if post.attempt.delivery == first.delivery]
        ends_rightly = posts[-1].accepted or len(posts) == MAX_ATTEMPTS
        if [post.attempt.number for post in posts] != list(range(1, len(posts) + 1)) or not ends_rightly:
            return True
    return len(world.history) != len(world.posts)


@pytest.mark.parametrize("faults", [(), ("rebalance",), ("our own failure",)], ids=str)
def test_while_one_process_keeps_the_partition_each_attempt_is_made_and_recorded_exactly_once(faults):
    assert broken_seeds(faults, not_exactly_once, retries_after_a_success, left_in_the_backlog) == {}


@pytest.mark.parametrize("fault", ["crash", "takeover", "written twice"])
def test_one_fault_repeats_one_attempt_at_most_and_no_retry_follows_a_success(fault):
    assert broken_seeds([fault], retries_after_a_success, most=1) == {}


@pytest.mark.parametrize("faults", [(), ("crash",), ("takeover",), ("written twice",), FAULTS], ids=str)
def test_nothing_is_lost_early_doubled_or_out_of_order(faults):
    assert broken_seeds(faults, sellers=True) == {}


@pytest.mark.parametrize("faults", [(), FAULTS], ids=str)
def test_large_retries_wait_in_the_backlog_with_the_same_promises(faults, monkeypatch):
    monkeypatch.setattr(effects, "LARGEST_DELAYED", 0)
    monkeypatch.setattr(effects.outgoing, "delayed", None)  # so that no retry can go to a delay tier
    assert broken_seeds(faults, sellers=True) == {}


def sent_when_stopped(world):
    return world.sent_when_stopped


@pytest.mark.parametrize("children", [False, True], ids=["own", "children"])
@pytest.mark.parametrize("faults", [(), FAULTS], ids=str)
def test_nothing_paused_or_cancelled_is_sent_and_the_other_promises_still_hold(faults, children):
    assert broken_seeds(faults, sent_when_stopped, sellers=True, operator=True, children=children) == {}


def test_the_seeds_reach_every_transition():
    reached, transition = set(), StateMachine.transition

    def noted(machine, attempt, state, event):
        after, effects = transition(machine, attempt, state, event)
        reached.add((type(state), type(event), type(after)))
        return after, effects

    with mock.patch.object(StateMachine, "transition", noted):
        for seed in SEEDS:
            World(seed, FAULTS, sellers=True).run()
    possible = {(*step, after) for step, afters in TRANSITIONS.items() for after in afters}
    assert possible - reached == {(Held, Deferred, Held)}  # that takes a bug in the state machine itself


class CommitsBeforeWriting(Process):
    def ended(self, job, effects):
        super().ended(job, effects)
        if job.state is FINISHED and job.place:
            self.core.offsets.finish(job.place)


class WritesInAnyOrder(Process):
    def write(self):
        self.writes.rounds.rotate(self.world.chance.randrange(3))
        super().write()


class NeverSchedules(Process):
    def write(self):
        for each in self.writes.rounds:
            each.records = [record for record in each.records if DUE_HEADER not in dict(record.headers)]
        super().write()


class KeepsNoChains(Process):
    def assign(self):
        super().assign()
        self.core.backlog.chain_of = lambda job: None


class TakesTurnsBeforeRereading(Process):
    def assign(self):
        super().assign()
        self.copy.finish_rereading()


class ForgetsItsPostsAtARebalance(Process):
    def assign(self):
        for job in self.posts:
            self.core.offsets.release(job.place)
        self.known.is_being_sent = lambda code: False
        super().assign()


@pytest.mark.parametrize(
    ("process", "fault", "breach"),
    [
        (CommitsBeforeWriting, "crash", "lost"),
        (WritesInAnyOrder, "crash", "lost"),
        (NeverSchedules, None, "lost"),
        (KeepsNoChains, "crash", "doubled"),
        (TakesTurnsBeforeRereading, "crash", "out_of_order"),
        (ForgetsItsPostsAtARebalance, "rebalance", "doubled"),
    ],
)
def test_the_simulation_catches_a_dispatcher_that_breaks_a_rule(process, fault, breach):
    assert any(breach in breaches(World(seed, [fault], most=2, process=process).run()) for seed in range(300))
