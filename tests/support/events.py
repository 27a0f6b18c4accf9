"""Publishes events, and waits for them in the feed."""

import json
from datetime import UTC, datetime, timedelta

from tests.support.paths import EVENTS
from tests.support.waiting import eventually

_FRIDAY_EVENING = datetime(2026, 3, 6, 18, tzinfo=UTC)


async def in_the_feed(seller, event):
    return await eventually(lambda: seller.get(f"{EVENTS}/{event['id']}"))


async def produce_in_order(seller, *events):
    """Write the events to one partition, so that they are handled in order, and wait until all are in the feed."""
    await seller.stack.produce(*(json.dumps(event).encode() for event in events), key=b"one")
    for event in events:
        await in_the_feed(seller, event)


async def publish_many(seller, count, **fields):
    """Publish events that are a second apart, the newest first, and return their ids, the oldest first."""
    times = (_FRIDAY_EVENING + timedelta(seconds=second) for second in range(count))
    events = [seller.event(created_at=time.isoformat(), **fields) for time in times]
    await seller.stack.produce(*(json.dumps(event).encode() for event in reversed(events)))
    return [event["id"] for event in events]
