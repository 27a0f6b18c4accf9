"""After an outage: who is failing, who is told, and replaying for every seller."""

import json
from collections import Counter

from reenvio.model.times import DAY
from tests.support.endpoints import change
from tests.support.events import in_the_feed, publish_many
from tests.support.paths import EVENTS, REPLAYS
from tests.support.receiver import Gate, event_ids
from tests.support.replays import dry_run, recover
from tests.support.waiting import ended, eventually, this_moment

FAILING, RECOVERED = "webhook.endpoint_failing", "webhook.endpoint_recovered"


async def test_a_replay_covers_an_old_event_whose_attempt_failed_in_its_window(seller, new_receiver):
    receiver = await new_receiver(500)
    await seller.add_endpoint(receiver.url, max_attempts=1)
    [earlier] = await publish_many(seller, 1)
    await seller.attempts(1)
    since = await this_moment()
    [during] = await publish_many(seller, 1)
    [_, dead] = await seller.attempts(2)
    until = await this_moment()
    await seller.post(f"/v1/webhook-events/{dead['code']}/resend", expect=400)  # its last attempt is after the window
    await publish_many(seller, 1)
    await seller.attempts(4)
    receiver.answer(200)

    assert await recover(seller, **{"from": since, "to": until}) == (1, 1, 0)
    assert event_ids(receiver)[-1] == during != earlier
    assert await dry_run(seller, **{"from": since}) == 1


async def test_one_replay_covers_every_seller_and_a_hanging_one_holds_up_no_other(stack, operator, new_receiver):
    since, receiver, gate = await this_moment(), await new_receiver(500), Gate()
    hanging = await new_receiver(500)
    slow, *sellers = sorted([await stack.seller("live") for _ in range(4)], key=lambda each: each.account)
    await slow.add_endpoint(hanging.url, max_attempts=1)
    for seller in sellers:
        await seller.add_endpoint(receiver.url, max_attempts=1)
    disabled = await sellers[0].add_endpoint(receiver.url, enabled=False)
    await publish_many(slow, 250)
    owed = [id_ for each in sellers for id_ in await publish_many(each, 2, postback_url=receiver.url)] * 2
    await sellers[1].in_mode("test").publish(postback_url=receiver.url)
    for seller, count in zip([slow, *sellers, sellers[1].in_mode("test")], [250, 6, 4, 4, 1], strict=True):
        await seller.attempts(count)
    receiver.answer(200)
    receiver.requests.clear()
    hanging.answer(gate)

    assert await operator.count_operator_replay(since=since, mode="test") == 1
    assert await operator.count_operator_replay(since=since, account=sellers[0].account) == 4
    assert await operator.count_operator_replay(since=since, event_type="order.") == 0
    replay = await operator.start_operator_replay(since=since)
    await receiver.received(12)
    assert (replay.total, replay.account, gate.ended) == (262, None, 0)
    gate.open()

    replay = await ended(operator.operator_replay, replay)
    assert (replay.status, replay.succeeded, replay.failed) == ("done", 262, 0)
    assert Counter(event_ids(receiver)) == Counter(owed)
    assert len(hanging.requests) == 500
    assert len(await sellers[0].attempts(endpoint_id=disabled["id"])) == 2
    assert await anext(operator.operator_replays()) == replay
    await slow.get(f"/v1/replays/{replay.id}", expect=404)


async def test_cancelling_the_operator_s_replay_withdraws_what_waits(stack, operator, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url, enabled=False)
    await publish_many(seller, 3)
    await seller.attempts(3)
    await change(seller, endpoint, enabled=True, paused=True)
    replay = await operator.start_operator_replay(since="2020-01-01", account=seller.account, mode="test")

    def pending():
        return stack.sql("select from requests where replay_id = $1 and not done", replay.id)

    await eventually(pending, lambda rows: len(rows) == 3)
    assert (await operator.cancel_operator_replay(replay.id)).status == "cancelled"
    await change(seller, endpoint, paused=False)
    await eventually(pending, lambda rows: not rows)
    assert receiver.requests == []
    await stack.admin.get(f"{REPLAYS}/rpl_unknown", expect=404)


async def test_events_that_were_too_old_are_sent_once_and_only_if_asked_for(stack, operator, seller, receiver):
    for least in (1990, 1991):
        await seller.add_endpoint(receiver.url, events=["charge.paid"], filter={"data.object.amount": {"gte": least}})
    events = [seller.event(postback_url=receiver.url), seller.event(type="order.paid"), seller.event(deliver=False)]
    await stack.produce(*(json.dumps(each).encode() for each in events), key=b"one", timestamp_ms=18_500 * DAY)
    await in_the_feed(seller, events[-1])
    window = {"since": "2020-01-01", "account": seller.account, "mode": "test"}

    assert await operator.count_operator_replay(**window) == 0
    assert await operator.count_operator_replay(**window, until="2020-01-02", include_too_old=True) == 0
    replay = await ended(operator.operator_replay, await operator.start_operator_replay(**window, include_too_old=True))

    assert (replay.succeeded, event_ids(receiver)) == (2, [events[0]["id"]] * 2)
    assert await operator.count_operator_replay(**window, include_too_old=True) == 0


async def test_a_failing_endpoint_is_ranked_and_its_seller_and_the_platform_are_told(
    stack, operator, seller, new_receiver
):
    since, broken, watcher = await this_moment(), await new_receiver(200, 500), await new_receiver()
    endpoint = await seller.add_endpoint(broken.url)
    await seller.add_endpoint(watcher.url, events=[FAILING, RECOVERED])
    await seller.publish()
    await broken.received()
    await publish_many(seller, 3)
    await seller.publish(postback_url=broken.url)
    [failing] = await watcher.received()

    assert (failing.json["type"], failing.json["data"]["object"]["endpoint_id"]) == (FAILING, endpoint["id"])
    await seller.attempts(7)
    ranked = [each async for each in operator.failing(since) if each.account == seller.account]
    assert [(each.endpoint_id, each.failed, each.succeeded, each.last_error) for each in ranked] == [
        (endpoint["id"], 4, 1, "http_error"),
        (None, 1, 0, "http_error"),
    ]
    assert seller.account in [each.account async for each in operator.failing()]

    await stack.processes.pop().stop()
    await stack.serve()
    broken.answer(200)
    await seller.publish()
    _, recovered = await watcher.received(2)
    assert recovered.json["type"] == RECOVERED
    copies = [json.loads(each.value) for each in await stack.read("notices") if each.key == seller.account.encode()]
    assert copies == [each.json | {"account": seller.account} for each in (failing, recovered)]
    assert {each.json["type"] for each in broken.requests} == {"charge.paid"}
    await eventually(lambda: seller.every(EVENTS, type="webhook."), lambda notices: len(notices) == 2)
