"""When a seller is told that a destination is failing, and that it has recovered."""

import json

import pytest

from reenvio.dispatcher.destination import Destination
from reenvio.dispatcher.failing_destinations import MAX_RUNS, FailingDestinations
from reenvio.dispatcher.known_deliveries import POSTBACK_NOTICES, KnownDeliveries
from reenvio.dispatcher.outcome import Outcome
from reenvio.model.events import Publication
from reenvio.model.times import MINUTE
from reenvio.model.types import DELIVERY_DEAD, ENDPOINT_FAILING, ENDPOINT_RECOVERED
from tests.support.values import NOON, account, delivery, endpoint

OK, REFUSED = Outcome(status_code=200), Outcome("http_error", status_code=500)
AFTER = 10 * MINUTE


def notices_in(writes):
    return [step for steps in writes for step in steps if isinstance(step, Publication)]


class Watch:
    def __init__(self):
        self.known, self.accounts = KnownDeliveries(), {"loja": account(endpoint())}
        self.failing = FailingDestinations(self.known, self.accounts, AFTER)

    def post(self, *outcomes, at=0, host=None, **event):
        """Return the last one's notices."""
        to = Destination(0, "loja", f"loja/live/{host}" if host else "we_1")
        sent = delivery(None if host else endpoint(), **event)
        url = f"https://{host or 'loja.test'}/path"
        return notices_in([self.failing.note(to, sent, url, each, NOON + at) for each in outcomes][-1])

    def due(self, at, partitions=(0,)):
        return notices_in(self.failing.due(partitions, NOON + at))


@pytest.fixture
def watch():
    return Watch()


def about(notice):
    return notice.type, json.loads(bytes(notice.data))["object"]


def test_three_failures_and_the_time_give_one_notice_and_the_next_success_another(watch):
    watch.post(REFUSED, REFUSED, REFUSED)
    assert watch.due(AFTER - 1) == []
    [notice] = watch.due(AFTER)
    where = {"endpoint_id": "we_1", "url": "https://loja.test/path"}
    details = {"failing_since": "2026-03-01T12:00:00.000Z", "failures": 3, "status_code": 500, "error": "http_error"}
    assert about(notice) == (ENDPOINT_FAILING, where | details)

    watch.post(REFUSED, REFUSED, REFUSED, at=AFTER)
    assert watch.due(5 * AFTER) == []
    assert about(watch.post(OK)[0]) == (ENDPOINT_RECOVERED, where)
    assert watch.post(OK) == []


def test_a_notice_is_foreseen_once_only_time_is_lacking(watch):
    watch.post(REFUSED, REFUSED)
    assert not watch.failing.has_due(NOON + AFTER)
    watch.post(REFUSED)
    assert [watch.failing.has_due(NOON + at) for at in (AFTER - 1, AFTER)] == [False, True]


def test_two_failures_are_not_enough_however_long_ago(watch):
    watch.post(REFUSED, REFUSED)
    assert watch.due(100 * AFTER) == []
    watch.post(REFUSED, at=100 * AFTER)
    assert len(watch.due(100 * AFTER)) == 1


def test_a_success_starts_the_count_and_the_time_again(watch):
    assert watch.post(REFUSED, REFUSED, REFUSED, OK) == []
    watch.post(REFUSED, REFUSED, REFUSED, at=MINUTE)
    assert (len(watch.due(AFTER)), len(watch.due(AFTER + MINUTE))) == (0, 1)


def test_failed_notices_lost_partitions_and_endpoints_that_are_off_give_no_notice(watch):
    watch.post(REFUSED, REFUSED, REFUSED, type=DELIVERY_DEAD)
    assert watch.due(AFTER) == []
    watch.post(REFUSED, REFUSED, REFUSED)
    assert watch.due(AFTER, partitions=[1]) == watch.due(AFTER) == []
    watch.post(REFUSED, REFUSED, REFUSED)
    watch.accounts["loja"] = account(endpoint(enabled=False))
    assert watch.due(AFTER) == []


def test_many_failing_hosts_get_a_bounded_number_of_notices_and_do_not_hide_an_endpoint(watch):
    watch.post(REFUSED, REFUSED, REFUSED)
    for number in range(2 * MAX_RUNS):
        watch.post(REFUSED, REFUSED, REFUSED, host=f"{number}.test")
    urls = [about(notice)[1]["url"] for notice in watch.due(AFTER)]
    hosts = range(MAX_RUNS + 1, MAX_RUNS + 1 + POSTBACK_NOTICES)
    assert urls == ["https://loja.test/path", *(f"https://{number}.test" for number in hosts)]
