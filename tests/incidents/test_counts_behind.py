"""While the fan-out or the projector is stopped, every count says so, and the operator can still act."""

import asyncio
import re

import pytest

from tests.incidents.counting import BEHIND, confirm
from tests.support.events import in_the_feed
from tests.support.pages import Visitor, text_of
from tests.support.paths import CANCELLATIONS, ERASURES, REPLAYS
from tests.support.replays import EVER
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("running", "stopped"), [("fanout", "projector"), ("projector", "fanout")])
async def test_every_count_says_that_the_history_is_behind_until_it_is_not(new_stack, running, stopped):
    stack = await new_stack()
    await stack.serve("api", running)
    seller, console = await stack.seller("live"), await Visitor.by_token(stack.admin)
    dashboard, whose = await Visitor.by_key(seller), {"account": seller.account}
    assert BEHIND not in text_of(await console.request("GET", "/console/search?q=or_1"))  # it lacks nothing yet
    events = [await seller.publish(order_code=f"or_{number}") for number in range(2)]

    def dry_runs():
        return asyncio.gather(
            seller.post("/v1/replays", EVER | {"dry_run": True}),
            stack.admin.post(REPLAYS, EVER | {"dry_run": True}),
            stack.admin.post(CANCELLATIONS, EVER | {"reason": "why", "dry_run": True}),
            stack.admin.post(ERASURES, whose | {"order_codes": ["or_1"], "dry_run": True}),
        )

    def pages():
        return asyncio.gather(
            console.submit("/cancellations/new", **whose, **EVER, reason="why"),
            console.submit("/erasures/new", **whose, order_codes="or_1"),
            console.submit("/replays/new", **whose, **EVER),
            console.request("GET", f"/console/sellers/{seller.account}/live/close"),
            console.request("GET", "/console/search?q=or_1"),
            dashboard.request("GET", "/dashboard/recover", params=EVER),
            *(dashboard.request("GET", f"/dashboard/{at}") for at in ("attempts?q=or_1", "events?q=or_1", "events")),
        )

    def command(*arguments):
        return stack.cli(*arguments, "--account", seller.account, check=False)

    answers, shown = await asyncio.gather(dry_runs(), pages())
    assert [each.get("history_behind_seconds", 0) > 0 for each in answers] == [True] * 4
    assert [BEHIND in text_of(each) for each in shown] == [True] * 9
    assert not re.search("nothing to erase|Nothing found", " ".join(map(text_of, shown)))
    assert [(await confirm(console, each)).status for each in shown[:2]] == [303, 303]
    said = await asyncio.gather(
        command("cancel", "--reason", "why", "--from", "2020-01-01", "--yes"),
        command("erase", "--order", "or_1", "--yes", "--no-wait"),
        command("erase", "--close-account"),
    )
    assert [(each.stdout.startswith(BEHIND), each.returncode) for each in said] == [(True, 0), (True, 0), (True, 1)]
    replay = await command("replay", "--from", "2020-01-01")
    assert "behind" in replay.stdout + replay.stderr  # past a minute, it is refused

    await stack.serve(stopped)
    *_, cancellation, erasure = await eventually(dry_runs, lambda answers: "behind" not in str(answers))
    assert (cancellation["events"], erasure) == (2, {"events": 1, "unmatched": []})
    await eventually(pages, lambda shown: not any(BEHIND in text_of(each) for each in shown))
    assert (await in_the_feed(seller, events[0]))["cancelled"]
    assert (await in_the_feed(seller, events[1]))["erased"]
