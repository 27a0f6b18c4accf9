"""Who requested a delivery's pending attempt, which decides whether a pause holds it."""

import pytest

from reenvio.model.records import AttemptRequested, Replay
from tests.support.facts import accepted, finished, store


@pytest.mark.parametrize(
    ("trigger", "replay_status", "expected"),
    [
        ("manual", None, "hand"),
        ("probe", None, "replay"),
        ("manual", "running", "replay"),
        ("manual", "cancelled", None),
    ],
)
async def test_only_an_attempt_by_hand_is_taken_for_one(database, trigger, replay_status, expected):
    event = accepted("evt_1", 1000)
    dead = finished(event, None, 1001, "dead")
    replays = [Replay("loja", "live", "rpl", 1002, 0, None, 1, {}, status=replay_status)] if replay_status else []
    request = AttemptRequested(dead.delivery, "att_2", 2, trigger, dead.url, dead.host, 1003, replay_status and "rpl")
    await store(database, [event, dead, *replays, request])
    async with database.session() as session:
        assert (await session.deliveries.get(dead.delivery.scope, dead.delivery.code)).pending_by == expected
