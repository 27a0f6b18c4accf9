"""Every scenario, in its quick size for pytest and its long one for `make faults`."""

from collections.abc import Callable
from typing import NamedTuple

from tests.faults import crashes, neighbours, outages
from tests.faults.lab import SHORT_SESSION


class Scenario(NamedTuple):
    run: Callable
    quick: dict
    long: dict
    slow: bool = False  # its quick size is left to `make test-all`


_QUICK = {"rate": 20}
_LONG = {"rate": 100}
_SHORT_SESSION = _QUICK | {"session": SHORT_SESSION}
_DEFAULT_SESSION = _LONG | {"session": None}

SCENARIOS = {
    "hanging": Scenario(
        neighbours.hanging,
        # Few but large bodies fill the slots. No POST times out, so a neighbour that waits for one never finishes.
        {"rate": 10, "sellers": 1, "endpoints": 15, "events": 33, "weight": 12}
        | {"over": 3, "then_for": 1, "timeout": 600},
        {"rate": 50, "sellers": 3, "endpoints": 100, "events": 167, "weight": 1}
        | {"over": 20, "then_for": 25, "timeout": 30, "p99_under": 1},
    ),
    "broker_loss": Scenario(
        outages.broker_loss, _SHORT_SESSION | {"rounds": 1}, _DEFAULT_SESSION | {"rounds": 2}, slow=True
    ),
    "kills": Scenario(crashes.kills, _QUICK | {"rounds": 2}, _LONG | {"rounds": 12}),
    "rolling": Scenario(
        crashes.rolling, _DEFAULT_SESSION | _QUICK | {"replaced": 0}, _DEFAULT_SESSION | {"replaced": 3}
    ),
    "frozen": Scenario(crashes.frozen, _SHORT_SESSION, _DEFAULT_SESSION),
    "broker_restart": Scenario(
        outages.broker_restart, _SHORT_SESSION | {"down_for": 4}, _DEFAULT_SESSION | {"down_for": 20}
    ),
    "postgres_down": Scenario(outages.postgres_down, _QUICK | {"down_for": 4}, _LONG | {"down_for": 60}),
    "database_lost": Scenario(outages.database_lost, _QUICK | {"events": 40}, _LONG | {"events": 2000}),
}
