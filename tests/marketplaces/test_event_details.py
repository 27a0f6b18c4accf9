"""One event of a parent, whose children may use the same ids as she does and as each other."""

from tests.support.paths import EVENTS


async def test_an_id_shows_the_deliveries_of_one_account_and_her_own_before_any_child_s(stack, market):
    parent, child, sibling, path = market.parent, market.child, market.sibling, f"{EVENTS}/evt_1"
    for count, each in enumerate((child, sibling), 1):
        await each.publish(id="evt_1")
        await parent.attempts(count)
    first = await parent.get(path)
    assert (first["account"], first["accounts_with_id"], len(first["deliveries"])) == (child.account, 2, 1)
    await parent.get(path, account=parent.account, expect=404)

    await parent.publish(id="evt_1")
    await sibling.publish(id="evt_1", type="charge.refunded")
    attempts = await parent.attempts(4)
    own = await parent.get(path)
    assert ("account" in own, own["accounts_with_id"], own["events_with_id"]) == (False, 3, 1)
    for each in (parent, child, sibling):
        shown = await parent.get(path, account=f" {each.account} ")
        codes = {one["code"] for one in attempts if one.get("account", parent.account) == each.account}
        assert {one["code"] for one in shown["deliveries"]} == codes
        assert (shown.get("account", parent.account), shown["accounts_with_id"]) == (each.account, 1)

    assert (await parent.get(path, variant=first["variant"]))["account"] == child.account
    await parent.get(path, variant=first["variant"], account=sibling.account, expect=404)


async def test_an_endpoint_without_children_is_explained(market):
    without = await market.parent.add_endpoint(market.receiver.url)
    event = await market.child.publish()
    await market.parent.attempts()
    [skipped] = (await market.parent.get(f"{EVENTS}/{event['id']}"))["skipped"]
    assert (skipped["endpoint_id"], skipped["reason"]) == (without["id"], "children_not_included")
