"""Upgrading a working installation of the last release to this tree."""

import asyncio
from pathlib import Path
from types import SimpleNamespace

import pytest

from reenvio.cli.local.reenvio_process import REENVIO
from tests.formats.sample import holds
from tests.support.release import COMMITS, install_release
from tests.support.stack import run
from tests.support.waiting import eventually
from tests.upgrade.stored import History, Owed

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
async def release():
    return await install_release("0.1.0")


@pytest.fixture
async def old(release, new_stack, new_receiver):
    """The release at work, with all roles but the scheduler, and what it has stored."""
    stack = await new_stack(program=release.program, partitions=4, delivery_timeout="30s")
    api, workers = await asyncio.gather(stack.serve("api"), stack.serve("fanout", "dispatcher", "projector"))
    history = await History.store(stack, await new_receiver())
    retries, replay = await asyncio.gather(
        Owed.waiting_retries(stack, await new_receiver()), Owed.running_replay(stack, await new_receiver())
    )
    parked = await Owed.parked_work(stack, await new_receiver())
    stored = {"history": history, "retries": retries, "replay": replay, "parked": parked}
    return SimpleNamespace(stack=stack, api=api, workers=workers, answers=await history.answers(), **stored)


async def migrate(stack):
    stack.program = REENVIO
    await stack.cli("migrate")


async def assert_same_answers(old):
    now = await old.history.answers()
    assert now.keys() == old.answers.keys()
    for path, then in old.answers.items():
        assert holds(now[path], then), (path, now[path], then)


async def assert_upgraded(old, release):
    stack = old.stack
    await assert_same_answers(old)
    await asyncio.gather(
        old.retries.assert_all_arrives(attempt=2),
        old.parked.assert_all_arrives(attempt=1),
        old.replay.assert_all_arrives(attempt=2),
    )
    await old.history.assert_secrets_still_work()

    seller = await stack.seller()
    arguments = stack.url, stack.admin.token, seller.account, seller.token, stack.brokers, stack.topic("events")
    client = await run(release.python, "-I", Path(__file__).with_name("old_client.py"), *arguments)
    assert Path(client.stdout.strip()).is_relative_to(Path(release.python).parents[1])


async def test_a_stopped_installation_is_upgraded(old, release):
    assert await asyncio.gather(old.api.stop(), old.workers.stop()) == [0, 0]
    assert all(each.unsent for each in (old.retries, old.parked, old.replay))

    await migrate(old.stack)
    await old.stack.serve()
    await assert_upgraded(old, release)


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
