"""What is predicted for a delivery, compared with what a dispatcher does to it."""

from itertools import chain, product
from typing import NamedTuple, get_args
from unittest import mock

import pytest
from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Erasure, Pause
from reenvio.controls.rules import Rules
from reenvio.controls.stopping import subject_of_attempt
from reenvio.dispatcher.job import Job
from reenvio.dispatcher.outcome import Outcome
from reenvio.dispatcher.state import Owned
from reenvio.dispatcher.write_queue import WriteQueue
from reenvio.model.encoding import encode
from reenvio.model.records import AttemptFinished, Kind, destination
from reenvio.model.types import POSTBACK
from reenvio.model.urls import Url
from reenvio.query.operations.history.outlook import HeldBy, Outlook, Standing, outlook_of
from reenvio.query.web.ui.language import LANGUAGES
from tests.support.values import NOON, account, attempt, delivery, endpoint
from tests.unit.dispatcher_core import core

COMING = {Kind.FIRST: "automatic", Kind.RETRY: "automatic", Kind.REPLAY: "replay", Kind.MANUAL: "hand"}
STOPS = {
    "cancelled": Cancellation("can", NOON, "why", "loja", event_ids=("evt_own",)),
    "erased": Erasure("era", NOON, NOON, "loja", event_ids=("evt_own",)),
    "closed": Erasure("era", NOON, NOON, "loja", whole_account=True),
}


class Case(NamedTuple):
    kind: Kind
    target: str
    is_paused: bool
    paused_for: str | None  # by the operator
    is_suspended: bool
    stop: str | None
    ahead: str | None  # what another delivery has left in the way
    child: str | None  # its state, if the event is a child's


def cases(kind):
    every = product(
        [kind],
        ["enabled", "disabled", "deleted", "postback"],
        [False, True],
        [None, "loja", "everybody", "another"],
        [False, True],
        [None, *STOPS],
        [None, "earlier_event", "limit"],
        [None],
    )
    of_children = product(
        [kind],
        ["enabled", "disabled", "deleted"],
        [False, True],
        [None, "loja", "everybody"],
        [False],
        [None, "cancelled"],
        [None, "earlier_event", "limit"],
        ["open", "paused", "suspended", "closed"],
    )
    made = map(Case._make, chain(every, of_children))
    return [case for case in made if case.target != "postback" or not (case.is_paused or case.ahead)]


class Dispatcher:
    """A dispatcher that has just been given one attempt, in the circumstances of a case."""

    def __init__(self, case):
        self.case, self.rules, self.moment, self.fate = case, Rules(), 0, "held"
        self.endpoint = endpoint(ordered=case.ahead == "earlier_event", max_concurrency=1, include_children=True)
        self.child, self.suspended = replace(account(), id="filha", parent="loja") if case.child else None, set()
        self.accounts = {"loja": account(self.endpoint)}
        observer = mock.Mock(ended=self._note, failed=lambda job, failure: pytest.fail(repr(failure)))
        self.core = core(
            self.accounts, WriteQueue(), observer, now=lambda: NOON, rules=self.rules, suspended=self.suspended
        )
        self.core.assign([0], 1, 1)
        self.core.backlog.copies[0].finish_restoring()
        self.core.backlog.copies[0].finish_rereading()
        if case.ahead:
            self._block()
        self._arrange()
        self.attempt = self._attempt(case.kind, "evt_own", 2)
        self._submit(self.attempt)
        self.run()

    def _attempt(self, kind, event_id, sequence):
        is_postback = self.case.target == "postback"
        return attempt(
            kind,
            delivery=replace(
                delivery(None if is_postback else self.endpoint, id=event_id), child=self.child and self.child.id
            ),
            postback=Url("https://loja.test/") if is_postback else None,
            charge_code=None if kind is Kind.MANUAL else "ch_1",
            sequence=sequence,
        )

    def _submit(self, made):
        self.core.submit([Job(0, destination(made.delivery, "loja.test"), encode(made), made)], self.moment)

    def _block(self):
        """Leave an earlier event's POST unanswered or, at an ordered endpoint, its retry waiting."""
        self._submit(self._attempt(Kind.FIRST, "evt_earlier", 1))
        [job] = self.core.admit(self.moment)
        if self.endpoint.ordered:
            self.core.finish([(job, Outcome("http_error", None, 500))], self.moment)
            self.core.advance(job, Owned())

    def _arrange(self):
        case = self.case
        changed = replace(self.endpoint, enabled=case.target != "disabled", paused=case.is_paused)
        endpoints = [] if case.target == "deleted" or case.stop == "closed" else [changed]
        closed_at = NOON if case.stop == "closed" else None
        self.accounts["loja"] = account(*endpoints, suspended=case.is_suspended, closed_at=closed_at)
        if case.paused_for:
            self.rules.add(Pause("pau", NOON, "why", None if case.paused_for == "everybody" else case.paused_for), 0)
        if case.stop:
            self.rules.add(STOPS[case.stop], 1)
        if case.child == "paused":
            self.rules.add(Pause("of_child", NOON, "why", "filha"), 2)
        elif case.child == "suspended":
            self.suspended.add("filha")
            self.child = replace(self.child, suspended=True)
        elif case.child == "closed":
            self.rules.add(Erasure("of_child", NOON, NOON, "filha", whole_account=True), 2)
            self.child = replace(self.child, closed_at=NOON)

    def _note(self, job, effects):
        if job.attempt.delivery.event_id == "evt_own" and effects and isinstance(effects[0], AttemptFinished):
            self.fate = effects[0].error

    def run(self):
        for _ in range(3):
            self.moment += 3
            if any(job.attempt == self.attempt for job in self.core.admit(self.moment)):
                self.fate = "sent"
            self.core.tick()
            self.core.sweep(self.moment)

    def lift(self, pause):
        owner = self.accounts["loja"]
        if pause == "platform_pause":
            self.rules.resume("pau")
        elif pause == "child_pause":
            self.rules.resume("of_child")
            self.suspended.clear()
            self.child = replace(self.child, suspended=False)
        elif pause == "suspension":
            self.accounts["loja"] = replace(owner, suspended=False)
        else:
            self.accounts["loja"] = replace(owner, endpoints=(replace(owner.endpoints[0], paused=False),))
        self.run()

    def outlook(self):
        standing = Standing(
            COMING[self.case.kind],
            is_stopped=self.rules.stop_reason(subject_of_attempt(self.attempt)) is not None,
            follows_open_event=self.case.ahead is not None,
            is_in_backlog=self.case.ahead is not None,
            child=self.child,
        )
        return outlook_of(self.rules, self.accounts["loja"], "live", self.attempt.delivery.target, standing)


