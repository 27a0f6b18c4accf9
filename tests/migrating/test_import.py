"""Importing sellers again after they have changed, and previewing their requests."""

import hashlib
import hmac
import json

from tests.migrating.importing import a_seller, as_caller, imported
from tests.support.api import unique
from tests.support.paths import ENDPOINTS
from tests.support.programs import program
from tests.support.refusals import one_line
from tests.support.stack import run
from tests.support.waiting import eventually


async def test_update_applies_what_a_dry_run_shows_and_then_finds_nothing(stack):
    hooks = [{"id": 1, "url": "https://a.test"}, {"url": "https://b.test"}, {"id": "gone", "url": "https://c.test"}]
    old, same = a_seller(*hooks), a_seller()
    await imported(stack, [old, same])
    seller, name = as_caller(stack, old), old["id"]
    own = await eventually(lambda: seller.add_endpoint("https://own.test"))
    await seller.patch(f"{ENDPOINTS}/1", {"rate_limit": 5})
    [unnamed] = [each["id"] for each in await seller.every(ENDPOINTS) if each["url"] == "https://b.test"]

    hooks = [{"id": 1, "url": "https://a.test/new", "secret": "another secret"}, hooks[1] | {"events": ["charge."]}]
    new = a_seller(*hooks, {"id": "D", "url": "https://d.test"}, id=name, name="Lojão", deliver_from="2026-03-01")
    file, before = (
        [new | {"postback_secrets": {"live": "postback secret"}}, same, a_seller()],
        await stack.read("directory"),
    )
    assert (await imported(stack, file, "--update", "--dry-run")).stdout.splitlines() == [
        f'{name}: name "Loja" -> "Lojão"; deliver_from null -> 2026-03-01T00:00:00.000Z',
        f"{name}: add the live key that ends in {new['api_keys']['live'][-4:]}",
        f"{name}: replace the live postback secret",
        f"{name}: endpoint 1: url https://a.test -> https://a.test/new; new secrets",
        f'{name}: endpoint {unnamed}: events ["*"] -> ["charge."]',
        f"{name}: add the live endpoint https://d.test",
        f"{name}: delete the endpoint gone, https://c.test",
        f"{file[2]['id']}: create the account",
        "Would import 1 seller(s).",
        "Would update 1 seller(s). 1 needed no change.",
    ]
    assert (await imported(stack, file[:2])).stderr.startswith("1 differ(s) from the file")
    assert len(await stack.read("directory")) == len(before)

    assert (await imported(stack, file, "--update")).stdout.endswith("Updated 1 seller(s). 1 needed no change.\n")
    assert (await imported(stack, file, "--update")).stdout.endswith("Updated 0 seller(s). 3 needed no change.\n")
    await imported(stack, {"id": name, "deliver_from": None}, "--update", "--skip-missed")
    now = {each["id"]: each for each in await as_caller(stack, new).every(ENDPOINTS)}
    assert set(now) == {"1", unnamed, "D", own["id"]}
    assert (now["1"]["url"], now["1"]["rate_limit"]) == ("https://a.test/new", 5)
    assert await seller.get("/v1/me/postback-secret") == {"secret": "postback secret"}


async def test_sellers_whose_endpoints_have_the_same_id_do_not_wait_for_each_other(stack, new_receiver):
    failing, healthy = await new_receiver(500), await new_receiver()
    ordered = {"id": 1, "ordered": True, "retry_schedule": ["1h"]}
    sellers = [a_seller(ordered | {"url": failing.url}), *(a_seller(ordered | {"url": healthy.url}) for _ in range(6))]
    await imported(stack, sellers)
    await as_caller(stack, sellers[0]).publish(charge_code="ch_1")
    await as_caller(stack, sellers[0]).attempts()
    for each in sellers[1:]:  # several, so that one shares the first's partition
        await as_caller(stack, each).publish(charge_code="ch_1")
    assert len(await healthy.received(6)) == 6


async def test_a_wrong_seller_is_named_and_nothing_is_changed(stack):
    known = a_seller({"id": 1, "url": "https://a.test"})
    await imported(stack, known)
    good = a_seller()
    for wrong, cause in [
        (a_seller({"url": "https://a.test", "secret": "7 chars"}), "`secret` must be 8 to 256"),
        (a_seller({"url": "https://a.test", "id": "a/b"}), "`id` must be 1 to 128"),
        (a_seller(*[{"url": "https://a.test", "id": 7}] * 2), "the id '7' twice"),
        (a_seller(format="unknown"), "no format has that name"),
        ({"id": unique("loja")}, "needs a `name`"),
        (a_seller({"id": 1, "url": "https://a.test", "mode": "test"}, id=known["id"]), "is in live mode"),
    ]:
        assert cause in one_line(await imported(stack, [good, wrong], "--update", check=False))
    await stack.admin.get(f"/v1/admin/accounts/{good['id']}", expect=404)


async def test_a_preview_is_the_request_that_is_then_made_and_shows_no_secret(stack, receiver):
    headers = {"X-Sig": "{signature}", "X-Token": "{secret}", "X-Id": "{delivery_code}"}
    await stack.admin.put(f"/v1/admin/formats/{(format := unique('f'))}", {"body": "data", "headers": headers})
    hook = {"url": receiver.url.replace("//", "//ana:password@")}
    await imported(stack, given := a_seller(hook, format=format, deliver_from="2100-01-01"))
    value, topic = '{"amount": 19.90,\n "nome": "João"}', stack.topic("payments.binary")
    headers = {"ce_id": "e1", "ce_type": "charge.paid", "ce_account": given["id"]}
    flags = [f"--header={name}={text}" for name, text in headers.items()]

    text = (await stack.cli("preview", "--topic", topic, *flags, "-", stdin=value.encode())).stdout
    signature = hmac.new(b"8 chars!", value.encode(), hashlib.sha256).hexdigest()
    assert "Not sent: outside_window" in text
    assert f"X-Sig: {signature}\nX-Token: ***\n" in text
    assert text.endswith(f"Authorization: ***\n\n{value}\n\n")
    assert "password" not in text

    await stack.admin.patch(f"/v1/admin/accounts/{given['id']}", {"deliver_from": None, "send_missed": False})
    await stack.produce(value.encode(), topic="payments.binary", headers=[(k, v.encode()) for k, v in headers.items()])
    [request] = await receiver.received()
    dump = await run(await program("kcat"), "-C", "-b", stack.brokers, "-t", topic, "-o", "-1", "-e", "-J")
    both = await stack.cli("preview", "--json", "-", stdin=f"{dump.stdout}{{}}".encode(), check=False)
    shown, rejected = map(json.loads, both.stdout.splitlines())
    [post] = shown["requests"]
    assert post["body"].encode() == request.body
    assert {name: request.headers[name] for name in post["headers"]} | {
        "X-Token": "***",
        "Authorization": "***",
    } == post["headers"]
    assert (both.returncode, rejected["record"], "account" in rejected["rejected"]) == (1, 2, True)
    assert len(await as_caller(stack, given).attempts()) == len(receiver.requests) == 1
