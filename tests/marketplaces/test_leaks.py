"""No route or page shows a parent, a child, its sibling or a stranger what is another's.

Each of them tries every route with the ids of all four. The requests come from the route tables, and a parameter that
this file does not know fails it. The last test changes what the others read.
"""

import asyncio
import re
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import product

import pytest

from reenvio.query.web.api.routes import ROUTES
from reenvio.query.web.dashboard.routes import ROUTES as PAGES
from reenvio.query.web.ui.routes import ANYONE
from tests.support.api import unique
from tests.support.events import in_the_feed
from tests.support.pages import Visitor
from tests.support.paths import ACCOUNTS, ATTEMPTS, EVENTS
from tests.support.receiver import Receiver, reply
from tests.support.replays import EVER, reaches, start
from tests.support.waiting import eventually

ROLES = "parent", "child", "sibling", "stranger"
SHARED = {"id": "evt_same", "charge_code": "ch_same", "order_code": "or_same"}
SELLERS_ROUTES = [route for route in ROUTES if "seller" in route.roles]

# The kind of id that each parameter of a path, a query or a body takes.
KINDS = {name: name for name in ("account", "attempt_id", "charge_code", "code", "cursor", "endpoint_id", "event_id")}
KINDS |= {name: name for name in ("order_code", "replay_id", "url", "variant")}
KINDS |= {"after": "code", "charge_id": "charge_code"}
TAKE_NO_ID = {
    *("limit", "page", "per_page", "from", "to", "updated_since", "updated_until", "type", "event", "event_type"),
    *("status", "outcome", "target", "resolved", "success", "include_cancelled", "dry_run", "backfill", "deliver"),
    *("secret", "grace_seconds", "notify_emails", "language"),
}
UNKNOWN = {kind: f"unknown_{kind}" for kind in KINDS.values()} | {"variant": "0" * 16, "code": "hook_" + "0" * 24}
PAGE_IDS = {"endpoints": "endpoint_id", "attempts": "attempt_id", "events": "event_id", "recover": "replay_id"}


class Party:
    """A seller, the ids that others will try, and the strings that only she may find in an answer."""

    def __init__(self, role):
        self.role = role
        self.ids = defaultdict(set)
        self.shown = set()  # some answer must show her each of these
        self.private = set()  # hers too, but the API need not show them

    def marker(self, what):
        self.shown.add(text := unique(f"{self.role}_{what}"))
        return text

    def has(self, **ids):
        for kind, value in ids.items():
            self.ids[kind].add(value)
            self.shown.add(value)

    def knows(self, value):
        return value in self.shown or value in self.private

    async def open(self, stack, stopping):
        name = unique("name")
        self.seller = await stack.seller(name=name, notify_emails=[f"{self.marker('mail')}@example.com"])
        self.receiver = await stopping.enter_async_context(Receiver(reply(500, text=self.marker("answer"))))
        self.postbacks = await stopping.enter_async_context(Receiver(reply(text=self.marker("postback_answer"))))
        token = unique("token")  # without her role, or the receivers' answers would be masked for having part of it
        endpoint = await self.seller.add_endpoint(
            f"{self.receiver.url}/{self.marker('path')}",
            description=self.marker("description"),
            headers={"X-Token": token},
            events=["charge.*"],
            filter={"data.object.amount": {"gte": 100}},
            max_attempts=1,
            include_children=True,
        )
        self.has(account=self.seller.account, endpoint_id=endpoint["id"], url=endpoint["url"])
        self.shown |= {endpoint["verification_token"], (await self.seller.get("/v1/me/postback-secret"))["secret"]}
        self.private |= {name, token, endpoint["secret"], *self.seller.keys.values()}

    async def publish(self, what, *, amount=100, **fields):
        """Publish an event, and return the strings that are in it."""
        event = {name: self.marker(f"{what}_{name}") for name in SHARED if name not in fields} | fields
        note = self.marker(what)
        await self.seller.publish(
            data={"object": {"id": event["charge_code"], "amount": amount, "note": note}}, **event
        )
        await eventually(lambda: self.seller.every(EVENTS), lambda listed: note in str(listed))
        self.has(event_id=event["id"], charge_code=event["charge_code"], order_code=event["order_code"])
        return {note, *(event[name] for name in SHARED)}

    async def publish_routed(self):
        postback = f"{self.postbacks.url}/{self.marker('postback')}"
        self.has(url=postback)
        return await self.publish("shared", **SHARED) | await self.publish("own", postback_url=postback)

    async def settle(self, count):
        """Wait for that many attempts and for a notice, replay, and note the ids of it all."""
        seller = self.seller
        await seller.attempts(count)
        [notice] = await eventually(lambda: seller.every(EVENTS, type="webhook.delivery_dead"))
        replay = await reaches(seller, await start(seller), settled=True)
        self.has(event_id=notice["id"], replay_id=replay["id"])
        attempts = await seller.every(ATTEMPTS)
        self.shown |= {each[name] for each in attempts for name in ("id", "code")}
        for each in {(each["target"], each.get("account")): each for each in attempts}.values():
            self.has(attempt_id=each["id"], code=each["code"])
        for found in await seller.stack.admin.every("/v1/admin/events", event_id=SHARED["id"]):
            if found["account"] == seller.account:
                self.has(variant=found["variant"])
        # The last is the start of /v1/test/events.
        self.ids["cursor"] = {*[(await seller.get(path, limit=1))["next_cursor"] for path in (ATTEMPTS, EVENTS)], "0"}


