"""An account's `notify_emails` and `language`, through the API, the client and the import file."""

import json

import pytest

from reenvio.client import Client, Notifications, ReenvioError
from tests.support.api import Caller, as_admin, unique
from tests.support.refusals import refused
from tests.support.waiting import eventually

PATH = "/v1/me/notifications"
NONE = {"notify_emails": [], "language": "en"}
HERS = {"notify_emails": ["ana@example.com", "ti@loja.test"], "language": "pt-BR"}


@pytest.fixture
def live(seller):
    return seller.in_mode("live")


async def test_the_seller_and_the_operator_change_the_same_fields_and_keep_the_others(stack):
    seller = await stack.seller("live", **HERS)
    account = f"/v1/admin/accounts/{seller.account}"
    assert await seller.get(PATH) == HERS
    assert await (await stack.seller("live")).get(PATH) == NONE

    assert await seller.patch(PATH, {"language": "en"}) == HERS | {"language": "en"}
    renamed = await stack.admin.patch(account, {"name": "Outra", "notify_emails": [" Bia@Example.COM "]})
    assert (renamed["notify_emails"], renamed["language"]) == (["Bia@example.com"], "en")
    assert await seller.patch(PATH, {"notify_emails": None}) == NONE
    assert (await stack.admin.get(account))["name"] == "Outra"

    entries = await eventually(
        lambda: stack.admin.every("/v1/admin/audit", account=seller.account), lambda found: len(found) == 6
    )
    updates = [each["detail"] for each in reversed(entries) if each["action"] == "account.update"]
    assert updates == ["language", "name, notify_emails", "notify_emails"]


@pytest.mark.parametrize(
    "body",
    [
        {"notify_emails": ["ana@example.com", "ana"]},
        {"notify_emails": [f"{number}@example.com" for number in range(6)]},
        {"notify_emails": "ana@example.com"},
        {"language": "es"},
    ],
)
async def test_a_wrong_value_is_a_400_that_changes_nothing(stack, live, body):
    for error in (
        await refused(live, "PATCH", PATH, body),
        await refused(stack.admin, "POST", "/v1/admin/accounts", {"name": "Loja", **body}),
        await refused(stack.admin, "PATCH", f"/v1/admin/accounts/{live.account}", body),
    ):
        assert (error["status"], error["field"]) == (400, *body)
    assert await live.get(PATH) == NONE


async def test_a_test_key_neither_reads_nor_changes_them_and_support_only_reads(stack, seller, live):
    await as_admin(live).patch(PATH, HERS)
    for method, path in [("GET", PATH), ("PATCH", PATH), ("POST", f"{PATH}/test")]:
        error = await refused(seller, method, path)
        assert (error["status"], error["reason"]) == (403, "needs_live_mode")
    support = Caller(stack, (await stack.operator("support")).token, {"account": seller.account})
    await support.patch(PATH, NONE, expect=403)
    await support.post(f"{PATH}/test", expect=403)
    assert await support.get(PATH) == HERS


async def test_the_client_has_them_and_a_test_mail_is_refused_with_no_mail_server(stack, live, enter):
    client, operator = await enter(Client(stack.url, live.token)), await enter(Client(stack.url, stack.admin.token))
    assert await client.update_notifications(**HERS) == await client.notifications() == Notifications(**HERS)
    account = await operator.update_account(live.account, language="en")
    assert (list(account.notify_emails), account.language) == (HERS["notify_emails"], "en")
    with pytest.raises(ReenvioError, match="not set up mail"):
        await client.send_test_mail()


async def test_an_import_sets_them_and_leaves_the_seller_s_own_if_it_has_none(stack):
    given = {"id": unique("loja"), "name": "Loja"}
    await stack.cli("import", "-", stdin=json.dumps(given | HERS).encode())
    await stack.cli("import", "-", "--update", stdin=json.dumps(given | {"name": "Outra"}).encode())
    account = await eventually(
        lambda: stack.admin.get(f"/v1/admin/accounts/{given['id']}"), lambda found: found["name"] == "Outra"
    )
    assert account.items() >= HERS.items()
