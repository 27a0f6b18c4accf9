"""No reading function of `history` returns an erased buyer's data, even while the tables still hold it."""

import asyncio
import inspect

import pytest
from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import Rules
from reenvio.history.rows import AttemptFilter, Codes, DestinationKey, EventKey
from reenvio.history.session import Session
from reenvio.history.sql.database import Queries
from reenvio.model.accounts import Missed
from reenvio.model.audit import AuditEntry
from reenvio.model.deliveries import accept
from reenvio.model.error_details import detail
from reenvio.model.events import InputEvent
from reenvio.model.records import AttemptRequested, Recovery, Replay, Sellers
from reenvio.model.times import DAY
from reenvio.model.types import POSTBACK, Scope
from reenvio.model.urls import Url
from tests.storage.history_tables import purge
from tests.support.facts import ENDPOINTS, copy_of, finished, store

BUYER = "Beatriz"
SCOPE, NOW = Scope("loja", "test"), 1000 * DAY
URL = f"https://example.com/paid/{BUYER}"
OLD_ENDPOINT, NEW_ENDPOINT = (replace(each, mode="test") for each in ENDPOINTS[:2])
ERASURE = Erasure("era", NOW + 100, 0, *SCOPE, ("ch_1", "ch_old"), ("or_1",))
REPLAY = Replay(*SCOPE, "rpl", NOW + 200, 0, None, 0, {}, sellers=Sellers("test"))
AUTOMATIC = Replay(*SCOPE, "rpl_1", NOW + 200, 0, None, 0, {}, recovery=Recovery("example.com"))
PAGE = {"after": None, "limit": 10}
ALL_TIME = {"window": (None, None), **PAGE}


def event(event_id, at, charge="ch_1", created_at=NOW, **more):
    data = b'{"object":{"name":"%b"}}' % BUYER.encode()
    given = InputEvent(*SCOPE, event_id, "charge.paid", created_at, data, None, charge, "or_1", is_charge=True)
    more = {"published_at": at, "now": at, "directory_offset": 0, "sequence": at, "input": 1, **more}
    return accept(given, [] if more.get("not_sent_reason") else [OLD_ENDPOINT], postback=Url(URL), **more)


EARLIER, PAID, TOO_OLD = event("evt_0", NOW), event("evt_1", NOW + 1), event("evt_2", NOW, not_sent_reason="too_old")
REDIRECTED = replace(
    finished(PAID, None, NOW + 2, "failed", retry_at=2**50),
    url=URL,
    excerpt=f"Thanks, {BUYER}",
    detail=detail("redirect_to", status=302, url=URL),
)
OF_RELEASE = replace(
    finished(PAID, OLD_ENDPOINT, NOW + 2, "dead"), sentence=f"The receiver answered 302. Location: {URL}", replay_id="x"
)
DEAD = replace(finished(EARLIER, None, NOW + 2, "dead"), url=URL, replay_id="x")
PENDING = AttemptRequested(REDIRECTED.delivery, "att_pending", 2, "manual", URL, "example.com", NOW + 3, "rpl_0")
KEY, CODE = EventKey.of(REDIRECTED.delivery), REDIRECTED.delivery.code


async def stored_event(session):
    return (await session.events.without_bodies([KEY]))[KEY]


