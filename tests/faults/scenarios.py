"""Every scenario, in its quick size for pytest and its long one for `make faults`."""

from collections.abc import Callable
from typing import NamedTuple

from tests.faults import (
    bursts,
    chains,
    costs,
    crashes,
    dead_endpoints,
    erasure,
    floods,
    growth,
    hanging,
    marketplaces,
    outages,
    soak,
    waiting,
    wrong_events,
)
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
# Only the long size is judged by the clock. In the quick one no POST times out, so whoever waits for one never ends.
_SMALL, _FULL = {"partitions": 2}, {"partitions": None}
_TIMED = _FULL | {"p99_under": 1}
_HANGS, _TIMES_OUT = _SMALL | {"then_for": 1, "timeout": 600}, _TIMED | {"then_for": 35, "timeout": 30}
_HOARD = {"rate": 10, "held": 200, "disk": 1_000_000, "kills": 1}
_LONG_HOARD = {"rate": 30, "held": 2500, "disk": 10_000_000, "kills": 6}
_FEW_CHILDREN, _MARKETPLACE = _SMALL | {"children": 20, "count": 1000}, _FULL | {"children": 100_000}
_SLOW_SERVER = {"max_concurrency": 4, "delay": 0.02}  # 200 POSTs a second

SCENARIOS = {
    "soak": Scenario(
        soak.soak,
        {"rate": 10, "faults": 5, "deliveries": 1000, "disk": "20KB"},
        {"rate": 30, "faults": 200, "deliveries": 200_000, "disk": "200KB"},
        slow=True,
    ),
    "returning_endpoints": Scenario(
        dead_endpoints.returning,
        _SMALL | {"sellers": 20, "probe_interval": "2s", "over": 4, "kills": 1},
        _TIMED | {"sellers": 1000, "probe_interval": "30s", "over": 60, "kills": 2},
        slow=True,
    ),
    "probed_endpoints": Scenario(
        dead_endpoints.probed,
        _SMALL | {"sellers": 20, "endpoints": 50, "probe_interval": "20s"},
        _TIMED | {"sellers": 100, "endpoints": 100, "probe_interval": "2m"},
        slow=True,
    ),
    "added_partitions": Scenario(
        growth.added_partitions,
        {"rate": 10, "held": 40, "rounds": 1, "kills": 2},
        {"rate": 30, "held": 800, "rounds": 5, "kills": 3},
        slow=True,
    ),
    "disk_budget": Scenario(growth.full_disk, _HOARD | {"is_known": True}, _LONG_HOARD | {"is_known": True}, slow=True),
    "full_disk": Scenario(growth.full_disk, _HOARD | {"is_known": False}, _LONG_HOARD | {"is_known": False}, slow=True),
    "hanging_endpoints": Scenario(
        hanging.endpoints,
        _HANGS | {"sellers": 1, "each": 15, "events": 33, "weight": 12, "over": 3},
        _TIMES_OUT | {"sellers": 10, "each": 100, "events": 20, "weight": 1, "over": 10},
        slow=True,
    ),
    "broker_loss": Scenario(
        outages.broker_loss, _SHORT_SESSION | {"rounds": 1}, _DEFAULT_SESSION | {"rounds": 2}, slow=True
    ),
    "kills": Scenario(crashes.kills, _QUICK | {"rounds": 2}, _LONG | {"rounds": 12}, slow=True),
    "rolling": Scenario(
        crashes.rolling, _DEFAULT_SESSION | _QUICK | {"replaced": 0}, _DEFAULT_SESSION | {"replaced": 3}
    ),
    "frozen": Scenario(crashes.frozen, _SHORT_SESSION, _DEFAULT_SESSION),
    "broker_restart": Scenario(
        outages.broker_restart, _SHORT_SESSION | {"down_for": 4}, _DEFAULT_SESSION | {"down_for": 20}, slow=True
    ),
    "postgres_down": Scenario(outages.postgres_down, _QUICK | {"down_for": 4}, _LONG | {"down_for": 60}),
    "database_lost": Scenario(outages.database_lost, _QUICK | {"events": 40}, _LONG | {"events": 2000}),
    "wrong_events": Scenario(
        wrong_events.cancelled, {"each": 40, "session": SHORT_SESSION}, {"each": 1250, "session": None}, slow=True
    ),
    "erasure": Scenario(erasure.erased, {}, {}, slow=True),
    "chains_killed": Scenario(
        chains.killed_dispatcher, {"events": 20, "session": SHORT_SESSION}, {"events": 300, "session": None}, slow=True
    ),
    "chains_frozen_broker": Scenario(
        chains.frozen_broker,
        {"events": 20, "session": SHORT_SESSION, "frozen_for": 8},
        {"events": 300, "session": None, "frozen_for": 30},
        slow=True,
    ),
    "rate_limited": Scenario(
        waiting.rate_limited,
        _SMALL | {"events": 1000, "watch_for": 3},
        _FULL | {"events": 100_000, "watch_for": 60},
        slow=True,
    ),
    "limit_lifted": Scenario(
        waiting.limit_lifted,
        _SMALL | {"events": 600, "max_concurrency": 8},
        _FULL | {"events": 10_000, "max_concurrency": 256, "within": 20},
        slow=True,
    ),
    "burst": Scenario(
        floods.events, _SMALL | {"count": 12_000}, _FULL | {"count": 200_000, "p99_share": 0.1}, slow=True
    ),
    "ordered_burst": Scenario(
        floods.events,
        _SMALL | {"count": 12_000, "ordered": True},
        _FULL | {"count": 100_000, "ordered": True, "p99_share": 0.1},
        slow=True,
    ),
    "busy_sellers": Scenario(
        floods.events, _SMALL | {"count": 12_000, "sellers": 40}, _TIMED | {"count": 60_000, "sellers": 200}, slow=True
    ),
    "busy_wide_sellers": Scenario(
        floods.events,
        _SMALL | {"count": 1200, "sellers": 40, "endpoints": 10},
        _TIMED | {"count": 6000, "sellers": 200, "endpoints": 10},
        slow=True,
    ),
    "child_burst": Scenario(
        marketplaces.child_burst,
        _FEW_CHILDREN | {"count": 12_000},
        _MARKETPLACE | {"count": 100_000, "p99_share": 0.1},
        slow=True,
    ),
    "child_burst_ordered": Scenario(
        marketplaces.child_burst,
        _FEW_CHILDREN | {"count": 12_000, "ordered": True},
        _MARKETPLACE | {"count": 100_000, "ordered": True, "p99_share": 0.1},
        slow=True,
    ),
    "child_burst_rate_limited": Scenario(
        marketplaces.child_burst,
        _FEW_CHILDREN | {"rate_limit": 200},
        _MARKETPLACE | {"count": 20_000, "rate_limit": 500, "p99_under": 1},
        slow=True,
    ),
    "child_burst_slow_server": Scenario(
        marketplaces.child_burst,
        _FEW_CHILDREN | _SLOW_SERVER,
        _MARKETPLACE | _SLOW_SERVER | {"count": 8000, "p99_under": 1},
        slow=True,
    ),
    "child_burst_slow_ordered": Scenario(
        marketplaces.child_burst,
        _FEW_CHILDREN | _SLOW_SERVER | {"ordered": True},
        _MARKETPLACE | _SLOW_SERVER | {"count": 8000, "ordered": True, "p99_under": 1},
        slow=True,
    ),
    "busy_children": Scenario(
        floods.events,
        _SMALL | {"count": 12_000, "children": 4000},
        _MARKETPLACE | {"count": 100_000, "p99_under": 1},
        slow=True,
    ),
    "marketplace_kills": Scenario(
        marketplaces.kills, _QUICK | {"rounds": 1, "children": 3}, _LONG | {"rounds": 8, "children": 8}, slow=True
    ),
    "wide_events": Scenario(
        floods.events,
        _SMALL | {"count": 20, "endpoints": 100, "padding": 250_000},
        _TIMED | {"count": 100, "endpoints": 100, "padding": 250_000},
        slow=True,
    ),
    "interrupted_burst": Scenario(
        bursts.interrupted,
        _SMALL | {"heavy": 12_000, "ordered": 1200, "rounds": 1},
        _FULL | {"heavy": 40_000, "ordered": 3000, "rounds": 2},
        slow=True,
    ),
    "flood": Scenario(
        floods.events, _SMALL | {"count": 10_000, "rate": 5000}, _TIMED | {"count": 150_000, "rate": 5000}, slow=True
    ),
    "due_retries": Scenario(floods.retries, _SMALL | {"count": 8000}, _TIMED | {"count": 100_000}, slow=True),
    "hanging_hosts": Scenario(
        hanging.hosts, _HANGS | {"count": 3000, "padding": 0}, _TIMES_OUT | {"count": 8200, "padding": 0}, slow=True
    ),
    "hanging_hosts_large": Scenario(
        hanging.hosts,
        _HANGS | {"count": 150, "padding": 250_000},
        _TIMES_OUT | {"count": 520, "padding": 250_000},
        slow=True,
    ),
    "new_hosts": Scenario(
        costs.new_hosts,
        _SMALL | {"hosts": 4500, "rate": 1000, "files": 4200},
        _TIMED | {"hosts": 30_000, "rate": 500, "files": 10_000, "most_growth": 1.1},
        slow=True,
    ),
    "error_pages": Scenario(
        costs.error_pages,
        _SMALL | {"events": 200, "rounds": 1},
        _TIMED | {"events": 10_000, "rounds": 2, "most_cost": 2},
        slow=True,
    ),
    "large_events": Scenario(
        costs.large_events,
        _SMALL | {"endpoints": 100, "events": 16},
        _FULL | {"endpoints": 100, "events": 300},
        slow=True,
    ),
}
