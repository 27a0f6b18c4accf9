"""What only release 0.1.0 stored."""

import pytest

from reenvio.cli.local.reenvio_process import REENVIO
from tests.support.release import COMMITS, install_release
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
async def release():
    return await install_release("0.1.0")


async def migrate(stack):
    stack.program = REENVIO
    await stack.cli("migrate")


async def test_a_clone_without_the_release_says_so(monkeypatch):
    monkeypatch.setitem(COMMITS, "0.1.0", "0000000")
    with pytest.raises(AssertionError, match=r"lacks commit 0000000.*git fetch --unshallow"):
        await install_release("0.1.0")


async def test_an_erasure_reaches_the_retries_that_the_release_left_without_codes(release, new_stack, new_receiver):
    stack, receiver = await new_stack(program=release.program), await new_receiver(500, 500, 200)
    old = await stack.serve("api", "fanout", "dispatcher", "projector")
    seller = await stack.seller()
    _, neighbour = [await seller.publish(order_code=code, postback_url=receiver.url) for code in ("or_1", "or_2")]
    await seller.attempts(2)
    await old.stop()
    await migrate(stack)
    await stack.serve("api", "fanout", "dispatcher", "projector")

    await stack.cli("erase", "--account", seller.account, "--mode", "test", "--order", "or_1", "--yes")
    await stack.serve("scheduler")

    assert {each["error"] for each in (await seller.attempts(4))[2:]} == {None, "erased"}
    assert [each.json["id"] for each in receiver.requests[2:]] == [neighbour["id"]]


async def test_a_charge_whose_events_the_release_has_purged_is_kept_and_can_be_erased(release, new_stack):
    stack = await new_stack(program=release.program, retention="2s")
    old = await stack.serve("api", "fanout", "projector")
    seller = await stack.seller()
    kept, erased = [await seller.publish(data={"object": {"id": code, "name": "Ana"}}) for code in ("ch_1", "ch_2")]
    await eventually(lambda: stack.sql("table old_charges"), lambda rows: len(rows) == 2, timeout=60)
    await old.stop()
    await migrate(stack)
    await stack.serve("api", "projector")

    await stack.cli("erase", "--account", seller.account, "--mode", "test", "--event", erased["id"], "--yes")
    assert await seller.get("/v1/charges/ch_1") == kept["data"]["object"]
    await eventually(lambda: seller.get("/v1/charges/ch_2", expect=404))
