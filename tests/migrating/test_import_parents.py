"""Importing a marketplace and her children."""

import json
import secrets

import pytest

from reenvio.cli.import_sellers import import_sellers
from reenvio.directory.directory import Directory
from reenvio.runtime.errors import Fatal
from tests.migrating.importing import a_seller, as_caller, imported
from tests.support.guide import EXAMPLES
from tests.support.paths import ACCOUNTS, ENDPOINTS


async def children(stack, parent):
    return {each["id"] for each in await stack.admin.every(ACCOUNTS, parent=parent["id"])}


async def test_children_may_come_before_their_parent_whose_endpoint_gets_their_events(stack, receiver):
    number = int(a_seller()["id"].partition("_")[2], 16)
    parent = a_seller({"url": receiver.url, "include_children": 1}, id=str(number))
    child, sibling = a_seller(parent=number), a_seller(parent=f" {number} ")

    assert (await imported(stack, [child, sibling, parent])).stdout == "Imported 3 seller(s).\n"

    assert await children(stack, parent) == {child["id"], sibling["id"]}
    event = await as_caller(stack, child).publish()
    [attempt] = await as_caller(stack, parent).attempts(status="success")
    assert (attempt["account"], receiver.requests[0].headers["X-Event-Id"]) == (child["id"], event["id"])
    entries = await stack.admin.every("/v1/admin/audit", account=child["id"])
    assert [(each["actor"], each["detail"]) for each in entries if each["action"] == "account.create"] == [
        ("cli", f'parent: null -> "{number}"')
    ]

    parent["endpoints"][0]["include_children"] = False
    again = [parent, {"id": child["id"], "name": "Outra"}, {"id": sibling["id"], "parent": None}]
    await imported(stack, again)
    assert await children(stack, parent) == {child["id"], sibling["id"]}
    await imported(stack, again, "--update")
    assert await children(stack, parent) == {child["id"]}
    assert [each["include_children"] for each in await as_caller(stack, parent).every(ENDPOINTS)] == [False]


async def test_the_guide_s_file_gives_an_existing_seller_a_new_parent(stack):
    child, parent = a_seller(), a_seller()
    await imported(stack, child)
    file = EXAMPLES["marketplace.jsonl"].replace("loja_7", child["id"]).replace('"feira"', f'"{parent["id"]}"')
    await stack.cli("import", "--update", "-", stdin=file.encode())
    assert await children(stack, parent) == {child["id"]}


async def test_one_file_turns_a_parent_into_a_child_of_her_child(stack):
    old = a_seller()
    heir, child = a_seller(parent=old["id"]), a_seller(parent=old["id"])
    await imported(stack, [old, heir, child])
    file = [old | {"parent": heir["id"]}, child | {"parent": heir["id"]}, heir | {"parent": None}]

    shown = await imported(stack, file, "--update", "--dry-run")
    assert shown.stdout.splitlines()[0] == f'{old["id"]}: parent null -> "{heir["id"]}"'
    assert (await imported(stack, file, "--update")).stdout.endswith("Updated 3 seller(s). 0 needed no change.\n")
    assert await children(stack, heir) == {old["id"], child["id"]}
    shown = await imported(stack, [heir | {"parent": "nobody"}], "--dry-run")
    assert "cannot be updated" in shown.stdout


@pytest.mark.parametrize("flags", [[], ["--dry-run"]], ids=["import", "dry run"])
async def test_a_wrong_parent_is_named_by_its_line_and_nothing_is_written(stack, flags):
    top = a_seller()
    middle = a_seller(parent=top["id"])
    lines = "\n".join(map(json.dumps, [top, a_seller(parent=middle["id"]), middle, a_seller(parent="nobody")]))

    refused = await stack.cli("import", *flags, "-", stdin=lines.encode(), check=False)

    assert "Standard input, line 2: " in refused.stderr
    assert f"has the parent {top['id']!r} at line 3" in refused.stderr
    assert "1 more seller(s)" in refused.stderr
    assert (refused.returncode, refused.stdout) == (1, "")
    await stack.admin.get(ACCOUNTS, parent=top["id"], expect=400)


async def test_a_child_is_not_imported_if_her_parent_becomes_a_child_meanwhile(stack, tmp_path, monkeypatch, capsys):
    parent, other = await stack.seller(), await stack.seller()
    child, file, propose = a_seller(parent=parent.account), tmp_path / "sellers.json", Directory.propose
    file.write_text(json.dumps(child))

    async def after_another_change(*arguments):
        await stack.admin.patch(f"{ACCOUNTS}/{parent.account}", {"parent": other.account})
        return await propose(*arguments)

    monkeypatch.setattr(Directory, "propose", after_another_change)
    flags = dict.fromkeys(["update", "dry_run", "send_missed", "skip_missed"], False)
    with pytest.RaisesGroup(
        pytest.RaisesExc(Fatal, match=f"stopped at '{child['id']}'.*has a parent itself"),
        allow_unwrapped=True,
        flatten_subgroups=True,
    ):
        await import_sellers(stack.parsed_settings, file, **flags)

    assert "Imported" not in capsys.readouterr().out
    await stack.admin.get(f"{ACCOUNTS}/{child['id']}", expect=404)
    details = [each["detail"] for each in await stack.admin.every("/v1/admin/audit", account=child["id"])]
    assert f'parent: null -> "{parent.account}" (not applied)' in details


@pytest.mark.slow
async def test_resealing_and_starting_from_its_snapshot_keep_the_children(new_stack):
    stack, parent = await new_stack(), a_seller()
    child, moved = a_seller(parent=parent["id"]), a_seller()
    await imported(stack, [parent, child, moved])
    await imported(stack, [moved | {"parent": parent["id"]}], "--update")
    keys = {"secret_key": secrets.token_urlsafe(32), "old_secret_keys": stack.settings["secret_key"]}
    assert "of 3 account(s)" in (await stack.cli("reseal", **keys)).stdout

    await stack.serve("api", **keys)

    assert await children(stack, parent) == {child["id"], moved["id"]}
    refusal = await stack.admin.patch(f"{ACCOUNTS}/{parent['id']}", {"parent": child["id"]}, expect=400)
    assert "has a parent itself" in refusal["error"]["message"]
