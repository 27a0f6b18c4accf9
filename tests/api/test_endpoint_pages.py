"""The endpoint's form, control by control: what it refuses, and how two people's changes are merged."""

import html
from copy import copy
from types import SimpleNamespace

import pytest
import trustme

from tests.support.api import unique
from tests.support.certificates import fields_of
from tests.support.forms import FormPage
from tests.support.pages import Visitor
from tests.support.paths import ENDPOINTS
from tests.support.receiver import reply

URL = "http://127.0.0.1:9/hooks"  # nothing is published, so nothing is sent here
OAUTH2 = {"token_url": "http://127.0.0.1:9/token", "client_id": "loja", "client_secret": "sesame", "scope": "read"}


@pytest.fixture
async def visitor(seller):
    return await Visitor.by_key(seller)


@pytest.fixture
async def new(visitor):
    return await FormPage.open(visitor, "/endpoints/new")


@pytest.fixture
def editing(seller, visitor):
    """`await editing(**fields)`: a new endpoint's path in the API, and its open form."""

    async def add(url=URL, **fields):
        endpoint = await seller.add_endpoint(url, **fields)
        return f"{ENDPOINTS}/{endpoint['id']}", await FormPage.open(visitor, f"/endpoints/{endpoint['id']}/edit")

    return add


def certificate():
    return fields_of(trustme.CA().issue_cert("loja.test"))


async def text_of(visitor, address, language="en"):
    answer = await visitor.request("GET", address, headers={"Accept-Language": language})
    return html.unescape(answer.body.decode())


@pytest.mark.parametrize(
    ("typed", "at_fault"),
    [
        ({"oauth2.client_id": "loja", "oauth2.scope": "read"}, ["oauth2.token_url", "oauth2.client_secret"]),
        ({"oauth2.audience": "api"}, ["oauth2.token_url", "oauth2.client_id", "oauth2.client_secret"]),
        (
            {"oauth2.token_url": "x", "oauth2.client_secret": "***", "oauth2.scope": "s" * 2049},
            ["oauth2.token_url", "oauth2.client_id", "oauth2.client_secret", "oauth2.scope"],
        ),
        ({"client_certificate.key": certificate()["key"]}, ["client_certificate.cert"]),
        ({"client_certificate.cert": certificate()["cert"]}, ["client_certificate.key"]),
        (
            {"client_certificate.cert": "a", "client_certificate.key": "b", "ca_certificate": "c"},
            ["client_certificate.cert", "client_certificate.key", "ca_certificate"],
        ),
    ],
)
async def test_every_mistake_of_a_section_is_at_its_control_and_nothing_is_dropped(new, editing, typed, at_fault):
    for form in (new, (await editing())[1]):
        refused = await form.send(typed | {"url": "shop"})
        assert (refused.status, list(refused.mistakes), refused.opened) == (400, ["url", *at_fault], 1)
        assert typed.items() <= refused.values.items()


async def test_each_wrong_header_and_condition_is_named(new):
    lines = ["Fine: 1", "NoColon", "Two Words: 1", "X-City: São Paulo", "X-Signature: 1", "X-New: ***", "A: 1", "A: 2"]
    typed = {"url": URL, "headers": "\n".join(lines), "filter": '{"data.a[0]": 1, "data.b": {"over": 1}, "data.c": 1}'}
    refused = await new.send(typed)
    named = {"headers": ["NoColon", " A ", "Two Words", "X-City", "X-Signature", "X-New"], "filter": ["a[0]", "data.b"]}
    for control, names in named.items():
        for name, message in zip(names, refused.mistakes[control], strict=True):
            assert name in message
    assert typed.items() <= refused.values.items()


async def test_a_secret_that_the_format_cannot_use_is_refused_with_the_other_mistakes(stack, visitor, editing):
    await stack.admin.put(
        f"/v1/admin/formats/{(name := unique('hex'))}", {"key": "hex", "headers": {"S": "{signature}"}}
    )
    wrong = {"url": "shop", "format": name}
    refused = await (await FormPage.open(visitor, "/endpoints/new")).send(wrong | {"secret": "z" * 20})
    assert list(refused.mistakes) == ["url", "secret"]
    _, form = await editing(secret="z" * 20)
    assert list((await form.send(wrong)).mistakes) == ["url", "format"]


@pytest.mark.parametrize("text", ['{"data.a":1},"url":"x"', '{"data.a":1},"filter":{"data.a":1}', 'null,"paused":true'])
async def test_a_filter_with_a_tail_is_refused(new, text):
    for button in ({}, {"check": "1"}):
        refused = await new.send({"url": URL, "filter": text} | button)
        assert (list(refused.mistakes), refused.values["filter"]) == (["filter"], text)


