"""A dispatcher that is killed between any two writes leaves no outage without its end."""

import pytest

from reenvio.dispatcher.destination import Destination
from reenvio.dispatcher.failing_destinations import FailingDestinations
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.write_queue import WriteQueue
from reenvio.model.events import Publication
from reenvio.model.mail import Outage, OutageEnded
from reenvio.model.records import AttemptFinished, CalledOff, endpoint_destination
from reenvio.model.times import MINUTE
from reenvio.model.topics import Outgoing
from tests.support.values import NOON, account, delivery, endpoint

TO, URL = Destination(0, "loja", endpoint_destination("loja", "we_1")), "https://loja.test/secret"
OK, REFUSED = Outcome(status_code=200), Outcome("http_error", status_code=500)


class Dispatcher:
    def __init__(self, written=(), addresses=("ana@example.com",)):
        known = KnownDeliveries()
        for entry in (each for each in written if isinstance(each, CalledOff)):
            known.call_off(entry) if entry.until else known.lift(entry.subject)
        self.failing = FailingDestinations(known, {"loja": account(endpoint(), notify_emails=addresses)}, MINUTE)
        self.now, self._queue = NOON, WriteQueue()

    def post(self, *outcomes):
        for outcome in outcomes:
            self.now += MINUTE
            for steps in self.failing.note(TO, delivery(endpoint()), URL, outcome, self.now):
                self._add(steps)
        return self

    def fail(self):
        self.post(REFUSED, REFUSED, REFUSED)
        [steps] = self.failing.due([0], self.now)
        return self._add(steps)

    def let_one_die(self, user_agent="Reenvio"):
        last = AttemptFinished(delivery(endpoint()), "att_1", 1, "automatic", "dead", URL, "", self.now, user_agent)
        return self._add([last, *self.post(REFUSED).failing.note_death(last, self.now)])

    def writes(self):
        return [record.key for each in self._queue.rounds for record in each.records]

    def _add(self, steps):
        self._queue.add([Outgoing("", step, None) if step else None for step in steps])
        return self


def has(kind, steps):
    return any(isinstance(each, kind) for each in steps)


@pytest.mark.parametrize("begin", [Dispatcher.fail, Dispatcher.let_one_die])
def test_the_next_owner_reports_the_end_of_any_outage_that_was_announced(begin):
    writes = begin(Dispatcher()).writes()
    assert has(Outage, writes)
    for count in range(len(writes) + 1):
        if has(Outage | Publication, writes[:count]):
            assert has(OutageEnded, Dispatcher(writes[:count]).post(OK).writes())


@pytest.mark.parametrize("begin", [Dispatcher.fail, Dispatcher.let_one_die])
def test_a_mark_and_its_removal_do_not_overtake_each_other_in_the_queue(begin):
    assert Dispatcher(begin(Dispatcher()).post(OK).writes()).post(OK).writes() == []
    again = Dispatcher(begin(Dispatcher()).writes()).post(OK).fail()
    assert has(OutageEnded, Dispatcher(again.writes()).post(OK).writes())


def test_it_is_no_outage_if_another_delivery_succeeded_or_no_request_was_made():
    for dispatcher in (Dispatcher().post(REFUSED, OK).let_one_die(), Dispatcher().let_one_die(user_agent=None)):
        assert not has(Outage | OutageEnded, dispatcher.post(OK).writes())


def test_nothing_is_written_for_a_seller_with_no_address():
    assert not has(Outage | OutageEnded, Dispatcher(addresses=()).fail().let_one_die().post(OK).writes())
