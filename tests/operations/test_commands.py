"""`reenvio publish`, `import` and `listen`."""

import asyncio
import json
import signal
import sys

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from reenvio.cli.local.reenvio_process import REENVIO
from reenvio.client import verify
from tests.support.api import Seller, unique
from tests.support.refusals import one_line
from tests.support.stack import environment, run
from tests.support.waiting import eventually


def lines(*objects):
    return "".join(f"{json.dumps(each)}\r\n" for each in objects).encode()


async def test_publish_sends_a_windows_file_s_data_byte_for_byte(stack, seller, receiver, tmp_path):
    await seller.add_endpoint(receiver.url)
    data = '{ "b":10.10,\r\n "a":12345678901234567.89,"s":"ç😀","z":"\\u0000"}'
    event = f'{{"account":"{seller.account}","mode":"test","type":"charge.paid","data":{data}}}'
    (tmp_path / "eventos de março.json").write_bytes(f"[{event},\r\n{event}]".encode("utf-16"))

    assert (await stack.cli("publish", tmp_path / "eventos de março.json")).stdout == "Published 2 event(s).\n"

    requests = await receiver.received(2)
    assert all(request.body.endswith(f'"data":{data}}}'.encode()) for request in requests)
    assert len({request.json["id"] for request in requests}) == 2


async def test_publish_names_a_bad_line_and_publishes_nothing(stack, seller):
    async def refused(bad):
        return one_line(await stack.cli("publish", "-", stdin=lines(*good, bad), check=False))

    good = [seller.event() for _ in range(600)]
    no_mode, no_account = await asyncio.gather(refused(seller.event(mode=None)), refused(seller.event(account="typo")))

    assert "Standard input, line 601: " in no_mode
    assert "`mode`" in no_mode
    assert "line 601: Unknown account 'typo'" in no_account
    assert not any(seller.account.encode() in (record.value or b"") for record in await stack.read("events"))
    assert "Cannot read absent.json" in one_line(await stack.cli("publish", "absent.json", check=False))


def a_seller(**fields):
    return {"id": unique("loja"), "name": "Padaria São João", "api_keys": {"test": unique("ak_old")}} | fields


async def test_imported_sellers_change_nothing_and_a_second_import_changes_nothing(stack, receiver):
    hooks = {"mode": "test", "url": f"{receiver.url}/hooks", "secret": "the secret they had", "body_id": "delivery"}
    moved = a_seller(postback_secrets={"test": "their postback secret"}, endpoints=[hooks])
    file = lines(moved, a_seller(endpoints=[{"mode": "live", "url": receiver.url}]))

    first = await stack.cli("import", "-", stdin=file)
    assert first.stdout.startswith("Imported 2 seller(s).\n1 endpoint(s) came without a `secret`")
    seller = Seller(stack, moved["id"], moved["api_keys"], "test")
    await seller.publish(postback_url=f"{receiver.url}/pix")
    hook, pix = sorted(await receiver.received(2), key=lambda request: request.path)
    assert verify(hook.body, hook.headers, "the secret they had")["id"].startswith("hook_")
    assert verify(pix.body, pix.headers, "their postback secret")["id"].startswith("evt_")
    assert [key["mode"] for key in await stack.admin.every(f"/v1/admin/accounts/{seller.account}/keys")] == ["test"]

    [endpoint] = await seller.every("/v1/me/webhook-endpoints")
    await seller.delete(f"/v1/me/webhook-endpoints/{endpoint['id']}")
    second = await stack.cli("import", "-", stdin=file + lines(a_seller()))
    assert second.stdout == "Imported 1 seller(s).\n2 existed already, and were left as they are.\n"
    assert await seller.every("/v1/me/webhook-endpoints") == []


async def test_import_names_a_bad_line_and_imports_nothing(stack, seller):
    async def refused(bad, complaint):
        line = one_line(await stack.cli("import", "-", stdin=lines(good, bad), check=False))
        assert "line 2: " in line
        assert complaint in line

    good = a_seller()
    await asyncio.gather(
        refused(a_seller(id=good["id"]), "in the file twice"),
        refused(a_seller(api_keys=good["api_keys"]), f"already a key of {good['id']!r}"),
        refused(a_seller(api_keys={"test": seller.token}), f"already a key of {seller.account!r}"),
        refused({"name": "No id"}, "`id`"),
        refused(a_seller(endpoints=[{"mode": "test", "url": "loja/hooks"}]), "`endpoints[0]`"),
    )
    await stack.admin.get(f"/v1/admin/accounts/{good['id']}", expect=404)


async def test_listen_prints_what_it_gets_and_refuses_a_wrong_signature(seller, tmp_path):
    port, secret = free_port(), "the secret of this test"
    command = [*REENVIO, "listen", "--port", str(port), "--secret", secret]
    listener = Process("listen", command, log=tmp_path / "listen.log", env=environment())
    try:
        await listener.wait_until_logged(f"http://{LOOPBACK}:{port}")
        await seller.add_endpoint(f"http://{LOOPBACK}:{port}/ours", secret=secret)
        await seller.add_endpoint(f"http://{LOOPBACK}:{port}/other", max_attempts=1)
        event = await seller.publish()
        assert sorted(row["status_code"] for row in await seller.attempts(2)) == [200, 400]
        async with seller.stack.http.post(f"http://{LOOPBACK}:{port}/", data=b"\x1b[2J\xff") as unsigned:
            assert unsigned.status == 400
        printed = await eventually(listener.output, lambda text: "\\x1b[2J" in text)
    finally:
        assert await listener.stop(grace=20, by=signal.SIGINT) == 0

    assert f"POST /ours charge.paid {event['id']} attempt 1 -> 200 verified" in printed
    assert f"POST /other charge.paid {event['id']} attempt 1 -> 400 REFUSED" in printed
    assert event["data"]["object"]["id"] in printed


async def test_the_command_line_loads_no_driver_until_a_command_runs():
    loaded = (await run(sys.executable, "-c", "import sys, reenvio.cli.main; print(*sys.modules)")).stdout.split()
    assert not {"aiohttp", "aiokafka", "asyncpg", "cryptography"} & set(loaded)
