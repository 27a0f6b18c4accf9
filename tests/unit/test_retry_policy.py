from email.utils import formatdate

import pytest
from hypothesis import given, settings

from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.retry_policy import RetryPolicy
from reenvio.model.accounts import DEFAULT_MAX_ATTEMPTS
from reenvio.model.errors import Conflict, Invalid
from reenvio.model.times import HOUR, MINUTE, SECOND, parse_schedule
from reenvio.query.operations.recovery.manual_retry_rule import check_manual_retry
from reenvio.runtime.settings import Settings
from tests.support.values import NOON
from tests.unit.strategies import spliced

DEFAULT = RetryPolicy(DEFAULT_MAX_ATTEMPTS, Settings().retry_schedule)
FAILURE = Outcome("http_error", status_code=500)


def waits_until_dead(policy):
    """Fails every attempt after 30 seconds, on a clock of its own."""
    now, waits = NOON, []
    while (due := policy.next_attempt_at(len(waits) + 1, FAILURE, now)) is not None:
        waits.append(due - now)
        now = due + 30 * SECOND
    return waits


def wait_given(retry_after, status=429):
    outcome = Outcome("http_error", status_code=status, retry_after=retry_after)
    return DEFAULT.next_attempt_at(1, outcome, NOON) - NOON


def test_the_default_schedule_makes_six_attempts():
    assert waits_until_dead(DEFAULT) == [MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 12 * HOUR]


@pytest.mark.parametrize(("max_attempts", "waits"), [(1, []), (2, [1000]), (5, [1000, 90_000, 90_000, 90_000])])
def test_the_last_wait_repeats_until_max_attempts(max_attempts, waits):
    assert waits_until_dead(RetryPolicy(max_attempts, parse_schedule(["1s", "90s"]))) == waits


@pytest.mark.parametrize(
    ("retry_after", "wait"),
    [
        (" 120 ", 2 * MINUTE),
        ("0" * 5000 + "120", 2 * MINUTE),
        ("9" * 5000, 12 * HOUR),
        (formatdate((NOON + HOUR) / 1000, usegmt=True), HOUR),
        ("Sun Mar  1 13:00:00 2026", HOUR),
        *((each, 2 * MINUTE) for each in ["120.0", "120s", "120 seconds", '"120"', "+120", "120, 120", "5\n120"]),
        *((each, 2 * MINUTE) for each in ["2m", "2 min", "120000ms", "PT2M", "120;jitter=5"]),
        ("90.5", 90_500),
        *((each, HOUR) for each in ["1h", "2026-03-01T13:00:00Z", str((NOON + HOUR) // 1000), str(NOON + HOUR)]),
        *((ignored, MINUTE) for ignored in ["5", "-1", "soon", "²", formatdate(0, usegmt=True)]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_retry_after_lengthens_the_wait_of_a_429_or_503(retry_after, wait):
    assert [wait_given(retry_after, status) for status in (429, 503, 500)] == [wait, wait, MINUTE]


@settings(max_examples=500)
@given(spliced("Sun, ", "01 ", "Mar ", "2026 ", "13:00:00 ", "1.2 ", "GMT", "+9999", "-", ",", ":", " ", "9" * 30))
def test_any_retry_after_leaves_the_wait_within_bounds(retry_after):
    assert MINUTE <= wait_given(retry_after) <= 12 * HOUR


@pytest.mark.parametrize("durations", [[], ["31d"], ["1s", ""]])
def test_a_bad_schedule_is_refused(durations):
    with pytest.raises(Invalid):
        parse_schedule(durations)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ({"succeeded": True, "endpoint_error": "endpoint_deleted"}, "already_succeeded"),
        ({"endpoint_error": "endpoint_deleted", "row_error": "endpoint_disabled"}, "endpoint_deleted"),
        ({"endpoint_error": "endpoint_disabled"}, "endpoint_disabled"),
        ({"row_error": "endpoint_disabled"}, "endpoint_disabled"),
        ({"under_way": True}, "attempt_scheduled"),
        ({"next_attempt_at": NOON}, "attempt_scheduled"),
    ],
)
def test_a_manual_retry_is_refused_with_its_reason(state, reason):
    dead = {"succeeded": False, "endpoint_error": None, "row_error": "timeout"}
    dead |= {"next_attempt_at": None, "under_way": False}
    check_manual_retry(**dead)
    with pytest.raises(Conflict) as refusal:
        check_manual_retry(**dead | state)
    assert refusal.value.reason == reason
