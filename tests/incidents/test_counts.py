"""A count says what it left out, and what is confirmed is what was counted."""

import asyncio
import re
from functools import partial
from html import unescape
from subprocess import PIPE
from urllib.parse import urlencode

import pytest

from tests.incidents.counting import confirm, faulty_fields, trusted
from tests.support.endpoints import change
from tests.support.events import in_the_feed
from tests.support.pages import Visitor, text_of
from tests.support.paths import CANCELLATIONS, ENDPOINTS, ERASURES, REPLAYS
from tests.support.replays import EVER
from tests.support.stack import environment
from tests.support.waiting import PATIENCE, eventually

GREW = "More match now than were counted"


@pytest.fixture
async def console(stack):
    return await Visitor.by_token(stack.admin)


async def listed(seller, **fields):
    await in_the_feed(seller, event := await seller.publish(**fields))
    return event


async def stopped(seller, *events):
    return [any(map((await in_the_feed(seller, each)).get, ("cancelled", "erased"))) for each in events]


async def outcome(console, started):
    """Return the text of an erasure's page, once it has ended."""
    page = partial(trusted, partial(console.request, "GET", started.headers["Location"]))
    return text_of(await eventually(page, lambda answer: "has yet to clear" not in text_of(answer)))


@pytest.mark.slow
async def test_a_recovery_s_count_says_what_it_leaves_out(stack, seller, new_receiver, console):
    url = (await new_receiver(500)).url
    _, disabled, deleted = [await seller.add_endpoint(url, events=[name]) for name in ("a", "b", "c")]
    events = [await seller.publish(type=name) for name in "aaabbbbccccc"]
    await seller.attempts(len(events))
    await change(seller, disabled, enabled=False)
    await seller.delete(f"{ENDPOINTS}/{deleted['id']}")
    whose = {"account": seller.account, "mode": "test"}
    await stack.admin.post(CANCELLATIONS, whose | {"event_ids": [events[0]["id"]], "reason": "wrong"})
    await stack.admin.post(ERASURES, whose | {"event_ids": [events[1]["id"]]})

    async def counts(caller, path, wanted, **fields):
        await eventually(lambda: caller.post(path, EVER | fields | {"dry_run": True}), wanted.__eq__)

    left_out = {"endpoint_disabled": 4, "endpoint_deleted": 5}
    await counts(seller, "/v1/replays", {"total": 1, "retrying": 1, "stopped": 2} | left_out)
    await counts(seller, "/v1/replays", {"total": 0}, target="postback")
    await counts(seller, "/v1/replays", {"total": 0, "endpoint_disabled": 4}, event_type="b")
    await counts(stack.admin, REPLAYS, {"total": 1} | left_out, **whose)

    dashboard = await Visitor.by_key(seller)
    own = text_of(await dashboard.request("GET", "/dashboard/recover", params=EVER))
    assert "1 of them is also waiting for an automatic retry" in own
    assert "2 deliveries are left out, because the platform cancelled or erased" in own
    for text in own, text_of(await console.submit("/replays/new", **whose, **EVER)):
        assert "4 undelivered deliveries are left out, because their endpoint is disabled" in text
        assert "5 undelivered deliveries are left out, because their endpoint was deleted" in text


@pytest.mark.parametrize("window", [EVER, EVER | {"to": "2100-01-01T00:00"}, {"to": "2100-01-01T00:00"}])
async def test_what_is_published_after_the_count_is_not_cancelled(seller, console, window):
    before = await listed(seller, id="before")
    ids = "" if "from" in window else "before after"
    fields = {"account": seller.account, "reason": "wrong", "event_ids": ids, **window}
    counted = await trusted(lambda: console.submit("/cancellations/new", **fields))
    after = await listed(seller, id="after")

    assert "1 event matches" in text_of(counted)
    assert (await confirm(console, counted)).status == 303
    assert await stopped(seller, before, after) == [True, False]


