"""Registering, changing and deleting endpoints, under both of their paths."""

import asyncio
from base64 import b64decode, b64encode

import pytest

from tests.support.api import walk
from tests.support.paths import ATTEMPTS, ENDPOINTS
from tests.support.refusals import assert_invalid, refused

SHORT_PATH = "/v1/webhook-endpoints"


@pytest.mark.parametrize(("path", "max_attempts", "body_id"), [(ENDPOINTS, 6, "event"), (SHORT_PATH, 1, "delivery")])
async def test_the_two_paths_differ_only_in_two_defaults(seller, receiver, path, max_attempts, body_id):
    made = await seller.post(path, {"url": f"  {receiver.url}/hooks\n"}, expect=201)
    secret = made.pop("secret")
    assert (secret[:6], len(b64decode(secret[6:])), made["id"][:3]) == ("whsec_", 32, "we_")
    assert made == made | {
        "url": f"{receiver.url}/hooks",
        "events": ["*"],
        "enabled": True,
        "description": "",
        "max_attempts": max_attempts,
        "body_id": body_id,
    }
    for either in (ENDPOINTS, SHORT_PATH):
        assert await seller.get(f"{either}/{made['id']}") == made
        assert await seller.every(either) == [made]

    chosen = await seller.post(path, {"url": receiver.url, "max_attempts": 20, "body_id": "event"})
    assert (chosen["max_attempts"], chosen["body_id"]) == (20, "event")


async def test_by_default_the_short_path_gives_one_attempt_and_an_id_per_endpoint(seller, receiver):
    receiver.answer(500)
    for _ in range(2):
        await seller.post(SHORT_PATH, {"url": receiver.url})
    event = await seller.publish()

    attempts = await seller.attempts(2)
    assert [(each["attempt"], each["status"]) for each in attempts] == [(1, "dead")] * 2
    assert {(each.json["id"], each.json["event_id"]) for each in receiver.requests} == {
        (each["code"], event["id"]) for each in attempts
    }
    assert attempts[0]["code"] != attempts[1]["code"]


@pytest.mark.parametrize("path", [ENDPOINTS, SHORT_PATH])
async def test_a_change_touches_only_what_it_names(seller, receiver, path):
    made = await seller.add_endpoint(receiver.url, events=["charge.*"], description="ERP")
    del made["secret"]
    changed = await seller.patch(f"{path}/{made['id']}", {"enabled": False, "description": None})
    assert changed == made | {"enabled": False, "description": "", "updated_at": changed["updated_at"]}
    assert changed["updated_at"] > made["updated_at"]
    assert_invalid(await refused(seller, "PATCH", f"{path}/{made['id']}", {"secret": "x" * 16}), "secret")


async def test_simultaneous_changes_in_two_processes_both_hold(seller, receiver, via_other_api):
    path = f"{ENDPOINTS}/{(await seller.add_endpoint(receiver.url))['id']}"
    await asyncio.gather(seller.patch(path, {"max_attempts": 2}), via_other_api(seller).patch(path, {"enabled": False}))
    endpoint = await seller.patch(path, {})
    assert (endpoint["max_attempts"], endpoint["enabled"]) == (2, False)


