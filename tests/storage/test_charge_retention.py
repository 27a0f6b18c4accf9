"""A charge is known for REENVIO_CHARGE_RETENTION after its last event."""

import json

import pytest

from reenvio.history.writing.purge import BATCH
from reenvio.model.times import DAY
from reenvio.model.urls import Url
from tests.storage.history_tables import purge
from tests.support.facts import SCOPE, accepted, store
from tests.support.waiting import eventually

KEPT = 30 * DAY
FIRST = 1000 * DAY
POSTBACK = Url("https://example.com/pix")


async def known(database, day, charges_kept_for=None, code="ch_1"):
    """Return the charge's status, order and postback URL after the purge of that many days later."""
    while await purge(database, FIRST + day * DAY, KEPT, charges_kept_for):
        pass
    async with database.session() as session:
        charge = await session.charges.get(SCOPE, code)
    return charge and (json.loads(bytes(charge.state))["status"], charge.order_code, charge.postback)


@pytest.mark.parametrize(("setting", "days"), [(None, 400), (45 * DAY, 45), (800 * DAY, 800)])
async def test_a_charge_stays_that_long_after_its_last_event(database, setting, days):
    pending = accepted("evt_1", FIRST - 2, charge="ch_1", status="pending", order="or_1", postback=POSTBACK)
    await store(database, [pending, accepted("evt_2", FIRST, charge="ch_1", status="paid")])
    await known(database, 34, setting)
    await store(database, [accepted("evt_late", FIRST - 1, charge="ch_1", status="processing")])

    assert await known(database, days, setting) == ("paid", "or_1", POSTBACK)
    assert await database.fetch("select from event_view") == []
    assert await known(database, days + 1, setting) is None


async def test_a_later_event_keeps_what_only_the_earlier_ones_said(database):
    others = [accepted(f"evt_{n}", FIRST + 1, charge=f"ch_other_{n}") for n in range(BATCH)]
    await store(database, [accepted("evt_first", FIRST, charge="ch_1", order="or_1", postback=POSTBACK), *others])
    await known(database, 34, 40 * DAY)
    refund = accepted("evt_refund", FIRST + 35 * DAY, charge="ch_1", status="refunded")
    await store(database, [refund, accepted("evt_hers", FIRST + 35 * DAY, charge="ch_other_0", account="other")])

    assert await known(database, 41, 40 * DAY) == ("refunded", "or_1", POSTBACK)
    assert await database.fetch("select code from old_charges") == [("ch_1",)]
    assert await known(database, 75, 40 * DAY) == ("refunded", "or_1", POSTBACK)
    assert await known(database, 76, 40 * DAY) is None


@pytest.mark.parametrize(("earlier", "days"), [(800 * DAY, 800), (45 * DAY, 400)])
async def test_a_projector_that_is_not_given_it_shortens_nothing(database, earlier, days):
    await store(database, [accepted("evt_1", FIRST, charge="ch_1")])
    await known(database, 34, earlier)

    assert await known(database, days) == ("paid", None, None)
    assert await known(database, days + 1) is None


async def test_it_may_be_shorter_than_the_events_retention(new_stack):
    stack = await new_stack()
    api = await stack.serve()
    seller = await stack.seller()
    event = await seller.publish()
    path = f"/v1/charges/{event['data']['object']['id']}"
    await eventually(lambda: seller.every("/v1/events"))
    assert await seller.get(path) == event["data"]["object"]

    await api.stop()
    await stack.serve(charge_retention="1s")

    await eventually(lambda: seller.request("GET", path), lambda answer: answer.status == 404)
    assert [each["id"] for each in await seller.every("/v1/events")] == [event["id"]]
