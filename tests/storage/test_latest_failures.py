"""A seller's latest failures are those that can still be sent, one for each delivery."""

import pytest
from msgspec.structs import replace

from reenvio.controls.records import Cancellation
from reenvio.controls.rules import Rules
from reenvio.model.types import PING
from tests.support.facts import ENDPOINTS, SCOPE, accepted, finished, store


def failures(event, *times, **changes):
    attempts = (finished(event, ENDPOINTS[0], at, "failed", number=1 + times.index(at)) for at in times)
    return [event, *(replace(each, **changes) for each in attempts)]


@pytest.mark.parametrize(("cancelled", "is_swept"), [(50, False), (500, True)])
async def test_nothing_crowds_out_a_real_failure(database, cancelled, is_swept):
    delivered = accepted("delivered", 1)
    facts = [
        *failures(accepted("old", 1), 10),
        *failures(accepted("retried", 1), *range(20, 40)),
        *failures(accepted("ping", 1, type=PING), 50),
        *failures(accepted("never tried", 1), 60, error="erased"),
        *failures(delivered, 70),
        finished(delivered, ENDPOINTS[0], 80, number=2),
        *failures(accepted("another's", 1, account="other"), 90),
        *(fact for n in range(cancelled) for fact in failures(accepted(f"bad_{n}", 1, type="bad.paid"), 100 + n)),
    ]
    rules = Rules()
    rules.add(Cancellation("can", 1000, "why", since=0, event_type="bad.paid"), 0)
    await store(database, facts, rules if is_swept else None)

    async with database.session(rules) as session:
        found = await session.failures.latest(SCOPE, 10)
        assert await session.failures.latest(SCOPE, 1) == found[:1]

    assert [(each.delivery.event_id, each.created_at) for each in found] == [("retried", 39), ("old", 10)]