async def test_history_outlives_its_endpoint(seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url)
    await seller.publish()
    [attempt] = await seller.attempts()

    assert await seller.delete(f"{SHORT_PATH}/{endpoint['id']}", expect=204) is None
    await seller.get(f"{ENDPOINTS}/{endpoint['id']}", expect=404)
    await seller.delete(f"{ENDPOINTS}/{endpoint['id']}", expect=404)
    assert await seller.every(ENDPOINTS) == []
    assert await seller.attempts(endpoint_id=endpoint["id"]) == [attempt]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("url", "", "`url`"),
        ("url", None, "`url`"),
        ("url", "127.0.0.1/hooks", "must look like"),
        ("url", "ftp://127.0.0.1", "must look like"),
        ("url", "http://a..b/", "host"),
        ("url", "http://127.0.0.1:70000", "port"),
        ("url", "http://127.0.0.1/a\r\nX: y", "control"),
        pytest.param("url", "http://127.0.0.1/".ljust(2049, "a"), "2,048", id="url-long"),
        ("events", ["ping"], "`ping`"),
        ("events", [], "`events`"),
        ("events", "charge.paid", "`events`"),
        ("events", ["*.paid"], "*.paid"),
        ("max_attempts", 0, "`max_attempts`"),
        ("max_attempts", 21, "`max_attempts`"),
        ("body_id", "attempt", "`body_id`"),
        ("enabled", "false", "`enabled`"),
        ("secret", "x" * 15, "`secret`"),
        pytest.param("secret", "x" * 257, "`secret`", id="secret-long"),
        ("secret", "x" * 8 + "\n" + "x" * 8, "`secret`"),
    ],
)
async def test_a_bad_field_is_named_and_changes_nothing(seller, receiver, field, value, cause):
    made = await seller.add_endpoint(receiver.url)
    del made["secret"]
    assert_invalid(await refused(seller, "POST", ENDPOINTS, {"url": receiver.url, field: value}), cause)
    assert_invalid(await refused(seller, "PATCH", f"{ENDPOINTS}/{made['id']}", {field: value}), cause)
    assert await seller.every(ENDPOINTS) == [made]


async def test_a_url_may_have_2048_characters(seller, receiver):
    url = f"{receiver.url}/".ljust(2048, "a")
    assert (await seller.add_endpoint(url))["url"] == url


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "2130706433", "[::1]", "[::ffff:127.0.0.1]"])
async def test_a_literal_address_that_the_guard_refuses_is_a_400(seller, receiver, via_other_api, host):
    error = await refused(via_other_api(seller), "POST", ENDPOINTS, {"url": f"https://{host}:{receiver.port}"})
    assert_invalid(error, "not a public address")


async def test_only_live_mode_needs_https(seller, via_other_api):
    body = {"url": "http://localhost/", "enabled": False}
    await via_other_api(seller).post(ENDPOINTS, body, expect=201)
    assert_invalid(await refused(via_other_api(seller.in_mode("live")), "POST", ENDPOINTS, body), "https://")


async def test_a_password_is_sent_but_never_shown_and_never_follows_to_another_server(seller, receiver, new_receiver):
    endpoint = await seller.add_endpoint(receiver.url.replace("//", "//loja:s%40nha@"))
    path, shown = f"{ENDPOINTS}/{endpoint['id']}", receiver.url.replace("//", "//loja:***@")
    assert endpoint["url"] == shown
    elsewhere = (await new_receiver()).url.replace("//", "//loja:***@")
    assert_invalid(await refused(seller, "PATCH", path, {"url": elsewhere}), "password")

    await seller.patch(path, {"url": f"{shown}/moved"})
    await seller.publish()
    [attempt], [request] = await seller.attempts(), receiver.requests
    assert (request.path, request.headers["Authorization"]) == ("/moved", f"Basic {b64encode(b'loja:s@nha').decode()}")
    detail = await seller.get(f"{ATTEMPTS}/{attempt['id']}")
    assert (detail["url"], detail["request_headers"]["Authorization"]) == (f"{shown}/moved", "***")


async def test_a_mode_holds_100_endpoints(seller, receiver):
    made = [(await seller.add_endpoint(receiver.url))["id"] for _ in range(100)]
    assert_invalid(await refused(seller, "POST", ENDPOINTS, {"url": receiver.url}), "100 endpoints")
    await seller.in_mode("live").add_endpoint(receiver.url)

    pages = await walk(seller, ENDPOINTS)
    assert [len(page) for page in pages] == [25] * 4
    assert [each["id"] for page in pages for each in page] == made[::-1]
    await seller.delete(f"{ENDPOINTS}/{made[0]}")
    await seller.add_endpoint(receiver.url)