# Each call with whether it finds her data while she is not erased. All must find something.
CALLS = {
    "events.feed": (True, lambda s: s.events.feed(SCOPE, None, Codes(), **ALL_TIME)),
    "events.search": (True, lambda s: s.events.search(None, Codes(any="or_1"), **PAGE)),
    "events.publications": (True, lambda s: s.events.publications(SCOPE, "evt_1")),
    "events.known_ids": (False, lambda s: s.events.known_ids("loja", ["evt_1"])),
    "events.without_bodies": (True, lambda s: s.events.without_bodies([KEY])),
    "events.with_bodies": (True, lambda s: s.events.with_bodies([KEY])),
    "events.pass_filters": (False, lambda s: s.events.pass_filters([(KEY, None)])),
    "events.of_delivery": (False, lambda s: s.events.of_delivery(None, CODE)),
    "events.routed_to": (False, lambda s: s.events.routed_to(SCOPE, CODE, among=10)),
    "events.previous": (True, lambda s: s.events.previous(s.paid, OLD_ENDPOINT.id)),
    "events.misdated_before": (True, lambda s: s.events.misdated_before([KEY])),
    "events.passed_over": (True, lambda s: s.events.passed_over("loja", Missed("mis", 0, None, 0), since=0, limit=9)),
    "events.arrived": (True, lambda s: s.events.arrived(SCOPE, [0], 10)),
    "attempts.find": (True, lambda s: s.attempts.find(SCOPE, AttemptFilter(), Codes(), **ALL_TIME)),
    "attempts.get of a finished one": (True, lambda s: s.attempts.get(SCOPE, REDIRECTED.id)),
    "attempts.finished": (True, lambda s: s.attempts.finished(SCOPE, OF_RELEASE.id)),
    "events.get": (True, lambda s: s.events.get(KEY)),
    "attempts.get": (True, lambda s: s.attempts.get(SCOPE, PENDING.id)),
    "deliveries.find": (
        True,
        lambda s: s.deliveries.find(
            SCOPE, Codes(), types=(), succeeded=None, urls=(), updated=(None, None), skip=0, **PAGE
        ),
    ),
    "deliveries.get": (True, lambda s: s.deliveries.get(SCOPE, CODE)),
    "deliveries.of_events": (True, lambda s: s.deliveries.of_events([KEY])),
    "charges.get": (True, lambda s: s.charges.get(SCOPE, "ch_1")),
    "charges.get of a purged one": (True, lambda s: s.charges.get(SCOPE, "ch_old")),
    "totals.by_hour": (False, lambda s: s.totals.by_hour(SCOPE, 0)),
    "totals.undelivered": (False, lambda s: s.totals.undelivered(SCOPE, [POSTBACK])),
    "totals.failing": (False, lambda s: s.totals.failing(0, **PAGE)),
    "failures.latest": (True, lambda s: s.failures.latest(SCOPE, 10)),
    "replays.find": (False, lambda s: s.replays.find(SCOPE, **PAGE)),
    "replays.get": (False, lambda s: s.replays.get(SCOPE, "rpl")),
    "replays.running": (False, lambda s: s.replays.running()),
    "replays.count_running": (False, lambda s: s.replays.count_running(SCOPE)),
    "replays.pending_by_target": (False, lambda s: s.replays.pending_by_target("rpl_0")),
    "replays.pending_targets": (False, lambda s: s.replays.pending_targets("rpl_0")),
    "replays.pending_among": (False, lambda s: s.replays.pending_among("rpl_0", [CODE])),
    "unsent.to_send": (True, lambda s: s.unsent.to_send([CODE])),
    "unsent.untried": (False, lambda s: s.unsent.untried([s.paid.code_of(NEW_ENDPOINT.target)])),
    "unsent.count_undelivered": (False, lambda s: s.unsent.count_undelivered(REPLAY, POSTBACK)),
    "unsent.count_retrying": (False, lambda s: s.unsent.count_retrying(REPLAY, POSTBACK)),
    "unsent.count_stopped": (False, lambda s: asyncio.gather(s.unsent.count_stopped(REPLAY, POSTBACK))),  # it is 0
    "unsent.undelivered": (False, lambda s: s.unsent.undelivered(REPLAY, OLD_ENDPOINT.target, None, 10)),
    "unsent.undelivered_among": (False, lambda s: s.unsent.undelivered_among(REPLAY, [OF_RELEASE.delivery.code])),
    "unsent.count_missed": (False, lambda s: s.unsent.count_missed(REPLAY, NEW_ENDPOINT)),
    "unsent.missed": (False, lambda s: s.unsent.missed(REPLAY, NEW_ENDPOINT, None, 10)),
    "unsent.missed_among": (False, lambda s: s.unsent.missed_among(REPLAY, NEW_ENDPOINT, [s.paid])),
    "unsent.latest_routed": (True, lambda s: s.unsent.latest_routed(REPLAY)),
    "unsent.scan_undelivered": (False, lambda s: s.unsent.scan_undelivered(REPLAY, None, 10)),
    "unsent.scan_too_old": (True, lambda s: s.unsent.scan_too_old(REPLAY, None, 10)),
    "destinations.due": (False, lambda s: s.destinations.due(2 * NOW, 10)),
    "destinations.awaited_hosts": (False, lambda s: s.destinations.awaited_hosts(SCOPE, 10)),
    "destinations.get": (False, lambda s: s.destinations.get(DestinationKey.of(AUTOMATIC))),
    "dead.count": (False, lambda s: s.dead.count(AUTOMATIC)),
    "dead.oldest": (False, lambda s: s.dead.oldest(AUTOMATIC, 10)),
    "dead.undelivered": (False, lambda s: s.dead.undelivered(AUTOMATIC, POSTBACK, None, 10)),
    "dead.undelivered_among": (False, lambda s: s.dead.undelivered_among(AUTOMATIC, [DEAD.delivery.code])),
    "dead.failures_since": (False, lambda s: s.dead.failures_since(replace(AUTOMATIC, id="x"), 0, 10)),
    "incidents.count_cancelled": (
        False,
        lambda s: s.incidents.count_cancelled(Cancellation("can", NOW + 9, "why", since=0)),
    ),
    "incidents.count_erased": (False, lambda s: s.incidents.count_erased(ERASURE)),
    "incidents.has_copies": (False, lambda s: s.incidents.has_copies()),
    "incidents.kept_by_children": (False, lambda s: s.incidents.kept_by_children(ERASURE, 10)),
    "incidents.unmatched": (False, lambda s: s.incidents.unmatched(replace(ERASURE, event_ids=("evt_9",)))),
    "incidents.charges_of_orders": (False, lambda s: s.incidents.charges_of_orders([ERASURE])),
    "incidents.erased_count": (False, lambda s: s.incidents.erased_count("era_0")),
    "incidents.latest_conflicts": (False, lambda s: s.incidents.latest_conflicts(10)),
    "incidents.audit": (False, lambda s: s.incidents.audit(None, None, **ALL_TIME)),
}


