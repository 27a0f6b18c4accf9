"""The methods of `Client` that need an operator's token."""

from collections.abc import AsyncIterator
from types import NoneType
from typing import Any, Unpack

from reenvio.client.operator_shapes import (
    Account,
    AccountChanges,
    AuditEntry,
    AuditFilters,
    BuyersEvents,
    Cancellation,
    CancellationCounts,
    Erasure,
    ErasureCount,
    FailingTarget,
    Format,
    FormatOptions,
    IssuedToken,
    LinkOptions,
    OperatorReplay,
    OperatorReplayWindow,
    Pause,
    PortalLink,
    Token,
    WrongEvents,
)
from reenvio.client.shapes import EventType, Moment
from reenvio.client.transport import Page, Transport
from reenvio.model.audit import TokenRole

_ACCOUNTS, _PAUSES, _CANCELLATIONS, _ERASURES, _FORMATS, _REPLAYS, _TOKENS = (
    ("admin", name) for name in ("accounts", "pauses", "cancellations", "erasures", "formats", "replays", "tokens")
)


class OperatorCalls:
    _http: Transport

    async def pause(self, reason: str, *, account: str | None = None) -> Pause:
        """Hold an account's deliveries or, with none, everybody's."""
        return await self._http.call("POST", _PAUSES, Pause, {"reason": reason, "account": account})

    def pauses(self) -> AsyncIterator[Pause]:
        return self._http.every(_PAUSES, Page[Pause], {})

    async def resume(self, pause_id: str) -> None:
        await self._http.call("DELETE", [*_PAUSES, pause_id], NoneType)

    async def count_cancellation(self, **events: Unpack[WrongEvents]) -> CancellationCounts:
        """Count what `cancel_events` would cover."""
        body = {**events, "reason": "a count", "dry_run": True}
        return await self._http.call("POST", _CANCELLATIONS, CancellationCounts, body)

    async def cancel_events(self, reason: str, **events: Unpack[WrongEvents]) -> Cancellation:
        """Never send these events again. This cannot be undone."""
        return await self._http.call("POST", _CANCELLATIONS, Cancellation, {**events, "reason": reason})

    def cancellations(self) -> AsyncIterator[Cancellation]:
        return self._http.every(_CANCELLATIONS, Page[Cancellation], {})

    async def cancellation(self, cancellation_id: str) -> Cancellation:
        return await self._http.call("GET", [*_CANCELLATIONS, cancellation_id], Cancellation)

    async def count_operator_replay(self, **window: Unpack[OperatorReplayWindow]) -> int:
        return (await self.preview_operator_replay(**window))["total"]

    async def preview_operator_replay(self, **window: Unpack[OperatorReplayWindow]) -> dict[str, int]:
        """Return a dry run's `total`, with what it left out and whether the history is behind."""
        return await self._http.call("POST", _REPLAYS, dict[str, int], {**window, "dry_run": True})

    async def start_operator_replay(
        self, *, idempotency_key: str | None = None, **window: Unpack[OperatorReplayWindow]
    ) -> OperatorReplay:
        """Replay for one account or, with none, for every seller."""
        return await self._http.call("POST", _REPLAYS, OperatorReplay, window, idempotency_key=idempotency_key)

    def operator_replays(self) -> AsyncIterator[OperatorReplay]:
        return self._http.every(_REPLAYS, Page[OperatorReplay], {})

    async def operator_replay(self, replay_id: str) -> OperatorReplay:
        return await self._http.call("GET", [*_REPLAYS, replay_id], OperatorReplay)

    async def cancel_operator_replay(self, replay_id: str) -> OperatorReplay:
        return await self._http.call("DELETE", [*_REPLAYS, replay_id], OperatorReplay)

    def failing(self, since: Moment | None = None) -> AsyncIterator[FailingTarget]:
        """Yield the failing endpoints and postbacks, those still failing first, over the last hour by default."""
        return self._http.every(["admin", "failing"], Page[FailingTarget], {"since": since}, renamed={})

    async def save_format(self, name: str, headers: dict[str, str], **options: Unpack[FormatOptions]) -> Format:
        """Save a format. This is safe to repeat, but a saved format cannot be changed."""
        return await self._http.call("PUT", [*_FORMATS, name], Format, {"headers": headers, **options})

    def formats(self) -> AsyncIterator[Format]:
        return self._http.every(_FORMATS, Page[Format], {})

    async def save_event_type(self, type: str, description: str, example: dict[str, Any]) -> EventType:
        """Add a type to the catalogue, or replace it. `example` is an event's `data`."""
        body = {"description": description, "example": example}
        return await self._http.call("PUT", ["admin", "event-types", type], EventType, body)

    async def delete_event_type(self, type: str) -> None:
        await self._http.call("DELETE", ["admin", "event-types", type], NoneType)

    def accounts(self, *, parent: str | None = None) -> AsyncIterator[Account]:
        """Yield every account, or only the children of `parent`."""
        return self._http.every(_ACCOUNTS, Page[Account], {"parent": parent})

    async def update_account(self, account: str, **changes: Unpack[AccountChanges]) -> Account:
        return await self._http.call("PATCH", [*_ACCOUNTS, account], Account, changes)

    async def close_account(self, account: str) -> Erasure:
        """Close an account and erase all its events. This cannot be undone."""
        return await self._http.call("DELETE", [*_ACCOUNTS, account], Erasure)

    async def count_erasure(self, account: str, **events: Unpack[BuyersEvents]) -> int:
        return (await self.preview_erasure(account, **events)).events

    async def unmatched_codes(self, account: str, **events: Unpack[BuyersEvents]) -> list[str]:
        """Return those of the codes and ids for which an erasure would find nothing."""
        return (await self.preview_erasure(account, **events)).unmatched

    async def preview_erasure(self, account: str, **events: Unpack[BuyersEvents]) -> ErasureCount:
        """Return a dry run's whole answer, which says whether the history is behind."""
        return await self._http.call("POST", _ERASURES, ErasureCount, {**events, "account": account, "dry_run": True})

    async def erase(self, account: str, **events: Unpack[BuyersEvents]) -> Erasure:
        """Erase the data of these events. This cannot be undone."""
        return await self._http.call("POST", _ERASURES, Erasure, {**events, "account": account})

    async def erasure(self, erasure_id: str) -> Erasure:
        return await self._http.call("GET", [*_ERASURES, erasure_id], Erasure)

    async def issue_token(self, name: str, role: TokenRole) -> IssuedToken:
        """Issue an operator's token. The result includes the token, which is never shown again."""
        return await self._http.call("POST", _TOKENS, IssuedToken, {"name": name, "role": role})

    def tokens(self) -> AsyncIterator[Token]:
        return self._http.every(_TOKENS, Page[Token], {})

    async def revoke_token(self, token_id: str) -> None:
        await self._http.call("DELETE", [*_TOKENS, token_id], NoneType)

    async def portal_link(self, account: str, **options: Unpack[LinkOptions]) -> PortalLink:
        """Make a link that signs in to the account's dashboard once, within the hour."""
        return await self._http.call("POST", [*_ACCOUNTS, account, "portal-links"], PortalLink, options)

    def audit(self, **filters: Unpack[AuditFilters]) -> AsyncIterator[AuditEntry]:
        """Yield the audit's entries, which say who did what, newest first."""
        return self._http.every(["admin", "audit"], Page[AuditEntry], filters)
