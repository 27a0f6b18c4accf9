"""The directory's snapshots, and what else keeps it from growing."""

import asyncio
import re
from urllib.parse import urlsplit

import pytest

from reenvio.directory import snapshot_keeper, snapshots
from reenvio.directory.changes import Change, OpenAccount, SpendToken
from reenvio.directory.directory import Directory
from reenvio.directory.snapshot_keeper import SnapshotKeeper
from reenvio.directory.snapshots import Snapshots
from reenvio.kafka.connection import connect
from reenvio.model.accounts import Secrets
from reenvio.model.encoding import encode
from reenvio.model.times import HOUR
from reenvio.runtime.clock import now
from tests.support.api import Caller
from tests.support.directory import copies
from tests.support.paths import ACCOUNTS, ENDPOINTS
from tests.support.refusals import one_line
from tests.support.waiting import eventually

HEADERS = {f"X-{number}": "a" * 4000 for number in range(20)}


def opening(account_id, **fields):
    edits = OpenAccount("Loja São João", Secrets("live"), Secrets("test")), SpendToken(account_id, now() + HOUR)
    return encode(Change("chg", account_id, 0, now(), edits, **fields))


async def changes_to(stack, seller):
    return [each for each in await stack.read("directory") if each.key == seller.account.encode()]


async def test_a_process_starts_from_the_snapshot_and_older_records_can_go(new_stack, receiver, monkeypatch, enter):
    stack = await new_stack()
    api = await stack.serve("api")
    seller, other = await stack.seller(), await stack.seller()
    await stack.admin.put("/v1/admin/formats/own", {"headers": {"X-Own": "{type}"}})
    gone = await other.add_endpoint(receiver.url)
    await other.delete(f"{ENDPOINTS}/{gone['id']}")
    for _ in range(4):  # the account becomes larger than a part
        endpoint = await seller.add_endpoint(receiver.url, headers=HEADERS, events=["other"])
    kafka = await enter(connect(stack.parsed_settings))
    written_by_the_api = await eventually(Snapshots(kafka).latest)
    assert written_by_the_api.parts > 1
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"events": ["*"], "headers": None})
    before = [await seller.every(ENDPOINTS), await stack.admin.every(ACCOUNTS)]
    await api.stop()

    monkeypatch.setattr(snapshot_keeper, "CHANGES_KEPT", -HOUR)
    async with Directory(kafka).following() as whole:
        await SnapshotKeeper(kafka, whole).write(if_due=False)
    assert await stack.read("directory") == []
    assert not any(
        each.key.startswith(f"{written_by_the_api.id} ".encode()) for each in await stack.read("directory-snapshots")
    )
    async with copies(stack, 1) as [restored]:
        assert (dict(restored.accounts.by_id), restored.offset) == (dict(whole.accounts.by_id), whole.offset)

    await stack.serve()
    assert [await seller.every(ENDPOINTS), await stack.admin.every(ACCOUNTS)] == before
    await other.add_endpoint(receiver.url, format="own")
    for each in (seller, other):
        await each.publish()
    assert {each.headers.get("X-Own") for each in await receiver.received(2)} == {None, "charge.paid"}


async def test_snapshots_that_are_written_at_once_or_left_unfinished_leave_a_whole_one(new_stack, monkeypatch, enter):
    stack = await new_stack()
    monkeypatch.setattr(snapshots, "PART_BYTES", 101)  # so that parts end within characters too
    await stack.produce(*(opening(f"loja_{number}") for number in range(20)), topic="directory")
    kafka = await enter(connect(stack.parsed_settings))
    async with copies(stack, 3) as three:
        await asyncio.gather(*(SnapshotKeeper(kafka, each).write(if_due=False) for each in three))
    for partition in (0, 1):
        await stack.produce(b"{", None, topic="directory-snapshots", key=b"snp_unfinished 0", partition=partition)

    async with copies(stack, 1) as [restored]:
        assert (restored.snapshot.offset, restored.unsaved.size) == (20, 0)
        assert dict(restored.accounts.by_id) == dict(three[0].accounts.by_id)
        assert restored.accounts.spent.keys() == restored.accounts.by_id.keys()


async def test_a_process_that_has_read_a_newer_release_s_change_writes_no_snapshot(new_stack, enter):
    stack = await new_stack()
    await stack.produce(opening("loja", revision=99), topic="directory")
    kafka = await enter(connect(stack.parsed_settings))
    async with Directory(kafka).following() as directory:
        await SnapshotKeeper(kafka, directory).write(if_due=False)
    assert await stack.read("directory-snapshots") == []


async def test_changes_that_were_deleted_before_a_snapshot_held_them_stop_the_start(new_stack, enter):
    stack = await new_stack()
    await stack.produce(opening("loja"), topic="directory")
    kafka = await enter(connect(stack.parsed_settings))
    await kafka.delete_before(dict.fromkeys(kafka.partitions(kafka.topics.directory), 1))
    assert "no snapshot holds" in one_line(await stack.cli("serve", "api", "--port", "0", check=False))


async def test_a_change_that_changes_nothing_is_not_written(stack, seller):
    given = {"url": "http://ana:senha@loja.test/", "headers": {"X-Token": "sesame"}, "rate_limit": 5.0}
    made = await seller.add_endpoint(**given)
    del made["secret"]
    for body in ({}, given, {name: made[name] for name in (*given, "events", "description", "max_concurrency")}):
        assert await seller.patch(f"{ENDPOINTS}/{made['id']}", body) == made
    assert len(await changes_to(stack, seller)) == 2


@pytest.mark.slow
async def test_a_seller_s_changes_are_bounded_in_bytes(new_stack):
    stack = await new_stack()
    await stack.serve("api")
    seller, other = await stack.seller(), await stack.seller()
    path = f"{ENDPOINTS}/{(await seller.add_endpoint('http://loja.test', headers=HEADERS))['id']}"
    statuses = [(await seller.request("PATCH", path, json={"description": str(n)})).status for n in range(340)]
    assert 290 <= statuses.index(429) <= 320
    await other.add_endpoint("http://loja.test")


async def test_spent_links_and_sign_outs_are_in_a_topic_that_expires_and_survive_a_restart(new_stack):
    stack = await new_stack()
    await asyncio.gather(stack.serve("api"), stack.serve("api"))
    seller, browser = await stack.seller(), Caller(stack)
    link = urlsplit((await stack.admin.post(f"{ACCOUNTS}/{seller.account}/portal-links", {}))["url"]).path
    uses = await asyncio.gather(
        *(stack.http.post(each.url + link, allow_redirects=False) for each in stack.processes * 3)
    )
    assert sorted(each.status for each in uses) == [303, *[401] * 5]
    [cookie] = [{"Cookie": each.headers["Set-Cookie"].partition(";")[0]} for each in uses if each.status == 303]
    page = await browser.request("GET", "/dashboard", headers=cookie)
    csrf = re.search(r'name="csrf" value="([^"]+)', page.body.decode())[1]
    await browser.request("POST", "/dashboard/sign-out", headers=cookie, data={"csrf": csrf})

    await asyncio.gather(*(each.stop() for each in stack.processes))
    await stack.serve("api")
    assert (await browser.request("GET", link)).status == 401
    assert (await browser.request("GET", "/dashboard", headers=cookie)).status == 303
    assert len(await changes_to(stack, seller)) == 1
