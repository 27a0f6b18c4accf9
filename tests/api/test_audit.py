"""The audit has every change, reading of a secret and attempt by hand, under the right name, and keeps it."""

import json
from datetime import UTC, datetime, timedelta
from typing import get_args

from reenvio.client import Client
from reenvio.model.audit import Action
from reenvio.model.times import DAY
from reenvio.runtime.clock import now
from tests.support.api import unique, walk
from tests.support.attempts import failed_once, finished
from tests.support.pages import Visitor
from tests.support.paths import ACCOUNTS, ATTEMPTS, CANCELLATIONS, DELIVERIES, ENDPOINTS, ERASURES, PAUSES, REPLAYS
from tests.support.waiting import eventually

AUDIT = "/v1/admin/audit"


async def oldest_first(stack, *names, **filters):
    entries = reversed(await stack.admin.every(AUDIT, **filters))
    return [tuple(entry[name] for name in names) for entry in entries]


async def test_every_action_is_recorded_once_with_its_target_and_no_secret(stack, receiver):
    account, format_name = unique("loja"), unique("format")
    admin = await stack.operator("admin", account=account, mode="test")
    base, expected, secrets = f"{ACCOUNTS}/{account}", [], ["hunter2", "open-sesame", admin.token]

    def did(action, mode, target, whose=account):
        expected.append((action, whose, mode, target))

    secrets += (await admin.post(ACCOUNTS, {"id": account, "name": "Loja"}))["api_keys"].values()
    did("account.create", None, account)
    for key in sorted(await admin.every(f"{base}/keys"), key=lambda key: key["mode"]):
        did("key.create", key["mode"], key["id"])
    await admin.delete(f"{base}/keys/{key['id']}")
    did("key.revoke", "test", key["id"])
    for changes, action in [
        ({"name": "Outra"}, "update"),
        ({"suspended": True}, "suspend"),
        ({"suspended": False}, "reinstate"),
    ]:
        await admin.patch(base, changes)
        did(f"account.{action}", None, account)
    token = await admin.post("/v1/admin/tokens", {"name": "Bia", "role": "support"})
    await admin.delete(f"/v1/admin/tokens/{token['id']}")
    did("token.create", None, token["id"], None)
    did("token.revoke", None, token["id"], None)
    await admin.put(f"/v1/admin/formats/{format_name}", {"headers": {}})
    did("format.create", None, format_name, None)
    for _ in range(2):
        await admin.put("/v1/admin/event-types/a.b", {"description": "", "example": {}})
    await admin.delete("/v1/admin/event-types/a.b")
    did("event_type.save", None, "a.b", None)
    did("event_type.delete", None, "a.b", None)

    receiver.answer(500)
    endpoint = await admin.post(ENDPOINTS, {"url": receiver.url.replace("//", "//a:hunter2@"), "max_attempts": 1})
    path = f"{ENDPOINTS}/{endpoint['id']}"
    await admin.patch(path, {"headers": {"X-Token": "open-sesame"}, "description": "ERP"})
    secrets += [token["token"], endpoint["secret"], (await admin.post(f"{path}/rotate-secret"))["secret"]]
    await finished(admin, await admin.post(f"{path}/ping"))
    for action in ("create", "update", "rotate_secret", "ping"):
        did(f"endpoint.{action}", "test", endpoint["id"])
    secrets += [(await admin.get("/v1/me/postback-secret"))["secret"]]
    secrets += [(await admin.post("/v1/me/postback-secret/rotate"))["secret"]]
    did("postback_secret.read", "test", account)
    did("postback_secret.rotate", "test", account)

    await admin.post("/v1/admin/events", {"account": account, "mode": "test", "type": "a.b", "data": {}})
    [dead] = await eventually(lambda: admin.every(ATTEMPTS, status="dead"))
    await finished(admin, await admin.post(f"{ATTEMPTS}/{dead['id']}/retry"))
    await admin.post(f"{DELIVERIES}/{dead['code']}/resend", expect=400)
    did("attempt.retry", "test", dead["code"])
    did("delivery.resend", "test", dead["code"])
    whose = {"account": account, "mode": "test"}
    await admin.patch(path, {"paused": True, "description": ""})  # so that a replay keeps running
    did("endpoint.update", "test", endpoint["id"])
    for replays, body in [("/v1/replays", {}), (REPLAYS, whose)]:
        replay = await admin.post(replays, body | {"from": "2020-01-01"})
        assert (await admin.delete(f"{replays}/{replay['id']}"))["status"] == "cancelled"
        did("replay.create", "test", replay["id"])
        did("replay.cancel", "test", replay["id"])

    pause = await admin.post(PAUSES, {"account": account, "reason": "why"})
    await admin.delete(f"{PAUSES}/{pause['id']}")
    did("pause.create", None, pause["id"])
    did("pause.end", None, pause["id"])
    named = whose | {"event_ids": ["evt_1"]}
    did("cancellation.create", "test", (await admin.post(CANCELLATIONS, named | {"reason": "why"}))["id"])
    did("erasure.create", "test", (await admin.post(ERASURES, named))["id"])
    await admin.delete(path)
    did("endpoint.delete", "test", endpoint["id"])
    await admin.delete(base)
    did("account.close", None, account)

    assert await oldest_first(stack, "action", "account", "mode", "target", actor=admin.name) == expected
    tried_elsewhere = {"portal_link.create", "account.reencrypt_secrets", "test_mail.send"}
    assert set(get_args(Action)) - {each[0] for each in expected} == tried_elsewhere
    details = dict(await oldest_first(stack, "action", "detail", account=account))
    assert (details["endpoint.update"], details["account.update"]) == ("description, paused", "name")
    stored = b"".join(record.value for record in await stack.read("audit")).decode()
    assert [secret for secret in secrets if secret in stored] == []


