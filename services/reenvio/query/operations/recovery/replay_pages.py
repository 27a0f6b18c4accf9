"""Turns a page of a replay's deliveries into attempts, keeping each charge's order for an ordered endpoint.

A replay reads events by `created_at`, but their order is that of publication, and a dispatcher can order only the
attempts that it has. So a page also takes the earlier events of its charges that the replay would reach later.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from reenvio.history.rows import EventKey, StoredEvent, Unsent
from reenvio.history.session import Session
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.ordering import in_order
from reenvio.model.records import Replay
from reenvio.query.operations.recovery.requests import Wanted, next_attempt


@dataclass(frozen=True)
class ReplayPages:
    replay: Replay
    session: Session
    accounts: Mapping[str, Account]

    def endpoint_of(self, unsent: Unsent) -> Endpoint | None:
        account, mode = unsent.event.scope
        return self.accounts[account].endpoint_of(mode, unsent.target)

    def ordered(self, page: list[Unsent]) -> list[Unsent]:
        return [each for each in page if (endpoint := self.endpoint_of(each)) and endpoint.ordered]

    async def earlier(self, page: list[Unsent]) -> dict[Unsent, StoredEvent]:
        """Find the deliveries that must go before the page's, and are not on it. The replay may not cover them."""
        ordered, on_page = self.ordered(page), {each.code for each in page}
        misdated = await self.session.events.misdated_before([each.event for each in ordered])
        found = {Unsent.of(event, ordered[index].target): event for index, event in misdated}
        return {each: event for each, event in found.items() if each.code not in on_page}

    async def attempts(self, page: list[Unsent], directory_offset: int) -> list[Wanted]:
        """Make each delivery's attempt, unless its event has just expired or been stopped."""
        tried = await self.session.unsent.to_send([each.code for each in page])
        keys = [EventKey.of(tried[each.code].record) if each.code in tried else each.event for each in page]
        events = await self.session.events.with_bodies(keys)
        made = (
            next_attempt(
                self.accounts[key.scope.account], event, target, tried.get(code), directory_offset, self.replay.id
            )
            for (_, target, code, _), key in zip(page, keys, strict=True)
            if (event := events.get(key)) and not event.stop_reason
        )
        return _in_charge_order(list(filter(None, made)))


def _in_charge_order(attempts: list[Wanted]) -> list[Wanted]:
    """Sort each charge's attempts by publication, within the places that they have."""
    places = defaultdict(list)
    for place, (attempt, _) in enumerate(attempts):
        places[
            attempt.delivery.account, attempt.delivery.target, attempt.charge_key if attempt.charge_code else place
        ].append(place)
    ordered = list(attempts)
    for of_charge in places.values():
        own = [attempts[place] for place in of_charge]
        rank = {turn: number for number, turn in enumerate(in_order(attempt.turn for attempt, _ in own))}
        for place, each in zip(of_charge, sorted(own, key=lambda each: rank[each.attempt.turn]), strict=True):
            ordered[place] = each
    return ordered