async def test_oauth2_and_a_certificate_are_removed_by_their_box_or_by_emptying_all_of_them(seller, editing):
    emptied = dict.fromkeys(["oauth2.token_url", "oauth2.client_id", "oauth2.scope", "client_certificate.cert"], "")
    for typed in ({"oauth2.remove": "on", "client_certificate.remove": "on"}, emptied):
        path, form = await editing(oauth2=OAUTH2, client_certificate=certificate())
        assert list((await form.send({"oauth2.token_url": ""})).mistakes) == ["oauth2.token_url"]
        refused = await form.send(typed | {"max_attempts": "0"})
        assert list(refused.mistakes) == ["max_attempts"]
        assert (await refused.send({"max_attempts": "3"})).status == 303
        saved = await seller.get(path)
        assert (saved["oauth2"], saved["client_certificate"]) == (None, None)


async def test_a_new_certificate_is_not_dropped_for_a_tick_that_removes_it(editing):
    _, form = await editing(client_certificate=certificate())
    typed = {f"client_certificate.{part}": text for part, text in certificate().items()}
    refused = await form.send(typed | {"client_certificate.remove": "on"})
    assert list(refused.mistakes) == ["client_certificate.remove"]
    assert typed.items() <= refused.values.items()


async def test_changes_to_different_parts_of_oauth2_and_to_different_headers_are_merged(seller, editing, new_receiver):
    receiver, tokens = await new_receiver(), await new_receiver(reply(text='{"access_token": "granted"}'))
    client = OAUTH2 | {"token_url": tokens.url, "client_auth": "body"}
    path, form = await editing(receiver.url, oauth2=client, headers=dict.fromkeys("ABCD", "old"))
    theirs = {"oauth2.client_id": "theirs", "oauth2.client_secret": "new", "headers": "A: theirs\nB: ***\nD: ***\nE: e"}
    assert (await form.send(theirs)).status == 303
    assert (await form.send({"oauth2.scope": "mine", "headers": "A: ***\nB: mine\nC: ***\nF: f"})).status == 303

    await seller.post(f"{path}/ping")
    [ping] = await receiver.received(1)
    assert [ping.headers.get(name) for name in "ABCDEF"] == ["theirs", "mine", None, None, "e", "f"]
    assert {b"client_id=theirs", b"client_secret=new", b"scope=mine"} <= set(tokens.requests[0].body.split(b"&"))


@pytest.mark.parametrize(
    ("theirs", "mine", "control", "message"),
    [
        ({"oauth2.scope": "theirs"}, {"oauth2.scope": "mine"}, "oauth2.scope", "changed this to “theirs”"),
        ({"oauth2.audience": "theirs"}, {"oauth2.remove": "on"}, "oauth2.audience", "changed this to “theirs”"),
        ({"oauth2.client_secret": "1"}, {"oauth2.client_secret": "2"}, "oauth2.client_secret", "a new secret"),
        ({"headers": "X-Token: 1"}, {"headers": "x-token: 2"}, "headers", "the header X-Token a new value"),
        ({"headers": "X-Token: 1"}, {"headers": ""}, "headers", "the header X-Token a new value"),
        ({"headers": ""}, {"headers": "X-Token: 2"}, "headers", "removed the header X-Token"),
        ({"url": "http://ana:s2@127.0.0.1:9/"}, {"url": "http://ana:s3@127.0.0.1:9/"}, "url", "ana:***@"),
    ],
)
async def test_a_part_that_both_have_changed_is_named_and_saved_only_when_sent_again(
    seller, editing, theirs, mine, control, message
):
    path, form = await editing("http://ana:s1@127.0.0.1:9/", oauth2=OAUTH2, headers={"X-Token": "0"})
    assert (await form.send(theirs)).status == 303
    meanwhile = await seller.get(path)

    refused = await form.send(mine)
    assert (refused.status, list(refused.mistakes)) == (409, [control])
    assert message in refused.mistakes[control][0]
    assert mine.items() <= refused.values.items()
    assert await seller.get(path) == meanwhile

    assert (await refused.send()).status == 303
    assert await seller.get(path) != meanwhile


async def test_an_edit_of_oauth2_that_was_removed_meanwhile_keeps_all_of_its_text(editing):
    _, form = await editing(oauth2=OAUTH2)
    for _ in range(2):
        assert (await form.send({"oauth2.remove": "on"})).status == 303
    refused = await form.send({"oauth2.audience": "api"})
    assert "somebody has emptied this" in refused.mistakes["oauth2.token_url"][0]
    assert (refused.values["oauth2.client_id"], refused.values["oauth2.audience"]) == ("loja", "api")
    assert (await refused.send({"oauth2.client_secret": "again"})).status == 303