async def test_what_is_refused_only_counted_or_changes_nothing_is_not_recorded(stack, seller, receiver):
    endpoint, _ = await failed_once(seller, receiver)
    visitor = await Visitor.by_key(seller)
    before = await stack.admin.every(AUDIT, account=seller.account)

    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"url": receiver.url})
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"url": "nowhere"}, expect=400)
    await seller.post("/v1/replays", {"from": "2020-01-01", "dry_run": True})
    await stack.admin.post(ERASURES, {"account": seller.account, "event_ids": ["evt_1"], "dry_run": True})
    assert (await visitor.request("GET", "/dashboard/postbacks")).status == 200

    assert await stack.admin.every(AUDIT, account=seller.account) == before


async def test_each_way_in_has_its_own_name(stack, seller, receiver):
    [key] = [key for key in await stack.admin.every(f"{ACCOUNTS}/{seller.account}/keys") if key["mode"] == "test"]
    support = await stack.operator("support", account=seller.account, mode="test")
    endpoint = await seller.add_endpoint(receiver.url, auto_disable=True)
    await finished(support, await support.post(f"{ENDPOINTS}/{endpoint['id']}/ping"))
    for visitor in [await Visitor.by_key(seller), await Visitor.by_link(seller, actor="joão@loja.example")]:
        await visitor.submit("/postbacks/reveal")
    receiver.answer(410)
    await seller.publish()
    await eventually(lambda: seller.get(f"{ENDPOINTS}/{endpoint['id']}"), lambda now: not now["enabled"])

    entries = (await oldest_first(stack, "action", "actor", "credential", "target", account=seller.account))[3:]
    assert [entry[:3] for entry in entries] == [
        ("endpoint.create", key["id"], key["id"]),
        ("endpoint.ping", support.name, support.id),
        ("portal_link.create", "admin", None),
        ("postback_secret.read", key["id"], key["id"]),
        ("postback_secret.read", "joão@loja.example", entries[2][3]),
        ("endpoint.update", "reenvio", None),
    ]


async def test_the_list_is_filtered_and_paged(stack, seller, receiver, enter):
    for _ in range(4):
        await seller.add_endpoint(receiver.url)
    client = await enter(Client(stack.url, stack.admin.token))
    every = [each async for each in client.audit(account=seller.account)]
    assert [each.at for each in every] == sorted((each.at for each in every), reverse=True)

    pages = await walk(stack.admin, AUDIT, account=seller.account, limit=3)
    assert ([len(page) for page in pages], [each["id"] for page in pages for each in page]) == (
        [3, 3, 1],
        [each.id for each in every],
    )
    for filters, wanted in [
        ({"actor": "admin"}, every[4:]),
        ({"since": every[2].at, "until": every[1].at}, every[1:3]),
        ({"since": datetime.now(UTC) + timedelta(days=1)}, []),
    ]:
        assert [each async for each in client.audit(account=seller.account, **filters)] == wanted


async def test_commands_are_recorded_and_400_days_survive_an_outage_and_a_rebuild(new_stack, tmp_path):
    stack = await new_stack()
    await stack.serve("api", "projector")
    (sellers := tmp_path / "sellers.json").write_text(json.dumps({"id": "loja", "name": "Loja"}))
    await stack.cli("import", sellers)
    async with stack.without_postgres():
        await stack.cli("pause", "--all", "--reason", "why")
        await stack.admin.get(AUDIT, expect=503)
    await stack.cli("reseal", secret_key="k" * 32, old_secret_keys=stack.settings["secret_key"])
    old = {"record": "audit_entry/1", "actor": "Ana", "credential": None, "action": "of.a.later.release"}
    aged = [old | {"id": f"aud_{days}", "at": now() - days * DAY} for days in (399, 401)]
    junk = [b"junk", json.dumps(aged[0] | {"id": "aud_\0"}).encode()]
    await stack.produce(*junk, *(json.dumps(each).encode() for each in aged), topic="audit")

    expected = [
        ("Ana", "of.a.later.release"),
        ("cli", "account.create"),
        ("cli", "pause.create"),
        ("cli", "account.reencrypt_secrets"),
    ]
    await eventually(lambda: oldest_first(stack, "actor", "action"), lambda entries: entries == expected)
    await stack.processes[0].stop()
    await stack.sql("truncate audit")
    await stack.cli("rebuild")
    assert list(map(tuple, await stack.sql("select actor, action from audit order by created_at")))[-4:] == expected
