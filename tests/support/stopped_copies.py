"""Makes each kind of control for a marketplace's account, and looks for what is left of a buyer's data."""

import json

from tests.support.paths import ACCOUNTS, ATTEMPTS, CANCELLATIONS, DELIVERIES, ERASURES, EVENTS
from tests.support.receiver import reply
from tests.support.tables import connected, contents
from tests.support.waiting import eventually

BUYER = "Beatriz"
CONTROLS = {
    "cancel an id": (CANCELLATIONS, {"event_ids": ["evt_1"]}),
    "cancel a window": (CANCELLATIONS, {"from": "2020-01-01"}),
    "cancel a type": (CANCELLATIONS, {"from": "2020-01-01", "event_type": "charge."}),
    "erase a charge": (ERASURES, {"charge_codes": ["ch_1"]}),
    "erase an order": (ERASURES, {"order_codes": ["or_1"]}),
    "erase an id": (ERASURES, {"event_ids": ["evt_1"]}),
    "close": (ERASURES, None),
}


async def sell(seller, name=BUYER, **fields):
    same = {"id": "evt_1", "order_code": "or_1", "data": {"object": {"id": "ch_1", "name": name}}}
    return await seller.publish(**same | fields)


def echo(receiver, status):
    """Return an answer that repeats the buyer's name in its body and in a redirect's target."""

    async def answer(request):
        name = json.loads(await request.read())["data"]["object"]["name"]
        return await reply(status, text=name, headers={"Location": f"{receiver.url}/{name}"})(request)

    return answer


async def until_done(stack, erasure):
    return await eventually(lambda: stack.admin.get(f"{ERASURES}/{erasure['id']}"), lambda now: now["status"] == "done")


async def apply(stack, control, seller, *, counts=None):
    """Make one of CONTROLS, and return the `error` of what it stops. `counts` is what its dry run must say."""
    path, fields = CONTROLS[control]
    if fields is None:
        await until_done(stack, await stack.admin.delete(f"{ACCOUNTS}/{seller.account}"))
        return "erased"
    body = {"account": seller.account, "mode": "test"} | fields | ({"reason": "why"} if path == CANCELLATIONS else {})
    if counts:
        counted = await stack.admin.post(path, body | {"dry_run": True})
        assert (counted["events"], counted.get("unmatched", [])) == (counts, [])
    made = await stack.admin.post(path, body)
    if path == ERASURES:
        await until_done(stack, made)
    return "erased" if path == ERASURES else "cancelled"


async def all_answers(seller):
    """Return, as text, every list of the seller's history and the detail of each attempt."""
    events, attempts = await seller.every(EVENTS, include_cancelled="true"), await seller.every(ATTEMPTS)
    details = [await seller.get(f"{ATTEMPTS}/{each['id']}") for each in attempts]
    details += [await seller.get(f"{EVENTS}/{each['id']}") for each in events]
    return json.dumps([events, attempts, details, await seller.get(DELIVERIES)])


async def in_postgres(stack):
    async with connected(stack.database_url) as connection:
        return str(await contents(connection))


def senders(receiver):
    return sorted(each.headers["X-Account"] for each in receiver.requests)
