"""The rules that would take days, or a slow receiver, to see through the real stack."""

import pytest
from msgspec.structs import replace

from reenvio.dispatcher.auto_disable_rule import after_outcome
from reenvio.dispatcher.outcome import Outcome
from reenvio.model.accounts import Endpoint, Secrets
from reenvio.model.times import DAY
from reenvio.model.urls import Url
from reenvio.query.projector.flow_control import MAX_WINDOW, next_window

ENDPOINT = Endpoint("we_1", "test", Url("https://loja.example/"), Secrets("sealed"), 0, 0, auto_disable=True)
OK, REFUSED, GONE = Outcome(status_code=200), Outcome("http_error", None, 500), Outcome("http_error", None, 410)
SILENT = Outcome("timeout")


@pytest.mark.parametrize(
    ("history", "reason"),
    [
        ({DAY: REFUSED, 3 * DAY: SILENT, 6 * DAY - 1: REFUSED}, None),
        ({DAY: REFUSED, 3 * DAY: SILENT, 6 * DAY: REFUSED}, "failing"),
        ({DAY: REFUSED, 9 * DAY: OK}, None),
        ({DAY: REFUSED, 2 * DAY: OK, 3 * DAY: REFUSED, 8 * DAY - 1: REFUSED}, None),
        ({DAY: REFUSED, 2 * DAY: OK, 3 * DAY: REFUSED, 8 * DAY: SILENT}, "failing"),
        ({DAY: OK, 2 * DAY: GONE}, "gone"),
        ({DAY: GONE, 2 * DAY: OK, 3 * DAY: REFUSED, 9 * DAY: REFUSED}, "gone"),
    ],
)
def test_a_410_or_five_days_of_nothing_but_failures_disable_an_endpoint_that_asked(history, reason):
    asked, other = ENDPOINT, replace(ENDPOINT, auto_disable=False)
    for moment, outcome in history.items():
        asked = after_outcome(asked, outcome, moment)
        assert after_outcome(other, outcome, moment) is other

    assert (asked.enabled, asked.disabled_reason) == (reason is None, reason)


def settled_window(finished_per_look, **controls):
    window = pending = 0
    for _ in range(30):
        window = next_window(window, pending, replace(ENDPOINT, **controls))
        pending = max(0, max(window, pending) - finished_per_look)
    return window


def test_a_replays_window_follows_what_the_receiver_gets_through():
    assert settled_window(100_000) == MAX_WINDOW
    assert 100 < settled_window(100) < 400
    assert settled_window(0) == 32
    assert settled_window(0, max_concurrency=1) == 2
    assert next_window(1024, 1000, None) == 512


def test_a_replays_window_is_five_seconds_of_a_rate_limited_endpoint_s_work():
    assert settled_window(100_000, rate_limit=20) == 100
    assert settled_window(100_000, rate_limit=0.01) == 1