def test_every_reading_function_is_covered():
    session = Session(None, Rules())
    reading = {
        f"{subject}.{name}"
        for subject, queries in vars(session).items()
        if isinstance(queries, Queries) and not type(queries).__module__.startswith("reenvio.history.writing.")
        for name, _ in inspect.getmembers(type(queries), inspect.isfunction)
        if not name.startswith("_")
    }
    assert reading == {name.split()[0] for name in CALLS}


@pytest.fixture
async def history_of_buyer(database):
    await store(database, [event("evt_old", NOW - 100 * DAY, "ch_old")])
    await purge(database, NOW, 30 * DAY)
    shares_id = event("evt_1", NOW + 1, "ch_2")
    await store(database, [EARLIER, PAID, TOO_OLD, shares_id, REDIRECTED, OF_RELEASE, DEAD, PENDING, REPLAY])
    of_child = replace(event("evt_3", NOW - 1, "ch_3", NOW - 1), account="ana", postback=None)
    await store(database, [of_child, copy_of(of_child)])
    async with database.session() as session:
        await session.projection.add_arrivals([(PAID, 0, 0)], 0)
        await session.projection.add_audit([AuditEntry("aud", NOW, "admin", None, "erasure.create")])
        await session.sweeps.save_counts({"era_0": 1})


async def results(database, rules):
    async with database.session(rules) as session:
        session.paid = await stored_event(session)
        return {name: await call(session) for name, (_, call) in CALLS.items()}


def holds_buyer(result):
    return BUYER in repr(result) or BUYER.encode() in bytes(getattr(result, "state", None) or b"")


@pytest.mark.usefixtures("history_of_buyer")
@pytest.mark.parametrize("erasure", [ERASURE, Erasure("era", NOW + 100, 0, "loja", whole_account=True)])
async def test_no_reading_function_returns_a_trace_of_her_before_the_sweep_or_after(database, erasure):
    before = await results(database, rules := Rules())
    assert [name for name, found in before.items() if not (found[0] if isinstance(found, tuple) else found)] == []
    assert {name: holds_buyer(found) for name, found in before.items()} == {n: has for n, (has, _) in CALLS.items()}

    rules.add(erasure, 0)
    assert [name for name, found in (await results(database, rules)).items() if holds_buyer(found)] == []

    async with database.session(rules) as session:
        pages = [page async for page in session.sweeps.erase([erasure])]
    assert [last.id for page in pages for last in page.waiting_retries] == [REDIRECTED.id]
    assert not holds_buyer(pages)


@pytest.mark.usefixtures("history_of_buyer")
async def test_a_filter_cannot_tell_what_was_erased(database):
    asked, rules = [(KEY, f'{{"data.object.name":"{BUYER}"}}')], Rules()
    async with database.session(rules) as session:
        assert await session.events.pass_filters(asked) == [True]
        rules.add(ERASURE, 0)
        assert await session.events.pass_filters(asked) == [False]
