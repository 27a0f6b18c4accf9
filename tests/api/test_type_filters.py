"""Wherever a type is a filter, a prefix works."""

from tests.support.paths import ATTEMPTS, DELIVERIES, EVENTS
from tests.support.refusals import assert_invalid, refused
from tests.support.replays import recover

TYPES = ["charge.paid", "charge.dispute.won", "chargeback.won", "pix_in.paid", "pixxin.paid"]
MATCHES = {"charge.": 2, "charge.*": 2, "charge.paid": 1, "charge": 0, "pix_in.*": 1, "charge.dispute.": 1, "*": 5}


async def test_every_list_and_every_replay_takes_a_prefix(seller, new_receiver):
    receiver = await new_receiver(500)
    await seller.add_endpoint(receiver.url, max_attempts=1)
    for event_type in TYPES:
        await seller.publish(type=event_type)
    await seller.attempts(len(TYPES))
    later = await seller.add_endpoint(receiver.url)

    async def dry_run(**body):
        return (await seller.post("/v1/replays", {"from": "2020-01-01", "dry_run": True, **body}))["total"]

    for pattern, count in MATCHES.items():
        feed = [each for each in await seller.every(EVENTS, type=pattern) if each["type"] in TYPES]
        assert [
            len(feed),
            len(await seller.every(ATTEMPTS, event_type=pattern)),
            len((await seller.get(DELIVERIES, event=pattern))["data"]),
            await dry_run(event_type=pattern),
            await dry_run(event_type=pattern, endpoint_id=later["id"], backfill=True),
        ] == [count] * 5, pattern
    assert await seller.every(EVENTS, type="%") == []
    wrong = await refused(seller, "POST", "/v1/replays", {"from": "2020-01-01", "event_type": "charge paid"})
    assert_invalid(wrong, "give a type like charge.paid, a prefix like charge.*")

    receiver.answer(200)
    await recover(seller, event_type="charge.*")
    assert sorted(each.json["type"] for each in receiver.requests[len(TYPES) :]) == sorted(TYPES[:2])
