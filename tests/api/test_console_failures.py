"""What the console puts first when something is failing."""

import re

import pytest

from tests.support.api import unique, walk
from tests.support.pages import Visitor
from tests.support.paths import ACCOUNTS, CANCELLATIONS, ENDPOINTS
from tests.support.tables import connected
from tests.support.waiting import eventually

FAILING = "/v1/admin/failing"


@pytest.mark.parametrize("path", [CANCELLATIONS, "/v1/admin/erasures"])
async def test_stopped_events_do_not_crowd_out_a_seller_s_failures(stack, seller, new_receiver, path):
    await seller.add_endpoint((await new_receiver(500)).url, max_attempts=1, events=["charge.paid"])
    real = await seller.publish()
    await seller.attempts()
    stopped = [(await seller.publish())["id"] for _ in range(10)]
    await seller.attempts(11)
    why = {"reason": "Wrong"} if path == CANCELLATIONS else {}
    await stack.admin.post(path, {"account": seller.account, "mode": "test", "event_ids": stopped, **why})

    page = await (await Visitor.by_token(stack.admin)).request("GET", f"/console/sellers/{seller.account}/test")

    assert re.findall(r"evt_\w+", page.body.decode()) == [real["id"]]


@pytest.mark.slow
async def test_a_target_that_is_failing_now_ranks_first(new_stack, new_receiver):
    stack = await new_stack()
    await stack.serve()
    sellers, endpoints = {}, {}
    for state, failures in {"failing": 1, "recovered": 2, "disabled": 3, "deleted": 4, "closed": 5}.items():
        seller = sellers[state] = await stack.seller(name=unique(state))
        receiver = await new_receiver(*[500] * failures, 200)
        endpoint = await seller.add_endpoint(receiver.url, max_attempts=1, events=["charge.paid"])
        endpoints[state] = f"{ENDPOINTS}/{endpoint['id']}"
        for number in range(failures + (state == "recovered")):
            await seller.publish()
            await seller.attempts(number + 1)
    await sellers["disabled"].patch(endpoints["disabled"], {"enabled": False})
    await sellers["deleted"].delete(endpoints["deleted"])
    await stack.admin.delete(f"{ACCOUNTS}/{sellers['closed'].account}")
    ranked = ["failing", "recovered", "closed", "deleted", "disabled"]

    for limit in (1, 2, 25):
        listed = [each for page in await walk(stack.admin, FAILING, limit=limit) for each in page]
        assert [each["account"] for each in listed] == [sellers[state].account for state in ranked]
        assert [each["state"] for each in listed] == ranked
    page = await (await Visitor.by_token(stack.admin)).request("GET", "/console/failing")
    badges = re.findall(r'<td class="state"><span[^>]*>([^<]+)', page.body.decode())
    assert badges == ["Failing", "Working again", "Account closed", "Deleted", "Disabled"]


@pytest.mark.slow
async def test_postgres_is_named_while_it_is_down(new_stack):
    stack = await new_stack()
    await stack.serve()
    console = await Visitor.by_token(stack.admin)

    async def verdict():
        page = (await console.request("GET", "/console")).body.decode()
        return re.search(r'(?s)class="callout (\w+)" id="verdict"(.*?)</section>', page).groups()

    await eventually(verdict, lambda found: found[0] == "good")
    assert "Postgres is answering" in (await stack.cli("status")).stdout
    async with connected(stack.database_url) as connection, connection.transaction():
        await connection.execute("lock table positions")  # so that Postgres hangs
        assert "Postgres is not answering" in (await verdict())[1]
    await eventually(verdict, lambda found: found[0] == "good")
    async with stack.without_postgres():
        look, text = await verdict()
        assert (look, "Postgres is not answering" in text) == ("bad", True)
        assert b">Blocked<" in (await console.request("GET", "/console")).body
        page = await console.request("GET", "/console/failing")
        assert (page.status, b"Postgres is not answering" in page.body) == (503, True)
        assert "database" in (await stack.admin.get(FAILING, expect=503))["error"]["message"]
        status = await stack.cli("status", check=False)
        assert (status.returncode, "Postgres is not answering" in status.stdout) == (3, True)
        assert '"postgres": "unchecked"' in (await stack.cli("status", "--json", database_url=None)).stdout
    await eventually(verdict, lambda found: found[0] == "good")
