"""Every filter and every way of paging, on the lists of attempts, deliveries and events."""

from types import SimpleNamespace

import pytest

from reenvio.history.sql.lookups import ITS_SCOPE
from tests.support.api import walk
from tests.support.attempts import finished
from tests.support.events import produce_in_order
from tests.support.paths import ATTEMPTS, DELIVERIES, ENDPOINTS, EVENTS
from tests.support.receiver import Receiver

MOMENT = "2026-03-01T15:00:00.000Z"


@pytest.fixture(scope="module")
async def shop(stack):
    """Five deliveries and a ping. Their attempts are named by event, target and number.

    paid-good-1 succeeded; paid-bad-1 failed and paid-bad-2 is dead; refund-good-1 succeeded;
    refund-postback-1 failed and refund-postback-2 succeeded; payout-good-1 succeeded.
    """
    seller = await stack.seller()
    async with Receiver() as good, Receiver(500) as bad, Receiver(503, 201) as flaky:
        urls = {"good": good.url.replace("//", "//u:pw@") + "/a?b=%2F", "bad": bad.url, "postback": flaky.url}
        ids = {
            "good": (await seller.add_endpoint(urls["good"]))["id"],
            "bad": (await seller.add_endpoint(bad.url, events=["charge.paid"], max_attempts=2))["id"],
            "postback": None,
        }
        charge = {"charge_code": "ch_1", "order_code": "pedido nº 1"}
        await seller.publish(id="paid", created_at=MOMENT, **charge)
        await seller.attempts()
        await seller.publish(
            id="refund",
            type="charge.refunded",
            created_at="2026-03-02T01:00:00Z",
            postback_url=flaky.url,
            **charge | {"order_code": "or_2"},
        )
        await seller.attempts(event_id="refund")
        await seller.publish(id="payout", type="charges_payout.sent", created_at="2026-02-28T23:59:59.999Z")
        await seller.attempts(7)
        await finished(seller, await seller.post(f"{ENDPOINTS}/{ids['good']}/ping"))
    targets = {endpoint_id: name for name, endpoint_id in ids.items()}
    attempts = {}
    for each in await seller.every(ATTEMPTS):
        name = f"{each['event_id']}-{targets[each['endpoint_id']]}-{each['attempt']}"
        attempts["ping" if each["trigger"] == "ping" else name] = each
    deliveries = {each["code"]: name[:-2] for name, each in attempts.items() if name != "ping"}
    return SimpleNamespace(seller=seller, urls=urls, ids=ids, attempts=attempts, deliveries=deliveries)


async def attempt_names(shop, **filters):
    """Read one to a page, so that each filter is also tried with a cursor."""
    names = {each["id"]: name for name, each in shop.attempts.items()}
    return [names[each["id"]] for page in await walk(shop.seller, ATTEMPTS, limit=1, **filters) for each in page]


async def delivery_names(shop, query="", **filters):
    page = await shop.seller.get(f"{DELIVERIES}?{query}", **filters)
    return sorted(shop.deliveries[each["code"]] for each in page["data"])


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"status": "dead"}, "paid-bad-2"),
        ({"status": "FAILED", "event_type": "", "from": " "}, "paid-bad-1 refund-postback-1"),
        ({"status": "success", "event_id": "refund"}, "refund-good-1 refund-postback-2"),
        ({"event_type": "charge.paid"}, "paid-good-1 paid-bad-1 paid-bad-2"),
        ({"event_type": "ping"}, "ping"),
        ({"event_type": "charge"}, ""),
        ({"event_id": "payout"}, "payout-good-1"),
        ({"event_id": "PAYOUT"}, ""),
        ({"target": "Postback"}, "refund-postback-1 refund-postback-2"),
        ({"target": "endpoint", "event_type": "charge.refunded"}, "refund-good-1"),
        ({"order_code": "pedido nº 1"}, "paid-good-1 paid-bad-1 paid-bad-2"),
        ({"order_code": "' or 1=1 --"}, ""),
        ({"charge_code": "ch_1", "status": "success"}, "paid-good-1 refund-good-1 refund-postback-2"),
        ({"charge_code": "ch_1", "order_code": "or_2", "target": "endpoint"}, "refund-good-1"),
        ({"resolved": "0"}, "paid-bad-1 paid-bad-2"),
        ({"resolved": "True", "status": "failed"}, "refund-postback-1"),
    ],
    ids=str,
)
async def test_attempts_are_filtered_and_newest_first(shop, filters, expected):
    names = await attempt_names(shop, **filters)
    assert set(names) == set(expected.split())
    assert names == [name for name in shop.attempts if name in names]