@pytest.fixture(scope="module")
async def parties(stack):
    async with AsyncExitStack() as stopping:
        parent, child, sibling, stranger = everybody = list(map(Party, ROLES))
        await asyncio.gather(*(each.open(stack, stopping) for each in everybody))
        await child.publish("earlier")
        for each in (child, sibling):
            await stack.admin.patch(f"{ACCOUNTS}/{each.seller.account}", {"parent": parent.seller.account})
        *_, of_child, of_sibling = await asyncio.gather(
            child.publish("other_type", type="payout.paid", **SHARED),
            child.publish("filtered", amount=1),
            child.publish("silent", deliver=False),
            *(each.publish_routed() for each in (parent, stranger, child, sibling)),
        )
        parent.shown |= {*of_child, *of_sibling, child.seller.account, sibling.seller.account}
        await asyncio.gather(parent.settle(7), child.settle(4), sibling.settle(3), stranger.settle(3))
        strings = set().union(*(each.shown | each.private for each in everybody))
        for each in everybody:
            each.forbidden = {text for text in strings if not each.knows(text)}
        yield everybody


def parameters_of(route, part):
    """Return the parameters of a route's query or body that take an id. An endpoint's fields are all her own."""
    names = getattr(route.hints.get(part), "__struct_encode_fields__", ())
    if "include_children" in names:
        return []
    assert not set(names) - TAKE_NO_ID - KINDS.keys(), f"Say what the parameters of {route.path} take"
    return [name for name in names if name in KINDS]


def tries(viewer, owner, in_path, others):
    """Yield the parameters of each request: any id in the path, alone and with one more."""
    extras = [{}, *({name: value} for name in others for value in sorted(owner.ids[KINDS[name]]))]
    if viewer is owner:
        extras = [each for each in extras if each.keys() <= {"cursor", "variant"}]
    elif "account" in others and viewer.knows(owner.seller.account):
        extras += [each | {"account": owner.seller.account} for each in extras if each and "account" not in each]
    for *values, extra in product(*(sorted(owner.ids[KINDS[name]]) for name in in_path), extras):
        if viewer is owner or values or extra:
            yield dict(zip(in_path, values, strict=True)) | extra


def assert_no_leak(viewer, answer, request, given):
    """Fail if the answer has another's string, apart from those that the request gave. Return its text."""
    text = f"{answer.headers.get('Location', '')} {answer.body.decode()}"
    found = [each for each in viewer.forbidden if each in text and not any(each in value for value in given)]
    assert not found, f"The {viewer.role} got {found} from {request}"
    return text


class Crawler:
    """Calls the API as one party."""

    def __init__(self, viewer):
        self.viewer = viewer
        self.seen = []
        self._for_unknown = {}

    async def call(self, route, parameters, headers=None):
        """Return the status and the body, without what differs between any two requests."""
        seller = self.viewer.seller.in_mode("live" if "notifications" in route.path else "test")
        rest = {name: value for name, value in parameters.items() if f"{{{name}}}" not in route.path}
        required = {"url": self.viewer.receiver.url, "type": "charge.paid", "deliver": False} | EVER
        names = getattr(route.hints.get("body"), "__struct_encode_fields__", ())
        body = {name: required[name] for name in names if name in required and "/ping" not in route.path} | rest
        options = {"json": body} if route.takes_a_body else {"params": rest}
        answer = await seller.request(route.method, route.path.format(**parameters), headers=headers, **options)
        assert answer.status not in (429, 500, 503), answer
        given = [*parameters.values(), *(headers or {}).values()]
        self.seen.append(assert_no_leak(self.viewer, answer, f"{route.method} {route.path} {parameters}", given))
        return answer.status, re.sub(r'"request_id":"[^"]*"', "", answer.body.decode())

    async def for_unknown(self, route, parameters):
        """Return the answer if nobody had the ids that are another's, or None if there are none."""
        foreign = {name: UNKNOWN[KINDS[name]] for name, value in parameters.items() if value in self.viewer.forbidden}
        key = route.method, route.path, str(parameters | foreign)
        if foreign and key not in self._for_unknown:
            self._for_unknown[key] = await self.call(route, parameters | foreign)
        return self._for_unknown[key] if foreign else None

    async def try_ids(self, route, owner, *, only_foreign=False):
        others = parameters_of(route, "body" if route.takes_a_body else "query")
        for parameters in tries(self.viewer, owner, re.findall(r"{(\w+)}", route.path), others):
            unknown = await self.for_unknown(route, parameters)
            if unknown or not only_foreign:
                status, text = await self.call(route, parameters)
                for name, value in parameters.items():
                    text = text.replace(value, UNKNOWN[KINDS[name]]) if value in self.viewer.forbidden else text
                assert unknown in (None, (status, text)), (self.viewer.role, route.method, route.path, parameters)

    async def try_header(self, route, owner):
        ids = {name: min(owner.ids[KINDS[name]]) for name in re.findall(r"{(\w+)}", route.path)}
        assert (await self.call(route, ids, {"account": owner.seller.account}))[0] == 403


