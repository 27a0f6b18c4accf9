"""Operations that read events and charges, whether or not a webhook was sent. Sellers reconcile with them."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from reenvio.history.rows import Codes, EventName, Listed, StoredEvent, WholeEvent
from reenvio.history.session import Session
from reenvio.model.errors import Invalid, NotFound
from reenvio.model.surrogates import Decoder
from reenvio.model.types import PING, Mode, NotSentReason, Scope
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.history.delivery_codes import event_of_code
from reenvio.query.operations.history.delivery_states import TargetView, deliveries_of
from reenvio.query.operations.history.sessions import SharedHistory
from reenvio.query.operations.history.skipped_endpoints import SkippedEndpoint, skipped_endpoints
from reenvio.query.operations.paging import Page, PageQuery, WindowQuery, page_of
from reenvio.query.operations.schemas import AccountFilter, Child, Erased, JsonObject, RequestSchema, Time, TypeFilter
from reenvio.runtime.clock import now
from reenvio.runtime.settings import Settings

ChargeState = Annotated[JsonObject, Meta(description="`data.object` of the charge's newest event.")]


class FeedQuery(WindowQuery, kw_only=True):
    type: TypeFilter | None = None
    charge_code: str | None = None
    order_code: str | None = None
    include_cancelled: bool | None = None
    account: AccountFilter | None = None


class SearchQuery(PageQuery, kw_only=True):
    order_code: str | None = None
    charge_code: str | None = None
    event_id: str | None = None
    code: Annotated[str, Meta(description="A delivery's `hook_…` code, with no other filter.")] | None = None


_Variant = Annotated[str, Meta(pattern="^[0-9a-f]{16}$", description="Tells apart the events that share an id.")]


class EventQuery(RequestSchema, kw_only=True):
    variant: _Variant | None = None
    account: AccountFilter | None = None


class EventBody(Struct, kw_only=True):
    """An event as an endpoint gets it."""

    id: str
    object: Literal["event"]
    type: str
    mode: Mode
    created_at: Time
    account: Child | UnsetType = UNSET
    data: JsonObject


class FeedEvent(EventBody, kw_only=True, omit_defaults=True):
    erased: Erased = False
    cancelled: Annotated[bool, Meta(description="Present only if it was cancelled.")] = False


class ListedEvent(NamedTuple):
    event: FeedEvent
    variant: str


class EventDetail(EventBody, kw_only=True):
    variant: _Variant
    events_with_id: Annotated[int, Meta(description="How many events `deliveries` is of. It stops at 1,000.")]
    accounts_with_id: Annotated[
        int, Meta(description="How many accounts' events matched, of which one's are shown. It stops at 1,000.")
    ]
    charge_code: str | None
    order_code: str | None
    deliveries: list[TargetView]
    skipped: Annotated[list[SkippedEndpoint], Meta(description="The endpoints that have no delivery.")]
    not_sent_reason: NotSentReason | None
    cancelled: bool
    erased: bool

    @property
    def state(self) -> str:
        """Return the state of the delivery that most needs attention."""
        return min((each.state for each in self.deliveries), key=_WORST_FIRST.index, default="not_sent")


class FoundEvent(EventDetail, kw_only=True):
    account: str
    child: Annotated[str, Meta(description="Whose event it is, if this is its parent's copy.")] | None


_WORST_FIRST = ("undelivered", "endpoint_disabled", "retrying", "held", "pending", "success")
_bodies: Decoder[EventBody] = Decoder(EventBody)


async def list_events(backend: Backend, scope: Scope, query: FeedQuery) -> Page[FeedEvent]:
    """List events, newest first, whether or not anything was sent. Cancelled ones are left out by default."""
    return page_of(await _feed(backend, scope, query), _feed_event)


async def list_with_variants(backend: Backend, scope: Scope, query: FeedQuery) -> Page[ListedEvent]:
    return page_of(await _feed(backend, scope, query), lambda event: ListedEvent(_feed_event(event), _variant(event)))


async def get_event(backend: Backend, scope: Scope, event_id: str, query: EventQuery) -> EventDetail:
    """Show an event with where it went, or why it went nowhere.

    If several share the id, it shows the first with the deliveries of all, or only the one that `variant` names.
    They are all of one account: the one that `account` names, or else your own, or else the first child that has one.
    """
    variant = None if query.variant is None else int.from_bytes(bytes.fromhex(query.variant), signed=True)
    async with backend.history.session(scope) as session:
        if detail := await event_detail(backend, session, scope, event_id, variant, query.account):
            return detail
    await backend.history.refuse_if_behind(scope)
    raise NotFound("Unknown event")


async def search_events(backend: Backend, query: SearchQuery) -> Page[FoundEvent]:
    """Find events across accounts and modes."""
    codes = Codes(query.event_id, query.charge_code, query.order_code)
    if any(codes) == bool(query.code):
        raise Invalid("Give `order_code`, `charge_code` or `event_id`, or else `code`")
    return await (_with_delivery(backend, None, query.code) if query.code else _search(backend, None, codes, query))


async def find_events(
    backend: Backend, scope: Scope | None, term: str, query: PageQuery, account: str | None = None
) -> Page[FoundEvent]:
    """Find the events that have `term` as their id, charge or order, or else as a delivery's code.

    Within a scope, `account` keeps only one child's events or, if it is the scope's own, those of no child.
    """
    found = await _search(backend, scope, Codes(any=term), query, account)
    return found if found.data or query.cursor else await _with_delivery(backend, scope, term, account)


async def known_ids(history: SharedHistory, account: str, ids: Iterable[str]) -> set[str]:
    """Return those of the ids that an event of the account has, in either mode."""
    async with history.session(None) as session:
        return await session.events.known_ids(account, ids)


async def get_charge(history: SharedHistory, settings: Settings, scope: Scope, charge_id: str) -> ChargeState:
    """Show a charge as its newest event has it. A late event never rolls it back."""
    since = now() - settings.charge_retention if settings.charge_retention else 0
    async with history.session(scope) as session:
        charge = await session.charges.get(scope, charge_id, since)
    if charge is None:
        await history.refuse_if_behind(scope)
    if charge is None or charge.state is None or charge.is_outdated:
        raise NotFound("Unknown charge")
    return charge.state


async def event_detail(
    backend: Backend, session: Session, scope: Scope, event_id: str, variant: int | None, about: str | None = None
) -> EventDetail | None:
    """Describe an event, and any that share its id and are about the same account. A ping is none."""
    published = await session.events.publications(scope, event_id, variant, about)
    if len(accounts := {each.child for each in published}) > 1:
        published = await session.events.publications(scope, event_id, variant, published[0].child or scope.account)
    first = await session.events.get(published[0].key) if published else None
    if first is None or first.type == PING:
        return None
    deliveries = await deliveries_of(backend, session, published)
    routed, account = {each.endpoint_id for each in deliveries}, backend.accounts.get(scope.account)
    others = [each for each in account.endpoints_in(scope.mode) if each.id not in routed] if account else []
    return EventDetail(
        **asdict(_bodies.decode(first.body)),
        variant=_variant(first),
        events_with_id=len({each.variant for each in published}),
        accounts_with_id=len(accounts),
        charge_code=first.charge_code,
        order_code=first.order_code,
        deliveries=deliveries,
        skipped=skipped_endpoints(first, others),
        not_sent_reason=None if deliveries else first.not_sent_reason,
        cancelled=first.cancelled,
        erased=first.erased,
    )


async def _feed(backend: Backend, scope: Scope, query: FeedQuery) -> Listed[WholeEvent]:
    window, codes = query.window(backend.settings.timezone), Codes(charge=query.charge_code, order=query.order_code)
    async with backend.history.session(scope) as session:
        found = await session.events.feed(
            scope,
            query.type,
            codes,
            window=window,
            after=query.after,
            limit=query.size,
            with_cancelled=bool(query.include_cancelled),
            account=query.account,
        )
    if not (found.items or found.next):
        await backend.history.refuse_if_behind(scope)
    return found


async def _search(
    backend: Backend, scope: Scope | None, codes: Codes, query: PageQuery, account: str | None = None
) -> Page[FoundEvent]:
    async with backend.history.session(scope) as session:
        found, after = await session.events.search(scope, codes, after=query.after, limit=query.size, account=account)
        names = [EventName(event.scope, event.id, event.variant) for event in found]
        return await _described(backend, session, Listed(names, after), account)


async def _with_delivery(
    backend: Backend, scope: Scope | None, code: str, account: str | None = None
) -> Page[FoundEvent]:
    async with backend.history.session(scope) as session:
        name = await event_of_code(backend, session, scope, code)
        return await _described(backend, session, Listed([name] if name else [], None), account)


async def _described(
    backend: Backend, session: Session, names: Listed[EventName], account: str | None
) -> Page[FoundEvent]:
    details = [(name, await event_detail(backend, session, *name, account)) for name in names.items]
    views = [
        FoundEvent(**asdict(replace(detail, account=name.scope.account)), child=detail.account or None)
        for name, detail in details
        if detail
    ]
    return page_of(Listed(views, names.next), lambda view: view)


def _feed_event(event: WholeEvent) -> FeedEvent:
    return FeedEvent(**asdict(_bodies.decode(event.body)), erased=event.erased, cancelled=event.cancelled)


def _variant(event: StoredEvent) -> str:
    return event.variant.to_bytes(8, signed=True).hex()
