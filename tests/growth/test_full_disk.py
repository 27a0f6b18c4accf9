"""One seller's held work outgrows a dispatcher's disk. A size limit stands for the disk, so nothing really fills."""

import resource
from pathlib import Path

import pytest

from tests.growth.shop import CHARGES, ENDPOINTS, Shop
from tests.support.prometheus import prometheus, shipped_rules
from tests.support.waiting import eventually

MB = 1000**2


def disk_taken(process):
    files = {each.resolve().name: each for each in Path(f"/proc/{process.pid}/fd").iterdir()}
    return sum(file.stat().st_size for name, file in files.items() if name.startswith("reenvio-backlog-"))


async def named(stack, dispatcher):
    async with stack.http.get(f"{dispatcher.url}/metrics") as answer:
        lines = (await answer.text()).splitlines()
    return [line.split('"')[1] for line in lines if line.startswith("reenvio_backlog_over_budget_bytes")]


async def flood(stack, receiver, dispatcher, **fields):
    """Hold 12 MB, and wait until the dispatcher has named their account."""
    shop = await Shop(await stack.seller(), receiver, padding=30_000).open(paused=True, **fields)
    await shop.publish(10)
    await eventually(shop.held, lambda count: count == shop.total)
    await eventually(lambda: named(stack, dispatcher), lambda accounts: accounts == [shop.seller.account])
    assert any("outgrown the disk" in line and shop.seller.account in line for line in dispatcher.output().split("\n"))
    return shop


async def test_work_past_the_budget_is_sent_in_order_and_the_other_sellers_are_served(new_stack, new_receiver):
    stack = await new_stack(backlog_disk="4MB")
    await stack.serve("api", "fanout")
    dispatcher = await stack.serve("dispatcher")
    shop = await flood(stack, await new_receiver(), dispatcher, ordered=True)
    assert 0 < disk_taken(dispatcher) <= 4 * MB

    other = await Shop(await stack.seller(), await new_receiver()).open(ordered=True, paused=True)
    await other.publish(2)
    await eventually(other.held, lambda count: count == other.total)
    await other.resume()
    await other.gets_all_in_order()
    assert await named(stack, dispatcher) == [shop.seller.account]

    await shop.resume()
    await shop.gets_all_in_order()
    assert {request.json["data"]["padding"] for request in shop.receiver.requests} == {shop.padding}
    await eventually(lambda: named(stack, dispatcher), lambda accounts: not accounts)


@pytest.mark.slow
async def test_a_disk_that_is_full_before_the_budget_stops_no_dispatcher_and_loses_nothing(new_stack, new_receiver):
    stack = await new_stack()
    await stack.serve("api", "fanout")

    async def dispatcher_with_a_small_disk():
        process = await stack.serve("dispatcher", wait=False)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (2 * MB, 2 * MB))
        await process.ready()
        return process

    first = await dispatcher_with_a_small_disk()
    shop = await flood(stack, await new_receiver(), first, ordered=True)
    other = await Shop(await stack.seller(), await new_receiver()).open(ordered=True)
    await other.publish(2)
    await other.gets_all_in_order()
    assert first.running
    await first.stop()

    await dispatcher_with_a_small_disk()
    await shop.resume()
    await shop.gets_all_in_order()


@pytest.mark.slow
async def test_deleting_her_endpoints_frees_the_room_and_a_cancellation_reaches_what_is_in_kafka(new_stack, receiver):
    stack = await new_stack(backlog_disk="8MB")
    await stack.serve("api", "fanout", "projector")
    dispatcher = await stack.serve("dispatcher")
    shop = await flood(stack, receiver, dispatcher)
    assert disk_taken(dispatcher) > 2 * MB

    late = [event["id"] for event in (await shop.seller.every("/v1/events"))[:CHARGES]]
    await stack.admin.post(
        "/v1/admin/cancellations", {"account": shop.seller.account, "event_ids": late, "reason": "x"}
    )
    await eventually(shop.held, lambda count: count == shop.total - CHARGES * ENDPOINTS)
    for endpoint in shop.endpoints:
        await shop.seller.delete(f"/v1/me/webhook-endpoints/{endpoint['id']}")
    await shop.seller.attempts(shop.total)
    await eventually(lambda: disk_taken(dispatcher), lambda size: size < MB / 2)
    assert (await named(stack, dispatcher), receiver.requests) == ([], [])


@pytest.mark.slow
async def test_the_alert_names_the_seller(new_stack, receiver, tmp_path, enter):
    stack = await new_stack(backlog_disk="4MB")
    await stack.serve()
    shop = await Shop(await stack.seller(), receiver, padding=30_000).open(paused=True)
    alerts = await enter(prometheus(stack, shipped_rules(), tmp_path))
    await alerts.until_firing()

    await shop.publish(10)

    await alerts.until_firing(("ReenvioBacklogOverBudget", None))
    [alert] = [alert for rule in await alerts.rules() for alert in rule["alerts"]]
    assert shop.seller.account in alert["annotations"]["summary"]
