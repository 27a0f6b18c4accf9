"""The operator's lists: failing targets, a seller's latest failures, and the ids that a producer used again."""

from operator import attrgetter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from reenvio.history.rows import FailingTotals, Listed
from reenvio.history.session import Session
from reenvio.model.records import OPERATOR_SCOPE, ConflictingRepeat, Position
from reenvio.model.times import HOUR, format_time, parse_time
from reenvio.model.types import Error, Millis, Mode, Scope
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.query.operations.endpoints.endpoints import BacklogView, backlog_view
from reenvio.query.operations.history.attempts import AttemptView, attempt_view
from reenvio.query.operations.history.sessions import SharedHistory
from reenvio.query.operations.paging import Page, PageQuery, page_of
from reenvio.query.operations.schemas import GivenTime, Time
from reenvio.runtime.clock import now

Off = Literal["disabled", "deleted", "closed"]  # why a target gets no more requests

_CONFLICTS_LISTED, _FAILURES_LISTED = 20, 10
_READ_FIRST = 200  # targets
_OFF = 2**50  # more than any rank


class FailingQuery(PageQuery, kw_only=True):
    since: GivenTime | None = None


class FailingTarget(Struct):
    account: str
    mode: Mode
    endpoint_id: Annotated[str, Meta(description="Null for all of the postbacks.")] | None
    state: Literal["failing", "recovered", Off]
    failed: int
    succeeded: int
    backlog: BacklogView
    last_error: Error | None
    last_failure_at: Time
    recovered: Annotated[bool, Meta(description="A request has succeeded since then.")]


async def list_failing(backend: Backend, query: FailingQuery) -> Page[FailingTarget]:
    """List the targets with failed attempts: those that are failing now, the recovered, and then the rest.

    Each group has the most failures first. By default it covers the last hour.
    """
    since = parse_time(query.since, backend.settings.timezone, name="since") if query.since else now() - HOUR
    async with backend.history.session(None) as session:
        ranked = await _ranked(backend.accounts, session, since, query.after, query.size + 1)
    if not ranked:
        await backend.history.refuse_if_behind(OPERATOR_SCOPE)

    def view(each: FailingTotals) -> FailingTarget:
        recovered = each.last_success_at >= each.last_failure_at
        return FailingTarget(
            *each.scope,
            endpoint_id=each.target.endpoint_id,
            state=_why_off(backend.accounts, each) or ("recovered" if recovered else "failing"),
            failed=each.failed,
            succeeded=each.succeeded,
            backlog=backlog_view(backend.backlog, each.scope, each.target),
            last_error=each.last_error,
            last_failure_at=format_time(each.last_failure_at),
            recovered=recovered,
        )

    return page_of(Listed.first(ranked, query.size, attrgetter("position")), view)


async def _ranked(
    accounts: AccountStore, session: Session, since: Millis, after: Position | None, enough: int
) -> list[FailingTotals]:
    """Go through the history's ranking twice, for the targets that are on and for those that are off.

    Only the directory knows which they are. Those that are off get negative positions.
    """
    ranked: list[FailingTotals] = []
    wants_off = after is not None and after[0] < 0
    after = (after[0] + _OFF, after[1]) if after and wants_off else after
    limit = _READ_FIRST
    while len(ranked) < enough:
        found, after = await session.totals.failing(since, after=after, limit=limit)
        limit *= 2  # since each query ranks them all
        for each in found:
            if bool(_why_off(accounts, each)) == wants_off:
                rank, key = each.position
                ranked.append(each._replace(position=(rank - _OFF * wants_off, key)))
        if after is None:
            if wants_off:
                break
            wants_off = True
    return ranked


def _why_off(accounts: AccountStore, totals: FailingTotals) -> Off | None:
    if (account := accounts.get(totals.scope.account)) is None:  # it is newer than this process's directory
        return None
    if account.closed_at:
        return "closed"
    error = account.endpoint_error(totals.scope.mode, totals.target)
    return error and ("disabled" if error == "endpoint_disabled" else "deleted")


async def latest_failures(backend: Backend, scope: Scope) -> list[AttemptView]:
    async with backend.history.session(scope) as session:
        found = await session.failures.latest(scope, _FAILURES_LISTED)
    return [attempt_view(backend.accounts, each) for each in found]


async def latest_conflicts(history: SharedHistory) -> list[ConflictingRepeat]:
    async with history.session(None) as session:
        return await session.incidents.latest_conflicts(_CONFLICTS_LISTED)
