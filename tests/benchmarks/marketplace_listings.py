"""A parent's listings through the API, of all her children and of single accounts."""

from reenvio.runtime.clock import now
from reenvio.runtime.tasks import run_all
from tests.benchmarks import history, listings, shared
from tests.benchmarks.listings import ATTEMPTS, DELIVERIES, FEED
from tests.benchmarks.marketplace import CHILDREN
from tests.support.importing_sellers import import_sellers, numbered

LONG = 1_200_000  # attempts
ENDPOINTS = 3
PAGES = {"the dashboard's attempts": "/dashboard/attempts", "the dashboard's events": "/dashboard/events"}
_ACCOUNTS = "/v1/admin/accounts"
_OF_A_SMALL_CHILD = f"""
select * from delivery_view where child <> '{history.LARGE_CHILD}' and created_at >= $1 order by created_at limit 1
"""


def _queries(middle, children):
    """By name: a path and its parameters. `middle` is a small child's delivery from the middle of the history."""
    usual = listings.usual_queries(middle)
    del usual["a charge"]  # a copy is no charge of the parent
    for label, path in (("attempts", ATTEMPTS), ("deliveries", DELIVERIES), ("feed", FEED)):
        usual[f"{label}, an order that many children have"] = path, {"order_code": history.SHARED_ORDER}
    usual["attempts, a rare type and status"] = ATTEMPTS, {"event_type": "charge.rare", "status": "dead"}
    usual |= {name: (path, {}) for name, path in PAGES.items()}
    accounts = {
        "a small child": middle["child"],
        "a child with half of all": history.LARGE_CHILD,
        "a child with none": f"loja_{children}",
        "her own": "big",
    }
    of_accounts = {
        f"{name}, {whose}": (path, given | {"account": account})
        for name, (path, given) in usual.items()
        if path in (ATTEMPTS, DELIVERIES, FEED, *PAGES.values()) and ("deep" not in name or "unfiltered" in name)
        for whose, account in accounts.items()
    }
    return usual | of_accounts | {"her children": (_ACCOUNTS, {"parent": "big"})}


async def _measure(rig, attempts, **shape):
    children = rig.sized(CHILDREN)
    async with rig.stack() as stack:
        await shared.import_big(rig, stack, shape["endpoints"], include_children=True)
        await run_all(
            history.fill_for_parent(stack.database_url, attempts, end=now(), sellers=children, **shape),
            import_sellers(stack, numbered("loja", children + 1, parent="big")),
        )
        [middle] = await stack.sql(_OF_A_SMALL_CHILD, now() - history.SPAN // 2)
        await stack.serve("api")
        caller, queries = await listings.caller_for_big(stack), _queries(middle, children)
        await _check_accounts(caller, queries)
        cursor = (await caller.get(_ACCOUNTS, parent="big"))["next_cursor"]
        queries["her children, the next page"] = _ACCOUNTS, {"parent": "big", "cursor": cursor}
        what = f"of a parent with {children:,} children, {shape['endpoints']} endpoints and {attempts:,} attempts"
        await listings.report_each(rig, what, listings.timers(caller, queries))


async def _check_accounts(caller, queries):
    """Fail if the filled history is such that the listings find nothing, which would be quick."""
    for name, (path, given) in queries.items():
        if path in (ATTEMPTS, FEED) and "unfiltered" in name and "deep" not in name:
            found = {each.get("account", "big") for each in (await caller.get(path, **given))["data"]}
            expected = set() if name.endswith("none") else {given["account"]} if given else None
            assert len(found) > 1 if expected is None else found == expected, (name, found)


async def of_a_parent(rig):
    await _measure(rig, rig.sized(LONG), endpoints=ENDPOINTS)


async def of_a_wide_parent(rig):
    await _measure(rig, rig.sized(listings.SHORT // 2), **listings.WIDE)
