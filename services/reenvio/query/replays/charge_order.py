"""Keeping each charge's order in a replay to an ordered endpoint.

A replay reads events by `created_at`, but their order is that of publication, and a dispatcher can order only the
attempts that it has. So a page also takes the earlier events of its charges that the replay would reach later.
"""

from collections import defaultdict

from reenvio.model.accounts import Account, Endpoint
from reenvio.model.ordering import in_order
from reenvio.model.records import Attempt
from reenvio.model.urls import Url
from reenvio.postgres import events
from reenvio.postgres.database import Connection, Row

Page = list[tuple[Row, Account, Endpoint | None]]  # the endpoint is None for a postback


async def earlier_events(connection: Connection, page: Page) -> Page:
    """Find the events that must go before the page's, and are not on it. The replay may not cover them."""
    ordered = [(row, account, endpoint) for row, account, endpoint in page if endpoint and endpoint.ordered]
    on_page = {(events.key_in(row), endpoint.id) for row, _, endpoint in ordered}
    found = {}
    for event in await events.misdated_before(connection, [events.key_in(row) for row, _, _ in ordered]):
        _, account, endpoint = ordered[event["place"] - 1]
        found[events.key_in(event), endpoint.id] = event, account, endpoint
    return [each for name, each in found.items() if name not in on_page]


def in_charge_order(attempts: list[tuple[Attempt, Url]]) -> list[tuple[Attempt, Url]]:
    """Sort each charge's attempts by publication, within the places that they have."""
    places = defaultdict(list)
    for place, (attempt, _) in enumerate(attempts):
        places[attempt.delivery.account, attempt.delivery.endpoint_id, attempt.charge_code or place].append(place)
    ordered = list(attempts)
    for of_charge in places.values():
        own = [attempts[place] for place in of_charge]
        rank = {turn: number for number, turn in enumerate(in_order(attempt.turn for attempt, _ in own))}
        for place, each in zip(of_charge, sorted(own, key=lambda each: rank[each[0].turn]), strict=True):
            ordered[place] = each
    return ordered
