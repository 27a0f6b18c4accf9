"""Finds the page that each entry of the audit is about."""

from collections.abc import Sequence
from typing import NamedTuple

from reenvio.history.session import Session
from reenvio.model.records import OPERATOR_SCOPE
from reenvio.model.types import Scope
from reenvio.query.operations.access.audit import AuditView
from reenvio.query.web.console.context import ConsoleContext, link


class AuditSubject(NamedTuple):
    address: str | None
    is_in_dashboard: bool = False  # a seller's own replay, for which the console has no page


async def subjects(context: ConsoleContext, entries: Sequence[AuditView]) -> list[AuditSubject]:
    async with context.backend.history.session(None) as session:
        return [await _subject(context, session, entry) for entry in entries]


async def _subject(context: ConsoleContext, session: Session, entry: AuditView) -> AuditSubject:
    kind, target = entry.action.partition(".")[0], entry.target or ""
    scope = Scope(entry.account, entry.mode or "live") if entry.account else None
    match kind:
        case "cancellation" | "erasure":
            return AuditSubject(link(f"{kind}s", target))
        case "replay" if await session.replays.get(OPERATOR_SCOPE, target):
            return AuditSubject(link("replays", target))
        case "replay" if scope and context.name_of(scope.account) and await session.replays.get(scope, target):
            return AuditSubject(link("sellers", *scope), is_in_dashboard=True)
        case "pause" if target in context.backend.controls.rules.pauses:
            return AuditSubject(f"{link()}#pauses")
        case "token" if context.may("GET", link("tokens")):
            return AuditSubject(link("tokens"))
    if scope and entry.detail and entry.action in ("endpoint.ping", "attempt.retry", "delivery.resend"):
        return AuditSubject(link("sellers", *scope, "attempts", entry.detail))
    return AuditSubject(scope and link("sellers", *scope))
