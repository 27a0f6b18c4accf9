"""Tries a filter on the catalogue's examples, and finds conditions that cannot do what was meant."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from reenvio.model.accounts import Endpoint
from reenvio.model.bodies import event_body
from reenvio.model.deliveries import subscribes
from reenvio.model.events import InputEvent
from reenvio.model.filter_paths import ANY_ITEM, generalised, paths_of_event
from reenvio.model.filter_values import read_exactly
from reenvio.model.filters import Body, named_accounts, required_paths
from reenvio.model.types import Scope
from reenvio.query.operations.publishing.catalogue import Catalogue
from reenvio.query.operations.publishing.event_types import MAX_TYPES
from reenvio.runtime.clock import now

MOST_CHECKED = 25  # types

AccountMistake = Literal["without_children", "own_id"]
_ACCOUNT_WARNINGS: dict[AccountMistake, str] = {
    "without_children": "`filter` has the path 'account', which only children's events have; set `include_children`",
    "own_id": "`filter` compares 'account' with your own id, but your own events have no 'account'; use `exists`",
}


class FilterCheck(NamedTuple):
    unmet: dict[str, list[str]]  # for each checked type, the conditions that its example does not meet
    unchecked: int  # how many more types are subscribed


def check_on_examples(catalogue: Catalogue, scope: Scope, patterns: Sequence[str], filter: str) -> FilterCheck:
    subscribed = [entry for entry in catalogue.in_order() if subscribes(patterns, entry.type)]
    examples = (
        InputEvent(*scope, "evt_example", each.type, now(), bytes(each.example)) for each in subscribed[:MOST_CHECKED]
    )
    unmet = {event.type: Body(partial(event_body, event)).unmet(filter) for event in examples}
    return FilterCheck(unmet, len(subscribed) - len(unmet))


def unknown_paths(catalogue: Catalogue, patterns: Sequence[str], filter: str | None) -> dict[str, str | None]:
    """Find the paths that a filter requires and no chosen type's example has, each with a path that may be meant."""
    if filter is None:
        return {}
    chosen = [each for each in catalogue.in_order() if subscribes(patterns, each.type)]
    examples = [_paths_of_example(bytes(each.example)) for each in chosen]
    required = {path: generalised(path) for path in required_paths(filter)} if examples else {}
    unknown = [path for path, general in required.items() if not any(general in paths for paths in examples)]
    return {path: _ending_alike(path, examples[:MOST_CHECKED]) for path in unknown}


def filter_warnings(catalogue: Catalogue, patterns: Sequence[str], filter: str | None) -> list[str]:
    return [
        f"`filter` has the path {path!r}, which is in no chosen type's example"
        + (f"; did you mean {meant!r}?" if meant else "")
        for path, meant in unknown_paths(catalogue, patterns, filter).items()
    ]


def account_mistake(owner: str, endpoint: Endpoint) -> AccountMistake | None:
    """Tell why the endpoint's condition on `account`, if it has one, cannot do what was meant."""
    if not endpoint.filter or (named := named_accounts(endpoint.filter)) is None:
        return None
    return "own_id" if owner in named else None if endpoint.include_children else "without_children"


def account_warnings(owner: str, endpoint: Endpoint) -> list[str]:
    return [_ACCOUNT_WARNINGS[mistake]] if (mistake := account_mistake(owner, endpoint)) else []


@lru_cache(maxsize=MAX_TYPES)
def _paths_of_example(example: bytes) -> frozenset[str]:
    return paths_of_event(read_exactly(example.decode()))


def _ending_alike(path: str, examples: list[frozenset[str]]) -> str | None:
    """Find the shortest path to a field of the same name, as when a list's `*` or an object was left out."""
    name = generalised(path).rpartition(".")[2]
    alike = [each for paths in examples for each in paths if name != ANY_ITEM and each.endswith(f".{name}")]
    return min(sorted(alike), key=len, default=None)
