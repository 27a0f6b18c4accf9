"""A window that takes in past times, and an account whose events are not being sent."""

import pytest

from reenvio.client import Client, ReenvioError
from reenvio.model.times import HOUR, SECOND, format_time
from reenvio.runtime.clock import now
from tests.migrating.importing import a_seller, imported
from tests.support.directory import copies
from tests.support.pages import Visitor
from tests.support.paths import ACCOUNTS
from tests.support.refusals import one_line

JANUARY, MARCH, APRIL, MAY = 1_767_225_600_000, 1_772_323_200_000, 1_775_001_600_000, 1_777_593_600_000  # of 2026
LATER = 4_102_444_800_000  # the year 2100


def window(**ends):
    return {f"deliver_{name}": moment and format_time(moment) for name, moment in ends.items()}


def starting(moment):
    return window(**{"from": moment})


async def missed_of(stack, account_id):
    async with copies(stack, 1) as [directory]:
        return [(each.since, each.until) for each in directory.accounts.by_id[account_id].missed]


@pytest.mark.parametrize(
    ("before", "change", "field", "missed"),
    [
        (starting(LATER), starting(MARCH), "deliver_from", [(MARCH, LATER - 1)]),
        ({}, starting(JANUARY - HOUR), "deliver_from", [(JANUARY - HOUR, JANUARY - 1)]),  # the installation's start
        (starting(MARCH), starting(None), "deliver_from", [(JANUARY, MARCH - 1)]),
        (window(until=APRIL), window(until=None), "deliver_until", [(APRIL + 1, None)]),
        (window(until=APRIL), window(until=MAY), "deliver_until", [(APRIL + 1, MAY)]),
        (window(until=APRIL), starting(MAY) | window(until=None), "deliver_from", [(MAY, None)]),
    ],
)
async def test_taking_in_a_past_time_needs_send_missed(stack, before, change, field, missed):
    account = (await stack.seller(**before)).account
    path = f"{ACCOUNTS}/{account}"
    unchanged = await stack.admin.get(path)
    error = (await stack.admin.patch(path, change | {"name": "Renamed"}, expect=409))["error"]
    assert (error["reason"], error["field"]) == ("in_the_past", field)
    assert await stack.admin.get(path) == unchanged
    for _ in range(2):  # as after an answer that was lost
        assert change.items() <= (await stack.admin.patch(path, change | {"send_missed": True})).items()
    assert await missed_of(stack, account) == missed


async def test_nothing_is_sent_if_it_is_declined_or_the_time_is_well_ahead(stack):
    account = (await stack.seller(**starting(LATER))).account
    async with Client(stack.url, stack.admin.token) as operator:
        assert (await operator.update_account(account, **starting(now() + HOUR), send_missed=True)).warnings
        with pytest.raises(ReenvioError, match="send_missed"):
            await operator.update_account(account, **starting(MARCH))
        assert (await operator.update_account(account, **starting(MARCH), send_missed=False)).warnings == ()
        await operator.update_account(account, **starting(APRIL))
    assert await missed_of(stack, account) == []


async def test_a_time_that_may_pass_while_it_is_written_loses_nothing(stack):
    account, soon = (await stack.seller(**starting(LATER))).account, now() + 50 * SECOND
    await stack.admin.patch(f"{ACCOUNTS}/{account}", starting(soon))
    assert await missed_of(stack, account) == [(soon, LATER - 1)]


async def test_an_end_in_the_past_warns_that_later_events_were_sent(stack, seller):
    ended, sent = (await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", window(until=APRIL)))["warnings"]
    assert "not sent after 2026-04-01" in ended
    assert "all the same" in sent


async def test_a_late_import_changes_nobody_until_it_is_told_what_to_do(stack):
    first, late, declined = (a_seller(**starting(LATER)) for _ in range(3))
    assert (await imported(stack, [first, late, declined])).stderr == (
        f"Warning for {first['id']} and 2 more: The account's events are not sent until 2100-01-01T00:00:00.000Z, "
        "which is its `deliver_from`.\n"
    )
    file = [first | {"name": "Renamed"}, late | starting(MARCH), declined | starting(MARCH) | {"send_missed": False}]
    for flags in (["--update"], ["--update", "--dry-run"]):
        assert "--send-missed or --skip-missed" in one_line(await imported(stack, file, *flags, check=False))
    assert "not both" in one_line(
        await imported(stack, file, "--update", "--send-missed", "--skip-missed", check=False)
    )
    assert "go with --update" in one_line(await imported(stack, file, "--send-missed", check=False))
    assert (await stack.admin.get(f"{ACCOUNTS}/{first['id']}"))["name"] == "Loja"

    for updated in (3, 0):
        assert f"Updated {updated} " in (await imported(stack, file, "--update", "--send-missed")).stdout
    assert [await missed_of(stack, each["id"]) for each in file] == [[], [(MARCH, LATER - 1)], []]


async def test_a_seller_who_is_made_during_the_move_is_told_and_so_is_the_operator(new_stack):
    stack = await new_stack(deliver_from="2100-01-01")
    await stack.serve("api")
    [warning] = (await stack.admin.post(ACCOUNTS, {"name": "Loja"}))["warnings"]
    assert "not sent until 2100-01-01T00:00:00.000Z, which is REENVIO_DELIVER_FROM" in warning
    assert "warnings" not in await stack.admin.post(ACCOUNTS, {"name": "Loja", **starting(MARCH)})
    assert "REENVIO_DELIVER_FROM" in (await imported(stack, a_seller())).stderr

    seller = await stack.seller("live")
    pages = [
        (await Visitor.by_key(seller), "/dashboard"),
        (await Visitor.by_token(stack.admin), f"/console/sellers/{seller.account}/live"),
    ]
    for visitor, path in pages:
        assert b"not sent from here until Jan 1, 2100" in (await visitor.request("GET", path)).body
    await stack.admin.patch(f"{ACCOUNTS}/{seller.account}", starting(MARCH) | {"send_missed": False})
    for visitor, path in pages:
        page = await visitor.request("GET", path)
        assert (page.status, b'id="window"' in page.body) == (200, False)