async def test_attempts_are_found_by_endpoint_and_by_delivery(shop):
    code = shop.attempts["paid-bad-1"]["code"]
    assert await attempt_names(shop, endpoint_id=shop.ids["bad"]) == ["paid-bad-2", "paid-bad-1"]
    assert await attempt_names(shop, code=code) == ["paid-bad-2", "paid-bad-1"]
    assert await attempt_names(shop, code=code, event_id="paid", status="dead") == ["paid-bad-2"]
    assert await attempt_names(shop, code=code, endpoint_id=shop.ids["good"]) == []


async def test_a_printed_time_finds_its_own_attempt_from_either_end(shop):
    times = {name: each["created_at"] for name, each in shop.attempts.items()}
    assert list(times.values()) == sorted(times.values(), reverse=True)
    for moment in times.values():
        assert await attempt_names(shop, to=moment) == [name for name in times if times[name] <= moment]
        assert await attempt_names(shop, **{"from": moment}) == [name for name in times if times[name] >= moment]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("success=&url=&event=", "paid-bad paid-good payout-good refund-good refund-postback"),
        ("success=FALSE", "paid-bad"),
        ("success=1&charge_code=ch_1", "paid-good refund-good refund-postback"),
        ("order_code=or_2", "refund-good refund-postback"),
        ("event=charge.paid", "paid-bad paid-good"),
        ("event=charge", ""),
        ("event=charge.", "paid-bad paid-good refund-good refund-postback"),
        ("event=charge__payout.,%25.", ""),
        ("event=charge.refunded, charges_payout.", "payout-good refund-good refund-postback"),
        ("event=charge.paid&event=charges_payout.sent", "paid-bad paid-good payout-good"),
        ("event[]=charge.paid&event[]=charges_payout.&success=true", "paid-good payout-good"),
        ("event[0]=charge.paid&event[1]=charges_payout.&success=0", "paid-bad"),
        ("event=a,b,c,d,e,f,g,h,i,charge.paid", "paid-bad paid-good"),
        ("event=ping", ""),
        ("updated_since=2000-01-01&updated_until=9999-12-31&success=false", "paid-bad"),
        ("updated_until=2000-01-01", ""),
    ],
)
async def test_deliveries_are_filtered(shop, query, expected):
    assert await delivery_names(shop, query) == expected.split()


async def test_deliveries_are_found_by_their_exact_url(shop):
    for url in (shop.urls["good"], shop.urls["good"].replace("pw", "***")):
        assert await delivery_names(shop, url=url) == ["paid-good", "payout-good", "refund-good"]
    assert await delivery_names(shop, url=shop.urls["postback"]) == ["refund-postback"]
    assert await delivery_names(shop, url=shop.urls["postback"] + "/other") == []


async def test_a_delivery_is_updated_by_its_latest_attempt(shop):
    first, latest = shop.attempts["refund-postback-1"], shop.attempts["refund-postback-2"]
    window = {"updated_since": latest["created_at"], "updated_until": latest["created_at"]}
    [item] = (await shop.seller.get(DELIVERIES, url=shop.urls["postback"], **window))["data"]
    assert item.pop("created_at") <= first["created_at"]
    assert item == {
        "code": first["code"],
        "event": "charge.refunded",
        "event_id": "refund",
        "url": shop.urls["postback"],
        "order_code": "or_2",
        "charge_code": "ch_1",
        "status_code": 201,
        "sucess": True,
        "success": True,
        "attempts": 2,
        "updated_at": latest["created_at"],
    }
    assert "refund-postback" not in await delivery_names(shop, updated_until=first["created_at"])
    assert await delivery_names(shop, updated_since="9999-01-01") == []