@pytest.mark.parametrize("page", ["/cancellations/new", "/erasures/new"])
async def test_a_count_that_has_grown_is_asked_about_once_more(seller, console, page):
    events = [await listed(seller, id="a")]
    fields = {"account": seller.account, "mode": "test", "reason": "wrong", "event_ids": "a b c"}
    counted = await trusted(lambda: console.submit(page, **fields))
    assert "Nothing in the history matches: b, c" in text_of(counted)
    events.append(await listed(seller, id="b"))

    again = await confirm(console, counted)
    assert (again.status, GREW in text_of(again), "2 events match" in text_of(again)) == (409, True, True)
    assert await stopped(seller, *events) == [False, False]
    events.append(await listed(seller, id="c"))
    assert (await confirm(console, again)).status == 303
    assert await stopped(seller, *events) == [True, True, True]


@pytest.mark.slow
async def test_a_replay_sends_no_more_than_was_counted(stack, seller, receiver, console):
    first, second = [await seller.add_endpoint(receiver.url, enabled=False) for _ in range(2)]
    await seller.publish()
    await seller.attempts(2)
    dashboard, window = await Visitor.by_key(seller), EVER | {"to": "2100-01-01"}
    await change(seller, first, enabled=True)
    counts = {
        dashboard: await dashboard.request("GET", "/dashboard/recover", params=window),
        console: await console.submit("/replays/new", account=seller.account, mode="test", **window),
    }
    await seller.publish()
    await seller.attempts(4)
    await change(seller, second, enabled=True)

    for visitor, counted in counts.items():
        assert "1 delivery to recover" in text_of(counted)
        counts[visitor] = again = await confirm(visitor, counted)
        assert (again.status, "2 deliveries to recover" in text_of(again)) == (409, True)
    assert (await confirm(dashboard, counts[dashboard])).status == 303
    assert [each["total"] for each in await seller.every("/v1/replays")] == [2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("selection", "is_asked_again"),
    [
        (["cancel", "--reason", "why", "--from", "2020-01-01", "--to", "2100-01-01"], False),
        (["cancel", "--reason", "why", "before, after"], True),
        (["erase", "--mode", "test", "--order", "or_1"], True),
    ],
)
async def test_a_command_s_yes_covers_only_what_it_counted(stack, seller, selection, is_asked_again):
    before = await listed(seller, id="before", order_code="or_1")
    arguments = *stack.program, *selection, "--account", seller.account
    command = await asyncio.create_subprocess_exec(
        *arguments, stdin=PIPE, stdout=PIPE, env=environment(**stack.settings)
    )
    try:
        await asyncio.wait_for(command.stdout.readuntil(b"[y/N]"), PATIENCE)
        after = await listed(seller, id="after", order_code="or_1")
    finally:
        said, _ = await command.communicate(b"y\nn\n")

    assert (GREW in said.decode(), command.returncode) == (is_asked_again, int(is_asked_again))
    assert await stopped(seller, before, after) == [not is_asked_again, False]


async def test_pasted_codes_are_each_erased_and_the_rest_named(seller, console):
    events = [await listed(seller, order_code=code) for code in ("PED-701", "PED-702", "PED 7, B", "B")]
    events += [await listed(seller, charge_code=code) for code in ("ch_1", "ch_2")]
    typed = {"order_codes": "PED-701, PED-702; PED-799\nPED 7, B", "charge_codes": "ch_1 ch_2"}
    counted = await trusted(lambda: console.submit("/erasures/new", account=seller.account, mode="test", **typed))

    assert "5 events match Nothing in the history matches: PED-799 " in text_of(counted)
    text = await outcome(console, await confirm(console, counted))
    assert "5 events were erased" in text
    assert "Nothing in the history matches: PED-799 " in text
    assert await stopped(seller, *events) == [True, True, True, False, True, True]