async def test_a_deleted_endpoint_says_so_and_its_open_form_can_become_a_new_one(seller, visitor, editing):
    path, form = await editing(max_attempts=3)
    await seller.delete(path)
    address = f"/endpoints/{path.rpartition('/')[2]}"
    assert "Deleted endpoint" in await text_of(visitor, f"/dashboard{address}/edit")
    for action in ("rotate", "ping", "pause", "delete"):
        assert b"That endpoint was deleted" in (await visitor.submit(f"{address}/{action}")).body

    for button in ({"check": "1"}, {}):
        refused = await form.send({"description": "Mine"} | button)
        assert "That endpoint was deleted" in refused.alerts[0]
    assert await seller.every(ENDPOINTS) == []
    assert (await refused.send()).status == 303
    [made] = await seller.every(ENDPOINTS)
    assert (made["url"], made["description"], made["max_attempts"]) == (URL, "Mine", 3)


async def test_warnings_say_which_authorization_is_sent(seller):
    made = await seller.add_endpoint("http://ana:senha@127.0.0.1:9/", headers={"authorization": "Key 1"})
    assert made["warnings"] == [
        "The header Authorization is sent with the value in `headers`, and never with the user and password in `url`"
    ]
    saved = await seller.patch(path := f"{ENDPOINTS}/{made['id']}", {"oauth2": OAUTH2})
    assert ["is sent with the token of `oauth2`" in each for each in saved["warnings"]] == [True, True]
    assert "warnings" not in await seller.patch(path, {"url": URL, "headers": None})


async def test_the_endpoint_s_page_says_which_authorization_is_sent(visitor, editing):
    _, form = await editing("http://ana:senha@127.0.0.1:9/", oauth2=OAUTH2)
    address = (await form.send({"headers": "Authorization: Key 1"})).location
    assert "with the OAuth 2 token, and never with the value under Custom" in await text_of(visitor, address)
    assert "com o token do OAuth 2, e nunca com o usuário e a senha" in await text_of(visitor, address, "pt")
    await form.send({"oauth2.remove": "on", "url": URL})
    assert "header-clashes" not in await text_of(visitor, address)


@pytest.mark.slow
async def test_a_new_endpoint_follows_the_setting_for_recovery_unless_its_box_was_changed(stack, seller, new):
    process = await stack.serve("api", auto_recover="true")
    elsewhere = copy(seller)
    elsewhere.stack = SimpleNamespace(url=process.url, http=stack.http)
    try:
        ticked = await FormPage.open(await Visitor.by_key(elsewhere), "/endpoints/new")
        for form, box, as_each_sees_it in [
            (new, None, [False, True]),
            (new, "on", [True, True]),
            (ticked, "on", [False, True]),
            (ticked, None, [False, False]),
        ]:
            refused = await form.send({"auto_recover": box})
            path = f"{ENDPOINTS}/{(await refused.send({'url': URL})).location.rpartition('/')[2]}"
            assert [(await each.get(path))["auto_recover"] for each in (seller, elsewhere)] == as_each_sees_it
    finally:
        await process.stop()


@pytest.mark.usefixtures("catalogue")
async def test_the_page_of_event_types_shows_an_endpoint_s_name_as_it_is(seller, visitor):
    await seller.add_endpoint(URL, description="Ana's Café & Bar (produção, SP)")
    await seller.add_endpoint(URL, description="&" * 37)
    page = await text_of(visitor, "/dashboard/event-types")
    assert ">Ana's Café & Bar (produção, SP)</option>" in page
    assert f">{'&' * 18}…{'&' * 17}</option>" in page


@pytest.mark.usefixtures("catalogue")
@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"filter": {"data.object.method": "card"}}, "filter leaves it out"),
        ({"events": ["payout.*"]}, "does not subscribe to its type"),
        ({"events": ["charge.*"], "filter": {"data.object.method": "pix"}}, None),
    ],
)
async def test_sending_an_example_says_if_a_real_event_would_not_go(seller, visitor, receiver, fields, warning):
    endpoint = await seller.add_endpoint(receiver.url, **fields)
    sent = await visitor.submit("/event-types/charge.paid/send", endpoint_id=endpoint["id"])
    visitor.headers["Cookie"] += "; " + sent.headers.get("Set-Cookie", "").partition(";")[0]
    page = await text_of(visitor, sent.headers["Location"])
    assert warning in page if warning else "A real event like it" not in page