FATES = {"send": {"sent"}, "skip": {"endpoint_disabled"}, None: {"endpoint_deleted", "cancelled", "erased"}}


@pytest.mark.parametrize("kind", COMING, ids=lambda kind: kind.name)
def test_a_dispatcher_holds_an_attempt_until_each_named_pause_ends_and_then_does_what_was_predicted(kind):
    for case in cases(kind):
        dispatcher = Dispatcher(case)
        predicted = dispatcher.outlook()
        for pause in predicted.pauses:
            assert dispatcher.fate == "held", case
            dispatcher.lift(pause)
        left = dispatcher.outlook()
        assert left.next == predicted.next, case
        assert left.held_by in ((), (case.ahead,)), case
        assert dispatcher.fate in ({"held"} if left.held_by else FATES[left.next]), case


def predicted(standing=Standing(), **fields):  # noqa: B008
    target = endpoint(**fields)
    return outlook_of(Rules(), account(target), "live", target.target, standing)


def test_a_retry_that_is_not_due_is_held_only_by_a_pause():
    waiting, due = Standing(not_before=NOON, follows_open_event=True, is_in_backlog=True), "2026-03-01T12:00:00.000Z"
    assert predicted(waiting, ordered=True) == Outlook("send", (), due)
    assert predicted(waiting, enabled=False) == Outlook("skip", (), due)
    assert predicted(waiting, paused=True) == Outlook("send", ("endpoint_pause",), due)


def test_nothing_holds_a_delivery_that_has_ended_or_one_of_an_unknown_account():
    assert predicted(Standing(coming=None), paused=True) == Outlook(None)
    assert outlook_of(Rules(), None, "live", POSTBACK) == Outlook(None)


def test_every_outlook_has_its_words():
    needed = {f"hold.{hold}" for hold in get_args(HeldBy)}
    for enabled, paused, suspended, due, is_in_backlog in product([False, True], repeat=5):
        target = endpoint(enabled=enabled, paused=paused)
        given = Rules(), account(target, suspended=suspended), "live", target.target
        of_one, of_all = (
            outlook_of(*given, Standing(not_before=NOON if due else None, is_in_backlog=is_in_backlog)),
            outlook_of(*given),
        )
        needed |= {f"outlook.{of_one.next}.{of_one.awaits}", f"backlog.{of_all.next}.{of_all.awaits}"}
        for done in ("enabled" if enabled else "disabled", "paused" if paused else "resumed"):
            needed.add(f"notice.{done}.{of_all.next}.{'held' if of_all.held_by else 'now'}")
    assert needed == {
        key for key in LANGUAGES["en"].texts if key in needed or key.startswith(("outlook.s", "backlog.s"))
    }
