"""Exporting attempts as CSV."""

import asyncio
from contextlib import AsyncExitStack, aclosing
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

from reenvio.client import Client, ReenvioError
from reenvio.model.encoding import encode
from reenvio.query.operations.history.exports import PAGE
from reenvio.query.operations.history.sessions import EXPORTS_AT_ONCE
from reenvio.runtime.clock import now
from tests.support.attempts import failed_once
from tests.support.exports import rows_of
from tests.support.facts import accepted, finished
from tests.support.paths import ATTEMPTS, EXPORT
from tests.support.refusals import assert_invalid, refused
from tests.support.tables import connected
from tests.support.waiting import eventually


async def exported(caller, **filters):
    answer = await caller.request("GET", EXPORT, params=filters)
    assert answer.status == 200, answer.body
    return rows_of(answer.body)


async def many_attempts(stack, times, **fields):
    """A new live seller with a postback that began at each of these times."""
    seller = await stack.seller("live")
    events = [accepted(f"evt_{number}", now(), account=seller.account) for number in range(len(times))]
    attempts = [replace(finished(event, None, at), **fields) for event, at in zip(events, times, strict=True)]
    await stack.produce(*map(encode, events + attempts), topic="history", key=seller.account.encode())
    await eventually(lambda: seller.every(ATTEMPTS, event_id=events[-1].id))
    return seller


async def test_a_row_has_what_the_list_has_and_a_brazilian_spreadsheet_reads_it(seller, receiver, via_other_api):
    await failed_once(seller, receiver)
    await seller.publish(order_code="pedido; ação nº 1", charge_code="=1+1")
    older, newer = await seller.attempts(2)
    assert (newer["order_code"], newer["charge_code"], older["order_code"]) == ("pedido; ação nº 1", "=1+1", None)
    assert (await seller.get(f"{ATTEMPTS}/{newer['id']}")).items() >= newer.items()

    answer = await via_other_api(seller).request("GET", EXPORT)
    assert answer.body.startswith(b'\xef\xbb\xbf"id";"created_at";')
    assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert answer.headers["Content-Disposition"] == 'attachment; filename="attempts.csv"'
    rows = rows_of(answer.body)
    local_hour = int(rows[0]["local_time"][11:13])
    assert (local_hour + 3) % 24 == int(newer["created_at"][11:13])
    for row, attempt in zip(rows, [newer | {"charge_code": "'=1+1"}, older], strict=True):
        assert list(row)[-3:] == ["code", "local_time", "account"]
        del row["local_time"]
        assert row == {name: "" if value is None else str(value) for name, value in attempt.items()} | {"account": ""}


async def test_it_takes_the_list_s_filters(seller, new_receiver):
    endpoint, dead = await failed_once(seller, receiver := await new_receiver())
    receiver.answer(200)
    await seller.publish(type="payout.paid", order_code="or_1", postback_url=receiver.url)
    await seller.attempts(3)
    for filters, count in [
        ({"status": "DEAD", "from": "2020-01-01"}, 1),
        ({"event_type": "payout.*", "endpoint_id": endpoint["id"]}, 1),
        ({"order_code": "or_1"}, 2),
        ({"resolved": "false", "code": dead["code"]}, 1),
        ({"to": "2020-01-01"}, 0),
    ]:
        listed = [each["id"] for each in await seller.every(ATTEMPTS, **filters)]
        assert ([row["id"] for row in await exported(seller, **filters)], len(listed)) == (listed, count)
    assert_invalid(await refused(seller, "GET", EXPORT, status="lost"), "`status`")
    assert_invalid(await refused(seller, "GET", EXPORT, **{"from": "friday"}), "`from`")


async def test_every_row_comes_once_across_pages_bursts_and_gaps(stack, enter):
    start = now() - 10**9
    steady, burst = [start + number * 7 for number in range(PAGE + 200)], [start + 10**6] * (PAGE + 1)
    times = [start - 10**8, *steady, *burst, *(start + 10**8 + number for number in range(PAGE // 2))]
    seller = await many_attempts(stack, times)
    listed = [each["id"] for each in await seller.every(ATTEMPTS)]

    client = await enter(Client(stack.url, seller.token))
    whole = b"".join([piece async for piece in client.export_attempts()])
    assert ([row["id"] for row in rows_of(whole)], len(listed)) == (listed, len(times))
    assert [row["id"] for row in await exported(seller, limit=PAGE + 1)] == listed[: PAGE + 1]
    assert len(await exported(seller, **{"from": rows_of(whole)[-101]["created_at"]})) == len(times) - 100


async def test_exports_wait_in_their_seller_s_share_and_only_a_few_run_at_once(stack, seller):
    async def waiting_queries():
        sql = "select from pg_stat_activity where datname = current_database() and query like '%from streams%'"
        return len(await stack.sql(f"{sql} and wait_event_type = 'Lock'"))

    async with connected(stack.database_url) as blocker, blocker.transaction():
        await blocker.execute("lock attempt_view")
        asked = [asyncio.create_task(seller.request("GET", EXPORT)) for _ in range(EXPORTS_AT_ONCE + 1)]
        assert (await next(asyncio.as_completed(asked))).json["error"]["reason"] == "too_many_exports"
        assert await eventually(waiting_queries, lambda count: count >= 2) == 2
    assert sorted(answer.status for answer in await asyncio.gather(*asked)) == [200] * EXPORTS_AT_ONCE + [429]
    assert await exported(seller) == []


async def test_a_reader_that_stalls_holds_no_connection_and_a_file_that_is_cut_short_is_an_error(stack, enter):
    # Before the last page come 40 MB, which is more than Linux lets a connection's two buffers grow to.
    seller = await many_attempts(stack, [now() - number for number in range(4 * PAGE + 1)], sentence="x" * 20_000)
    client = await enter(Client(stack.url, seller.token))
    async with AsyncExitStack() as opened:
        downloads = [
            await opened.enter_async_context(aclosing(client.export_attempts())) for _ in range(EXPORTS_AT_ONCE - 1)
        ]
        for each in downloads:
            await anext(each)
        address = urlsplit(stack.url)
        old_proxy, writer = await asyncio.open_connection(address.hostname, address.port)
        opened.callback(writer.close)
        writer.write(f"GET {EXPORT} HTTP/1.0\r\nAuthorization: Bearer {seller.token}\r\n\r\n".encode())
        assert await old_proxy.readline() == b"HTTP/1.0 200 OK\r\n"
        assert (await seller.get(ATTEMPTS, limit=1))["has_more"]
        async with stack.without_postgres():
            with pytest.raises(ReenvioError):
                [piece async for piece in downloads[0]]
            with pytest.raises(ConnectionResetError):
                await old_proxy.read()
    # Those that were given up have freed their places.
    await eventually(
        lambda: asyncio.gather(*(exported(seller, limit=1) for _ in range(EXPORTS_AT_ONCE))), lambda done: all(done)
    )
