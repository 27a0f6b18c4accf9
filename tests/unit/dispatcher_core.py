"""A dispatcher's core for simulations."""

from itertools import count

from reenvio.controls.rules import Rules
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.core import Core
from reenvio.dispatcher.failing_destinations import FailingDestinations
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.state import StateMachine
from reenvio.model.times import DAY
from reenvio.model.topics import Topics
from tests.support.values import targets

TOPICS = Topics("simulated")
_ids = count(1)


def core(accounts, writes, observer, *, now, known=None, rules=None, suspended=(), retention=30 * DAY, disk=None):
    """A whole dispatcher but for its network, on the clock `now`."""
    known = known or KnownDeliveries()
    return Core(
        machine=StateMachine(known, now=now, new_id=lambda prefix: f"{prefix}_{next(_ids)}"),
        targets=targets(accounts),
        accounts=accounts,
        suspended=suspended,
        rules=rules or Rules(),
        failing=FailingDestinations(known, accounts, DAY),
        topics=TOPICS,
        writes=writes,
        observer=observer,
        disk=disk or Disk(),
        retention=retention,
        now=now,
    )
