"""Which deaths an automatic replay covers, when it starts, and when its failures show a new outage."""

import pytest
from msgspec.structs import replace

from reenvio.history.rows import DestinationKey, FailedAttempt, ReplayProgress, StoredDestination
from reenvio.model.records import Recovery
from reenvio.model.times import HOUR, MINUTE
from reenvio.model.types import POSTBACK, Scope, Target
from reenvio.query.operations.recovery import outage_rules as rules

KEY = DestinationKey(Scope("loja", "live"), Target("we_1"))
DOWN = StoredDestination(KEY, succeeded_at=HOUR, died_at=5 * HOUR, deaths=9)
FIRST = replace(rules.next_replay(DOWN, "rpl_1", 6 * HOUR), since=2 * HOUR)
SENT = replace(FIRST, lanes={})
REFUSED, UNAVAILABLE = FailedAttempt("http_error", 500), FailedAttempt("http_error", 503)


def after(replay, succeeded=1, status="done", **changes):
    return DOWN._replace(replay=ReplayProgress(replace(replay, status=status), succeeded, failed=1), **changes)


def test_a_replay_names_its_endpoint_or_its_host():
    assert (FIRST.endpoint_id, FIRST.target, FIRST.lanes, FIRST.until) == ("we_1", None, {"we_1": None}, 5 * HOUR)
    key = DestinationKey(KEY.scope, POSTBACK, "example.com")
    replay = rules.next_replay(DOWN._replace(key=key), "rpl_1", 6 * HOUR)
    assert (replay.endpoint_id, replay.target, DestinationKey.of(replay)) == (None, "postback", key)


@pytest.mark.parametrize(
    ("destination", "since"),
    [
        (StoredDestination(KEY), None),
        (DOWN._replace(dismissed_at=3 * HOUR), 3 * HOUR),
        (DOWN._replace(dismissed_at=7 * HOUR), None),
        (after(SENT), 5 * HOUR - rules.LATE_DEATH),
        (after(replace(SENT, since=5 * HOUR - 1)), 5 * HOUR - 1),
        (after(rules.interrupted(FIRST, 7 * HOUR)), 2 * HOUR),
        (after(SENT, status="cancelled"), None),
        (after(rules.interrupted(FIRST, 7 * HOUR), status="cancelled", died_at=8 * HOUR), 6 * HOUR),
    ],
)
def test_a_replay_leaves_out_what_was_dismissed_replayed_or_cancelled(destination, since):
    replay = rules.next_replay(destination, "rpl_2", 9 * HOUR)
    assert (replay and replay.since) == since


def test_an_outage_is_over_at_a_success_after_its_first_death_and_after_an_interruption():
    assert [rules.is_over(DOWN, first_death) for first_death in (HOUR - 1, HOUR, 2 * HOUR)] == [True, False, False]
    interrupted = rules.interrupted(FIRST, 7 * HOUR)
    assert not rules.is_over(after(interrupted, succeeded_at=7 * HOUR), 2 * HOUR)
    assert rules.is_over(after(interrupted, succeeded_at=7 * HOUR + 1), 2 * HOUR)


def test_a_probe_is_an_interval_after_the_first_death_the_last_probe_or_the_interruption():
    destinations = DOWN, DOWN._replace(probed_at=4 * HOUR), after(rules.interrupted(FIRST, 7 * HOUR))
    due = [rules.next_probe_at(each, 2 * HOUR, 15 * MINUTE) - 15 * MINUTE for each in destinations]
    assert due == [2 * HOUR, 4 * HOUR, 7 * HOUR]


def test_only_a_replay_that_delivered_nothing_delays_the_next():
    due = [rules.next_replay_at(each, 15 * MINUTE) for each in (DOWN, after(SENT), after(SENT, succeeded=0))]
    assert due == [0, 0, 6 * HOUR + MINUTE]


@pytest.mark.parametrize(
    ("replay", "succeeded", "failures", "is_down"),
    [
        (SENT, 9, [], False),
        (SENT, 9, [REFUSED] * 4, False),
        (SENT, 9, [REFUSED] * 5, True),
        (SENT, 0, [REFUSED], False),
        (SENT, 9, [FailedAttempt("timeout")], False),
        (SENT, 9, [FailedAttempt("connection_failed"), REFUSED], True),
        (SENT, 9, [UNAVAILABLE], False),
        (SENT, 0, [UNAVAILABLE], True),
        (FIRST, 9, [FailedAttempt("connection_failed")] * 31, False),
        (FIRST, 9, [REFUSED] * 32, True),
    ],
)
def test_a_new_outage_is_told_from_deliveries_that_are_refused(replay, succeeded, failures, is_down):
    assert rules.is_down_again(ReplayProgress(replay, succeeded, len(failures)), failures) is is_down


def test_replays_that_deliver_nothing_end_after_three_and_one_success_resets_the_count():
    replay, replays, failures = SENT, 1, [REFUSED] * 32
    while rules.is_down_again(ReplayProgress(replay), failures):
        replay = rules.next_replay(after(rules.interrupted(replay, 7 * HOUR), succeeded=0), "rpl_n", 9 * HOUR)
        replays += 1
    assert replays == 3
    fruitful = after(rules.interrupted(replay, 7 * HOUR), succeeded=1)
    assert rules.next_replay(fruitful, "rpl_n", 9 * HOUR).recovery == Recovery("")