async def test_an_erasure_that_matches_nothing_is_no_success(seller, console):
    counted = await trusted(lambda: console.submit("/erasures/new", account=seller.account, order_codes="P-1, P-2"))
    assert "There is nothing to erase Nothing in the history matches: P-1, P-2" in text_of(counted)

    text = await outcome(console, await confirm(console, counted))
    assert ("Erasure Nothing erased" in text, "Finished" in text, "Postgres is clear" in text) == (True, False, False)


@pytest.mark.slow
async def test_the_command_splits_codes_but_neither_guesses_unasked_nor_succeeds_in_vain(stack, seller):
    events = [await listed(seller, order_code=code) for code in ("PED-701", "PED-702", "PED 7", "7")]

    def erase(orders):
        return stack.cli("erase", "--account", seller.account, "--mode=test", "--yes", "--order", orders, check=False)

    guess = await erase("ORD 7")
    assert (guess.returncode, "may be one code or several, and the history has no ORD" in guess.stderr) == (1, True)
    in_vain = await eventually(lambda: erase('"ORD 7"'), lambda result: "behind" not in result.stdout, timeout=PATIENCE)
    assert (in_vain.returncode, "matches: ORD 7\n" in in_vain.stdout) == (1, True)
    assert "nothing was erased" in in_vain.stderr
    assert (await erase("PED-701, PED-702; PED 7")).stdout.endswith("3 event(s) were erased.\n")
    assert await stopped(seller, *events) == [True, True, True, False]


async def test_past_erasures_are_listed_and_found(stack, seller):
    other = await stack.seller(name="Padaria São João do Apagão")
    made = [await stack.admin.post(ERASURES, {"account": seller.account, "order_codes": [f"or_{n}"]}) for n in range(3)]
    closing = await stack.admin.delete(f"/v1/admin/accounts/{(await stack.seller()).account}")
    await listed(other, order_code="or_other")
    of_other = await stack.admin.post(ERASURES, {"account": other.account, "mode": "test", "order_codes": ["or_other"]})
    support = await Visitor.by_token(await stack.operator("support"))

    async def pages(**query):
        path, found = f"/console/erasures?{urlencode(query)}", []
        while path:
            html = (await support.request("GET", path)).body.decode()
            found.append(re.findall(r'href="/console/erasures/(era_\w+)"', html))
            path = unescape("".join(re.findall(r'rel="next" href="([^"]+)', html)))
        return found

    ids = [each["id"] for each in made]
    assert (await pages())[0][:3] == [of_other["id"], closing["id"], ids[2]]
    assert await pages(about=seller.account, limit=2) == [[ids[2], ids[1]], [ids[0]]]
    assert await pages(about="joao do apagao") == await pages(about="or_other") == [[of_other["id"]]]
    assert "Orders or_other" in text_of(await support.request("GET", f"/console/erasures/{of_other['id']}"))


@pytest.mark.parametrize(
    ("page", "typed"),
    [
        ("/cancellations/new", {"from": "2100-01-01", "event_type": "*.x", "event_ids": "é1", "reason": " "}),
        ("/cancellations/new", {"from": "soon", "to": "later", "event_type": "*.x", "reason": "w" * 1001}),
        ("/replays/new", {"from": "soon", "to": "later", "event_type": "*.x"}),
        ("/erasures/new", {"order_codes": "o" * 129, "charge_codes": "c" * 129, "event_ids": "é1"}),
    ],
)
async def test_a_form_names_every_mistake_at_once_and_keeps_what_was_typed(console, page, typed):
    refused = await console.submit(page, account="nobody", **typed)
    assert (refused.status, faulty_fields(refused)) == (400, ["account", *typed])
    assert [text for text in ("nobody", *typed.values()) if text[:10] not in refused.body.decode()] == []


async def test_the_recovery_s_form_names_every_mistake_at_once(seller, receiver):
    disabled = await seller.add_endpoint(receiver.url, enabled=False)
    typed = {"from": "soon", "to": "later", "endpoint_id": disabled["id"], "event_type": "*.x"}
    refused = await (await Visitor.by_key(seller)).request("GET", "/dashboard/recover", params=typed)
    assert faulty_fields(refused) == list(typed)
