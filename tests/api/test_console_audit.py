"""The console's audit: its links, its filter by seller, and how it tells actors apart."""

import html
import re
from urllib.parse import urlencode

import pytest

from reenvio.model.accounts import hash_key
from reenvio.model.encoding import encode
from reenvio.query.operations.access.operator_tokens import OperatorToken
from reenvio.runtime.clock import new_id, new_operator_token, now
from tests.support.api import Caller, unique
from tests.support.pages import Visitor
from tests.support.paths import ACCOUNTS, CANCELLATIONS, PAUSES
from tests.support.refusals import refused

pytestmark = pytest.mark.slow

TOKENS = "/v1/admin/tokens"


@pytest.fixture
async def support(stack):
    return await Visitor.by_token(await stack.operator("support"))


async def audit_page(visitor, expect=200, **filters):
    answer = await visitor.request("GET", f"/console/audit?{urlencode(filters)}")
    assert answer.status == expect
    return html.unescape(answer.body.decode())


def links(page):
    """Return where each entry's title leads, by title, the oldest first."""
    found = re.findall(r'<strong>(?:<a href="/console([^"]*)">)?([^<]+)', page)
    return [(title, address) for address, title in reversed(found)]


async def test_entries_link_to_what_they_are_about(stack, seller, receiver):
    admin, whose = stack.admin, {"account": seller.account, "mode": "test"}
    endpoint = await seller.add_endpoint(receiver.url)
    ping = await seller.post(f"/v1/me/webhook-endpoints/{endpoint['id']}/ping")
    ours = await admin.post("/v1/admin/replays", whose | {"from": "2100-01-01"})
    hers = await seller.post("/v1/replays", {"from": "2100-01-01"})
    cancellation = await admin.post(CANCELLATIONS, whose | {"event_ids": ["evt_1"], "reason": "Wrong"})
    erasure = await admin.post("/v1/admin/erasures", whose | {"order_codes": ["or_1"]})
    pause = await admin.post(PAUSES, {"account": seller.account, "reason": "Upkeep"})
    visitor, own = await Visitor.by_token(admin), f"/sellers/{seller.account}"

    page = await audit_page(visitor, account=seller.account)

    assert links(page)[-7:] == [
        ("Added an endpoint", f"{own}/test"),
        ("Sent a ping", f"{own}/test/attempts/{ping['delivery_id']}"),
        ("Started a replay", f"/replays/{ours['id']}"),
        ("Started a replay", f"{own}/test"),
        ("Cancelled events", f"/cancellations/{cancellation['id']}"),
        ("Erased a buyer\N{RIGHT SINGLE QUOTATION MARK}s data", f"/erasures/{erasure['id']}"),
        ("Paused deliveries", "#pauses"),
    ]
    for _, address in links(page):
        assert (await visitor.request("GET", f"/console{address}")).status == 200, address
    assert f'name="replay_id" value="{hers["id"]}"' in page
    opened = await visitor.submit(f"{own}/test/dashboard", replay_id=hers["id"])
    assert opened.headers["Location"].endswith(urlencode({"next": f"/dashboard/recover/{hers['id']}"}))

    await admin.delete(f"{PAUSES}/{pause['id']}")
    await admin.delete(f"{ACCOUNTS}/{seller.account}")
    assert links(await audit_page(visitor, account=seller.account))[-2:] == [
        ("Ended a pause", f"{own}/live"),
        ("Closed an account", f"{own}/live"),
    ]


async def test_a_token_s_entry_is_a_link_only_for_who_may_see_the_tokens(stack, support):
    admin = await stack.operator("admin")
    await admin.post(TOKENS, {"name": "Bia", "role": "monitor"})
    for visitor, address in [(await Visitor.by_token(admin), "/tokens"), (support, "")]:
        assert links(await audit_page(visitor, actor=admin.name)) == [("Issued a token", address)]


async def test_a_seller_is_found_by_id_or_name_and_others_that_match_are_offered(stack, support):
    name = unique("Confecções São João")
    branch, shop = await stack.seller(name=f"{name} Sul"), await stack.seller(name=name)

    def accounts(page):
        return {address.split("/")[2] for _, address in links(page)}

    for typed in (name, f"\N{ZERO WIDTH SPACE} {name.upper().replace('Ã', 'A')} "):
        page = await audit_page(support, account=typed)
        assert accounts(page) == {shop.account}
        assert f'href="/console/audit?account={branch.account}"' in page
    for typed in (f"{name[5:]} sul", branch.account):
        assert accounts(await audit_page(support, account=typed)) == {branch.account}


async def test_all_wrong_filters_are_named_at_once_and_kept(support):
    page = await audit_page(support, 400, account="Nobody Ltda", actor="Ana", to="yesterday")
    assert re.findall(r'id="(\w+)-mistake"', page) == ["account", "to"]
    assert "No seller has that ID or name" in page
    assert all(f'value="{typed}"' in page for typed in ("Nobody Ltda", "Ana"))


async def test_a_reserved_name_is_refused_by_the_api_and_the_page(stack):
    error = await refused(stack.admin, "POST", TOKENS, {"name": " Admin", "role": "support"})
    assert (error["status"], error["field"], error["reason"]) == (400, "name", "reserved_name")

    answer = await (await Visitor.by_token(stack.admin)).submit("/tokens", name="cli", role="owner")
    assert (answer.status, re.findall(rb'id="(\w+)-mistake"', answer.body)) == (400, [b"name", b"role"])
    assert (b"The audit uses that name" in answer.body, b'value="cli"' in answer.body) == (True, True)


async def test_a_stored_token_with_a_reserved_name_works_and_is_told_apart(stack, seller, support):
    text = new_operator_token("admin")
    stored = OperatorToken(new_id("tok"), "admin", "admin", hash_key(text), text[-4:], now())
    await stack.produce(encode(stored), topic="tokens", key=stored.id.encode())
    old = Caller(stack, text)
    await old.patch(f"{ACCOUNTS}/{seller.account}", {"name": "Renamed"})
    by_link = await Visitor.by_link(seller, actor="admin")
    await by_link.submit("/postbacks/reveal")

    page = await audit_page(support, account=seller.account, actor="admin")

    who = re.findall(r">admin</a>\s*<small>([^<]+)", page)
    assert [each.strip() for each in who[:3]] == ["Portal link", "REENVIO_ADMIN_TOKEN", "Token"]
    assert stored.id in page
    console = await Visitor.by_token(old)
    assert (await console.submit(f"/sellers/{seller.account}/test/dashboard")).status == 303
    assert b"This name is reserved" in (await console.request("GET", "/console/tokens")).body
    await old.delete(f"{TOKENS}/{stored.id}")
