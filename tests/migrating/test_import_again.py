"""Importing the same file again does not undo what an operator has ended."""

from tests.migrating.importing import a_seller, as_caller, imported
from tests.support.waiting import eventually


async def test_a_revoked_key_does_not_come_back(stack):
    given = a_seller()
    await imported(stack, [given])
    keys = f"/v1/admin/accounts/{given['id']}/keys"
    [key] = await stack.admin.every(keys)
    await stack.admin.delete(f"{keys}/{key['id']}")

    again = await imported(stack, [given | {"name": "Renamed"}], "--update")

    await eventually(lambda: stack.admin.get(f"/v1/admin/accounts/{given['id']}"), lambda it: it["name"] == "Renamed")
    await as_caller(stack, given).get("/v1/me/webhook-endpoints", expect=401)
    assert f"{given['id']}: the live key that ends in {key['hint']} was revoked, and stays so" in again.stderr


async def test_a_closed_account_is_named(stack):
    given = a_seller()
    await imported(stack, [given])
    await stack.admin.delete(f"/v1/admin/accounts/{given['id']}")

    again = await imported(stack, [given], "--update")

    assert f"{given['id']}: the account was closed, and stays so" in again.stderr
