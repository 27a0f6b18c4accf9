"""A child's controls cover its parent's copies that were unread, and those that a backup or a rebuild brings."""

import pytest

from tests.faults.database import postgres_tool
from tests.support.groups import Groups
from tests.support.marketplace import Marketplace, until_indexed_by_child
from tests.support.paths import ACCOUNTS, CANCELLATIONS
from tests.support.replays import dry_run
from tests.support.stopped_copies import BUYER, CONTROLS, all_answers, apply, echo, in_postgres, sell, senders
from tests.support.tables import empty_database
from tests.support.waiting import eventually


@pytest.mark.slow
async def test_unread_copies_are_stopped_and_no_restore_or_rebuild_brings_one_back(lab, receiver, tmp_path):
    stack = await lab.stack()
    await stack.serve("api", "dispatcher", "projector")
    fanout, backup = await stack.serve("fanout"), tmp_path / "backup.sql"
    receiver.answer(echo(receiver, 302))
    market = await Marketplace.open(stack, receiver, max_attempts=1)
    parent, other = market.parent, await stack.seller()
    children = {control: await stack.seller(parent=parent.account) for control in CONTROLS}
    names = {control: "Carla" if control.startswith("cancel") else BUYER for control in CONTROLS}

    async def sell_in_each(**fields):
        await sell(market.sibling, "Ana", **fields)
        for control, child in children.items():
            await sell(child, names[control], **fields)

    await sell_in_each(type="charge.created")
    await parent.attempts(1 + len(children))
    await postgres_tool(stack, "pg_dump", "--clean", f"--file={backup}")
    await fanout.stop()
    await sell_in_each()
    await sell(children["erase an order"], id="evt_2", order_code=None)  # only its charge links it to the order
    await sell(market.child, "Carla", type="payout.paid")
    for control, new_parent in ("erase a charge", other.account), ("erase an id", None):
        await stack.admin.patch(f"{ACCOUNTS}/{children[control].account}", {"parent": new_parent})
    await stack.admin.post(CANCELLATIONS, {"reason": "for all", "from": "2020-01-01", "event_type": "payout.paid"})
    for control, child in children.items():
        await apply(stack, control, child)
    receiver.requests.clear()
    await stack.serve("fanout")
    async with Groups(stack) as groups:
        await groups.until_idle("fanout", "dispatcher", "projector")
    assert senders(receiver) == [market.sibling.account]

    async def check():
        stored, shown = await in_postgres(stack), await all_answers(parent)
        assert (BUYER in stored, BUYER in shown, "Ana" in stored, "Ana" in shown) == (False, False, True, True)
        live = await stack.sql("select child from event_view where child is not null and not (cancelled or erased)")
        assert (live, await dry_run(parent)) == ([(market.sibling.account,)] * 2, 2)
        return shown

    before = await eventually(check)
    await until_indexed_by_child(stack)
    await postgres_tool(stack, "psql", "--quiet", "--set=ON_ERROR_STOP=1", f"--file={backup}")
    await eventually(check, before.__eq__, timeout=60)
    await empty_database(stack)
    await stack.cli("rebuild")
    await eventually(check, before.__eq__, timeout=60)