@pytest.mark.parametrize("role", ROLES)
async def test_reading_shows_her_all_of_her_own_and_answers_another_s_id_like_an_unknown_one(parties, role):
    crawler = Crawler(viewer := parties[ROLES.index(role)])
    for route in SELLERS_ROUTES:
        if route.method == "GET":
            await asyncio.gather(*(crawler.try_ids(route, owner) for owner in parties))
        await asyncio.gather(*(crawler.try_header(route, owner) for owner in parties if owner is not viewer))
    seen = "\n".join(crawler.seen)
    assert [each for each in viewer.shown if each not in seen] == []


@pytest.mark.parametrize("role", ROLES)
async def test_no_page_shows_what_is_another_s(parties, role):
    viewer = parties[ROLES.index(role)]
    visitor, seen = await Visitor.by_key(viewer.seller), []

    async def visit(path, owner):
        is_list = path in ("/attempts", "/attempts.csv", "/events")
        queries = [{}] if owner is viewer or "{id}" in path else []
        if owner is not viewer and (is_list or viewer.knows(owner.seller.account)):
            queries.append({"account": owner.seller.account})
        if path == "/events":
            queries += [{"q": min(owner.ids[kind])} for kind in ("event_id", "charge_code", "code")]
        elif path == "/attempts":
            queries.append({"q": min(owner.ids["attempt_id"])})
        for id, query in product(owner.ids[PAGE_IDS[path.split("/")[1]]] if "{id}" in path else [""], queries):
            answer = await visitor.request("GET", visitor.root + path.format(id=id), params=query)
            assert answer.status in ((404,) if id in viewer.forbidden else (200, 303, 400, 404)), (path, id, query)
            seen.append(assert_no_leak(viewer, answer, f"{path} {id} {query}", [id, *query.values()]))

    for page in PAGES:
        if page.method == "GET" and page.roles != ANYONE:
            await asyncio.gather(*(visit(page.path, owner) for owner in parties))
    notes = [each for each in viewer.shown if re.search("_(own|description|answer)_", each)]
    assert notes
    assert [each for each in notes if not any(each in text for text in seen)] == []


async def test_writing_answers_another_s_id_like_an_unknown_one(parties):
    writes = sorted((each for each in SELLERS_ROUTES if each.method != "GET"), key=lambda each: each.method == "DELETE")
    [pay] = [each for each in writes if each.path.endswith("/pay")]

    async def with_others_ids(crawler):
        for route, owner in product(writes, parties):
            if route is not pay:
                await crawler.try_ids(route, owner, only_foreign=True)

    async def with_her_own(crawler):
        viewer = crawler.viewer
        for route in writes:
            ids = {name: min(viewer.ids[KINDS[name]]) for name in re.findall(r"{(\w+)}", route.path)}
            answer = await crawler.call(route, ids)
            assert not ids or answer != await crawler.call(route, {name: UNKNOWN[KINDS[name]] for name in ids})

    async def with_any_charge(crawler):
        """Paying another's charge makes a new one of her own, with nothing of the other's."""
        viewer = crawler.viewer
        for charge in {code for each in parties for code in each.ids["charge_code"]} - viewer.ids["charge_code"]:
            paid = await viewer.seller.post(pay.path.format(charge_id=charge), {"deliver": False})
            made = await in_the_feed(viewer.seller, paid)
            assert (made["data"], made["order_code"]) == ({"object": {"id": charge, "status": "paid"}}, None)

    for step in (with_others_ids, with_her_own, with_any_charge):
        await asyncio.gather(*(step(Crawler(each)) for each in parties))
