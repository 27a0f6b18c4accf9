"""What a cancellation or an erasure does to an event's records."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Raw
from msgspec.structs import replace

from reenvio.controls.records import MAX_CODES, Erasure
from reenvio.controls.rules import ChargeOfOrder, Rules, Subject
from reenvio.model.bodies import BEFORE_DATA
from reenvio.model.error_details import detail
from reenvio.model.errors import Invalid
from reenvio.model.records import Attempt, AttemptFinished, AttemptRequested, Delivery, EventAccepted
from reenvio.model.types import POSTBACK, Millis, StopReason, Target, derived_id
from reenvio.model.urls import Url, parse_url


def subject_of_event(event: EventAccepted) -> Subject:
    codes = event.charge_code, event.order_code
    return Subject(event.account, event.mode, event.id, event.type, event.published_at, *codes, event.child)


def subject_of_attempt(attempt: Attempt) -> Subject:
    to, charge, order = attempt.delivery, attempt.charge_code or attempt.unordered_charge_code, attempt.order_code
    return Subject(to.account, to.mode, to.event_id, to.event_type, to.published_at, charge, order, to.child)


def charges_of_orders(rules: Rules, events: Iterable[Subject]) -> list[ChargeOfOrder]:
    """Keep the events that may link a charge to an erased order."""
    return [
        ChargeOfOrder(each.account, each.mode, each.charge_code, each.order_code, each.published_at, each.child)
        for each in events
        if each.charge_code and each.order_code and rules.may_be_erased(each.account, each.published_at)
    ]


def erasures_of_charges(rules: Rules, charges: Iterable[ChargeOfOrder]) -> list[Erasure]:
    """Return the rules that are missing for the charges of erased orders. Each is dated as its order's erasure."""
    missing = defaultdict(set)
    for charge in charges:
        if until := rules.charge_to_erase_until(charge):
            missing[charge.account, charge.mode, until, charge.child or charge.account].add(charge.charge_code)
    erasures = []
    for (account, mode, until, owner), unsorted in missing.items():
        codes = sorted(unsorted)
        for start in range(0, len(codes), MAX_CODES):
            some = tuple(codes[start : start + MAX_CODES])
            erasure_id = derived_id("era", account, mode, until, owner, *some)
            erasures.append(Erasure(erasure_id, until, until, account, mode, some, only_of=owner))
    return erasures


def closing_fact(
    delivery: Delivery, reason: StopReason, *, number: int, url: str, host: str, now: Millis
) -> AttemptFinished:
    """Build a stopped delivery's last fact. Its id is the same whichever role writes it, so it is listed once."""
    fact = AttemptFinished(
        delivery=delivery,
        id=derived_id("att", delivery.code, "stopped"),
        number=number,
        trigger="automatic",
        status="failed",
        url=url,
        host=host,
        started_at=now,
        error=reason,
        detail=detail(reason),
    )
    return erased_attempt(fact) if reason == "erased" else fact


def erased_event(event: EventAccepted) -> EventAccepted:
    """Return the event without its data. It keeps its digest, by which its attempts refer to it."""
    body = Raw(erased_body(bytes(event.body)))
    return replace(event, body=body, postback=erased_postback(event.postback), record_key=None)


def erased_attempt(fact: AttemptFinished) -> AttemptFinished:
    url, why = erased_url(fact.url, fact.delivery.target), fact.error_detail
    return replace(fact, url=url, excerpt=fact.excerpt and "", detail=why and why.erased(), sentence=None)


def erased_request(fact: AttemptRequested) -> AttemptRequested:
    return replace(fact, url=erased_url(fact.url, fact.delivery.target))


def erased_body(body: bytes) -> bytes:
    """Return the body with empty `data`. Only the start of the body is needed."""
    return body.partition(BEFORE_DATA)[0] + BEFORE_DATA + b"{}}"


def erased_postback(url: Url | None) -> Url | None:
    return url and Url(erased_url(url.shown, POSTBACK), invalid_because=url.invalid_because)


def erased_url(url: str, target: Target) -> str:
    """Cut a postback's URL to its scheme, host and port. An endpoint's URL is the seller's own, and stays."""
    if target != POSTBACK:
        return url
    try:
        location = parse_url(url)
    except Invalid:
        return ""
    return f"{location.scheme}://{location.authority}"
