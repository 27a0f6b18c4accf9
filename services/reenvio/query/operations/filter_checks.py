"""Trying a filter on the catalogue's examples, before it is saved."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from reenvio.model.bodies import event_body
from reenvio.model.deliveries import subscribes
from reenvio.model.events import Event
from reenvio.model.filters import Body
from reenvio.model.types import Scope
from reenvio.query.operations.backend import Backend
from reenvio.runtime.clock import now

MOST_CHECKED = 25  # types


class FilterCheck(NamedTuple):
    unmet: dict[str, list[str]]  # for each checked type, the conditions that its example does not meet
    unchecked: int  # how many more types are subscribed


def check_on_examples(backend: Backend, scope: Scope, patterns: Sequence[str], filter: str) -> FilterCheck:
    subscribed = [entry for entry in backend.catalogue.in_order() if subscribes(patterns, entry.type)]
    examples = (
        Event(*scope, "evt_example", each.type, now(), bytes(each.example)) for each in subscribed[:MOST_CHECKED]
    )
    unmet = {event.type: Body(partial(event_body, event)).unmet(filter) for event in examples}
    return FilterCheck(unmet, len(subscribed) - len(unmet))
