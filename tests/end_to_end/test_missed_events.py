"""Events that an account's window passed over: Reenvio's own are sent at once, and others with `send_missed`."""

import json

from tests.support.paths import ACCOUNTS, EVENTS
from tests.support.receiver import event_ids
from tests.support.replays import EVER
from tests.support.waiting import eventually, this_moment


async def passed_over(seller, *events):
    await seller.stack.produce(*(json.dumps(event).encode() for event in events), key=b"one partition")
    last = await eventually(lambda: seller.get(f"{EVENTS}/{events[-1]['id']}"))
    assert last["not_sent_reason"] in ("too_old", "outside_window")
    return [event["id"] for event in events]


async def test_a_late_cut_over_sends_each_missed_event_once_in_order_and_with_retries(stack, new_receiver):
    seller = await stack.seller(deliver_from="2100-01-01")
    receiver, postbacks = await new_receiver(503, 200), await new_receiver()
    await seller.add_endpoint(receiver.url, ordered=True, events=["charge.paid"])
    [before] = await passed_over(seller, seller.event())
    start = await this_moment()
    payments = [seller.event(data={"object": {"id": "ch_1", "step": step}}) for step in range(120)]
    unsubscribed, with_postback = (seller.event(type="payout.paid", postback_url=url) for url in (None, postbacks.url))
    ids = await passed_over(seller, *payments, unsubscribed, with_postback)

    await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"deliver_from": start, "send_missed": True})

    attempts = await seller.attempts(122)
    assert {each["trigger"] for each in attempts} == {"automatic"}
    assert event_ids(receiver) == [ids[0], *ids[:120]]
    assert event_ids(postbacks) == [with_postback["id"]]
    shown = [await seller.get(f"{EVENTS}/{each}") for each in (before, ids[0], unsubscribed["id"])]
    assert [each["not_sent_reason"] for each in shown] == ["outside_window", None, "not_subscribed"]
    assert len(await seller.every(EVENTS)) == 123


async def test_what_was_replayed_or_cancelled_is_left_out_and_a_rebuild_sends_nothing(new_stack, receiver):
    stack = await new_stack(deliver_from="2100-01-01")
    await stack.serve("api", "fanout", "dispatcher")
    projector = await stack.serve("projector")
    seller = await stack.seller()
    await seller.add_endpoint(receiver.url)
    replayed, cancelled, missed = await passed_over(seller, seller.event(type="a.b"), seller.event(), seller.event())
    whose = {"account": seller.account, "mode": "test"}
    await stack.admin.post("/v1/admin/replays", EVER | whose | {"include_too_old": True, "event_type": "a.b"})
    await stack.admin.post("/v1/admin/cancellations", whose | {"event_ids": [cancelled], "reason": "wrong"})
    await seller.attempts()
    await projector.stop()

    await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", {"deliver_from": "2020-01-01", "send_missed": True})
    projector = await stack.serve("projector")

    await seller.attempts(2)
    await projector.stop()
    await stack.sql("truncate event_rows, attempt_rows, delivery_rows, positions")
    await stack.serve("projector")
    last = await seller.publish()
    await seller.attempts(3)
    assert (await seller.get(f"{EVENTS}/{missed}"))["not_sent_reason"] is None
    assert event_ids(receiver) == [replayed, missed, last["id"]]


async def test_test_payments_examples_and_notices_ignore_the_window(stack, catalogue, new_receiver):
    seller = await stack.seller(deliver_from="2100-01-01")
    broken, receiver = await new_receiver(500), await new_receiver()
    await seller.add_endpoint(broken.url, max_attempts=1, events=["payout.paid"])
    await seller.add_endpoint(receiver.url, events=["*", "webhook.delivery_dead"])
    await passed_over(seller, seller.event(type="charge.refunded"))

    await seller.post("/v1/test/charges/ch_1/pay")
    await seller.post("/v1/test/events", {"type": "payout.paid"})

    received = await receiver.received(3)
    assert sorted(request.json["type"] for request in received) == [
        "charge.paid",
        "payout.paid",
        "webhook.delivery_dead",
    ]