async def test_deliveries_are_paged_oldest_first_by_number_or_by_code(shop):
    whole = await shop.seller.get(DELIVERIES)
    items = whole.pop("data")
    assert whole == {"page": 1, "per_page": 10, "has_more": False}
    assert [each["event_id"] for each in items] == ["paid", "paid", "refund", "refund", "payout"]
    for number, (start, has_more) in enumerate([(0, True), (2, True), (4, False), (6, False)], 1):
        page = await shop.seller.get(DELIVERIES, page=number, per_page=2)
        assert page == {"data": items[start : start + 2], "page": number, "per_page": 2, "has_more": has_more}
    for index, item in enumerate(items, 1):
        assert (await shop.seller.get(DELIVERIES, after=item["code"]))["data"] == items[index:]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "refund paid payout"),
        ("type=charge.paid", "paid"),
        ("type=ping", ""),
        ("charge_code=ch_1", "refund paid"),
        ("order_code=or_2&charge_code=ch_1", "refund"),
        ("order_code=or_2&type=charge.paid", ""),
        ("from=2026-03-01", "refund paid"),
        ("to=2026-02-28", "payout"),
        ("from=2026-03-01&to=2026-03-01", "paid"),
        ("from=2026-03-01T15:00:00.001Z", "refund"),
        ("to=2026-03-01T14:59:59.999Z", "payout"),
        *(
            (f"from={moment}&to={moment}", "paid")
            for moment in (
                MOMENT,
                "2026-03-01t15:00:00z",
                "2026-03-01 15:00:00",
                "2026-03-01T12:00:00-03:00",
                "2026-03-01T17:00:00%2B02:00",
                "2026-03-01T17:00:00+02:00",
                "2026-03-01+17:00:00.000000+02:00",
            )
        ),
    ],
)
async def test_events_are_filtered_and_newest_first(shop, query, expected):
    pages = await walk(shop.seller, f"{EVENTS}?{query}", limit=1)
    published = [each for page in pages for each in page if each["type"] != "webhook.delivery_dead"]
    assert [each["id"] for each in published] == expected.split()


async def test_a_time_without_an_offset_is_in_the_installation_s_zone(shop, via_other_api):
    in_sao_paulo = via_other_api(shop.seller)
    for moment, expected in (("2026-03-01", ["refund", "paid"]), ("2026-03-01 12:00:00", ["paid"])):
        assert [each["id"] for each in await in_sao_paulo.every(EVENTS, **{"from": moment, "to": moment})] == expected


async def test_page_sizes_have_defaults_and_are_cut_to_their_maximum(seller, receiver):
    for _ in range(2):
        await seller.add_endpoint(receiver.url)
    await produce_in_order(seller, *(seller.event() for _ in range(101)))
    await seller.attempts(202)
    for path, parameter, default, maximum in (
        (EVENTS, "limit", 25, 100),
        (ATTEMPTS, "limit", 25, 100),
        (DELIVERIES, "per_page", 10, 200),
    ):
        assert len((await seller.get(path))["data"]) == default
        page = await seller.get(path, **{parameter: "9" * 30})
        assert (len(page["data"]), page["has_more"]) == (maximum, True)


@pytest.mark.parametrize(
    ("path", "table", "id_"), [(EVENTS, "event_rows", "id"), (ATTEMPTS, "attempt_rows", "unpacked('att_', packed_id)")]
)
async def test_paging_skips_and_repeats_nothing_as_rows_come_and_go(stack, seller, receiver, path, table, id_):
    await seller.add_endpoint(receiver.url)
    await produce_in_order(seller, *(seller.event(type=f"charge.kind{number % 3}") for number in range(7)))
    await seller.attempts(7)
    scope = f"test:{seller.account}"
    await stack.sql(f"update {table} set created_at = 1 where {ITS_SCOPE} = $1", scope)  # all in one millisecond
    there = [each["id"] for each in await seller.every(path)]

    seen, page = [], {"has_more": True, "next_cursor": ""}
    while page["has_more"]:
        page = await seller.get(path, limit=1, cursor=page["next_cursor"])
        seen.append(page["data"][0]["id"])
        await stack.sql(f"delete from {table} where {id_} = $1 and {ITS_SCOPE} = $2", seen[-1], scope)  # it expires
        if len(seen) == 2:
            await seller.attempts(event_id=(await seller.publish())["id"])
    assert (seen, len(seen)) == (there, 7)
