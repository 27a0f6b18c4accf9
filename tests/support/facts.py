"""Makes up histories as the facts that the services would write, and stores them."""

import json
from itertools import product

from msgspec import Raw
from msgspec.structs import replace

from reenvio.model import deliveries
from reenvio.model.accounts import Endpoint, Secrets
from reenvio.model.bodies import OF_A_COPY
from reenvio.model.events import InputEvent
from reenvio.model.marketplaces import copy_for
from reenvio.model.records import AttemptFinished, AttemptRequested, EventAccepted
from reenvio.model.types import Scope
from reenvio.model.urls import Url
from tests.support.values import account

SCOPE = Scope("loja", "live")
ENDPOINTS = [Endpoint(f"we_{n}", "live", Url(f"https://example.com/{n}"), Secrets(""), 0, 0) for n in range(3)]
TYPES = ["charge.paid", "charge.refunded", "order.paid"]
POSTBACK = Url("https://example.com/postback")


def accepted(event_id, at, *, account="loja", type="charge.paid", charge=None, status="paid", order=None, **more):
    data = json.dumps({"object": {"id": charge, "status": status}}).encode()
    event = InputEvent(account, "live", event_id, type, at, data, None, charge, order, is_charge=charge is not None)
    return deliveries.accept(event, ENDPOINTS, published_at=at, now=at, directory_offset=0, **more)


def finished(event, endpoint, at, status="success", *, number=1, trigger="automatic", retry_at=None):
    delivery = deliveries.delivery_to(account(), endpoint, event)
    return AttemptFinished(
        delivery,
        id=f"att_{at}_{delivery.code}",
        number=number,
        trigger=trigger,
        status=status,
        url=endpoint.url.shown if endpoint else "https://example.com/postback",
        host="example.com",
        started_at=at,
        status_code=200 if status == "success" else 500,
        response_ms=7,
        error=None if status == "success" else "http_error",
        next_attempt_at=retry_at,
    )


def history(chance, events):
    """Return the facts of two accounts' events, whose attempts end every way. Many events share a millisecond."""
    facts = []
    for number in range(events):
        at = 1_000_000 + chance.randrange(events // 3) * 20_000
        event = accepted(
            f"evt_{number}",
            at,
            account=chance.choice(["loja", "loja", "other"]),
            type=chance.choice(TYPES),
            charge=f"ch_{chance.randrange(8)}",
            order=f"or_{chance.randrange(8)}",
        )
        facts.append(event)
        for endpoint in chance.sample([*ENDPOINTS, None], 2):
            facts += _chain(chance, event, endpoint, at)
    return facts


def copy_of(event, parent="loja"):
    """Return the parent's copy of an event, as the fan-out makes it."""
    endpoints = [replace(each, mode=event.mode, include_children=True) for each in ENDPOINTS]
    copy, _ = copy_for(replace(account(*endpoints), id=parent), event, None)
    return replace(copy, body=Raw(OF_A_COPY))


def with_copy(event_id, at, child="ana", **fields):
    event = accepted(event_id, at, account=child, **fields)
    return [event, copy := copy_of(event), finished(copy, ENDPOINTS[0], at)]


def marketplace_history(chance, ids):
    """Return the facts of `loja` and of two children, who all use the same ids and codes, and of the copies."""
    facts = []
    for number, owner in product(range(ids), ["loja", "ana", "bia"]):
        at = 1_000_000 + chance.randrange(20) * 20_000
        codes = {"charge": f"ch_{chance.randrange(8)}", "order": chance.choice([None, f"or_{chance.randrange(8)}"])}
        event = accepted(f"evt_{number}", at, account=owner, type=chance.choice(TYPES), **codes)
        facts += [event, *_chain(chance, event, chance.choice([*ENDPOINTS, None]), at)]
        if owner != "loja" and chance.random() < 0.8:
            copy = copy_of(event, chance.choice(["loja", "loja", "loja", "other"]))
            facts += [copy, *_chain(chance, copy, chance.choice(ENDPOINTS), at)]
    return facts


def _chain(chance, event, endpoint, at):
    failures = chance.choice([0, 0, 1, 2])
    for number in range(1, failures + 1):
        yield finished(event, endpoint, at, "failed", number=number, retry_at=at + 45_000)
        at += 45_000
    ending = chance.choice(["success", "success", "dead", "waiting"])
    if ending != "waiting":
        yield finished(event, endpoint, at, ending, number=failures + 1)
    if ending == "dead" and chance.random() < 0.5:
        status = chance.choice(["success", "failed"])
        manual = finished(event, endpoint, at + 500_000, status, number=failures + 2, trigger="manual")
        yield AttemptRequested(manual.delivery, manual.id, manual.number, "manual", manual.url, manual.host, at)
        yield manual


def with_buyers_data(fact):
    if isinstance(fact, EventAccepted):
        return fact if fact.child else replace(fact, postback=POSTBACK)
    return replace(fact, excerpt="Beatriz") if isinstance(fact, AttemptFinished) and fact.number > 1 else fact


async def store(database, facts, rules=None, **options):
    async with database.session(rules) as session, session.transaction():
        await session.projection.add(facts, **options)
