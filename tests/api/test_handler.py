"""What every route shares: keys, the error shape, parameters and limits."""

import asyncio
import gzip
import json
import re
import time

import pytest
from yarl import URL

from reenvio.query.web.api.routes import ROUTES
from tests.support.api import Caller
from tests.support.paths import ACCOUNTS, ATTEMPTS, DELIVERIES, ENDPOINTS, EVENTS
from tests.support.refusals import assert_invalid, refused

LIMIT = 256 * 1024


def some_path(route):
    return re.sub(r"{\w+}", "x", route.path)


async def raw_exchange(stack, requests):
    """Everything that the API answers to bytes that aiohttp's client would not send."""
    reader, writer = await asyncio.open_connection(URL(stack.url).host, URL(stack.url).port)
    try:
        writer.write(requests)
        return await asyncio.wait_for(reader.read(), 60)
    finally:
        writer.close()
        await writer.wait_closed()


@pytest.mark.parametrize("authorization", ["Bearer", "Bearer sk_test_unknown", "Basic {key}", "{key}", "Bearer {key}x"])
async def test_a_wrong_key_is_unauthorized(seller, authorization):
    answer = await seller.request("GET", EVENTS, headers={"Authorization": authorization.format(key=seller.token)})
    assert (answer.status, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


async def test_an_account_header_must_match_the_key(stack, seller):
    other = await stack.seller()
    assert (await seller.request("GET", EVENTS, headers={"account": seller.account})).status == 200
    for headers in ({"account": other.account}, {"account": "nobody"}, {"mode": "live"}):
        assert (await refused(seller, "GET", EVENTS, headers=headers))["status"] == 403


async def test_the_operator_acts_for_the_account_and_mode_that_it_names(stack, seller, receiver):
    in_test = await seller.add_endpoint(receiver.url)
    in_live = await seller.in_mode("live").add_endpoint(receiver.url)
    for mode, endpoint in (({}, in_live), ({"mode": "live"}, in_live), ({"mode": "Test"}, in_test)):
        operator = Caller(stack, stack.admin.token, {"account": seller.account, **mode})
        assert [each["id"] for each in await operator.every(ENDPOINTS)] == [endpoint["id"]]

    assert_invalid(await refused(stack.admin, "GET", ENDPOINTS), "`account` header")
    assert_invalid(await refused(operator, "GET", ENDPOINTS, headers={"mode": "sandbox"}), "`mode` header")
    assert (await refused(operator, "GET", ENDPOINTS, headers={"account": "nobody"}))["status"] == 404


async def test_unknown_routes_and_methods_have_the_error_shape(seller):
    assert (await refused(seller, "GET", "/v2/events"))["code"] == "not_found"
    error = await refused(seller, "PUT", ENDPOINTS)
    assert (error["status"], error["code"]) == (405, "method_not_allowed")
    assert (await seller.request("PUT", ENDPOINTS)).headers["Allow"] == "GET,HEAD,POST"


async def test_every_route_names_an_unknown_parameter_or_field(stack, seller):
    for route in ROUTES:
        caller = seller if route.is_scoped else stack.admin
        assert_invalid(await refused(caller, route.method, some_path(route), colour="red"), "colour")
        if route.takes_a_body and route.path != "/v1/admin/events":
            assert_invalid(await refused(caller, route.method, some_path(route), {"colour": "red"}), "colour")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        (f"{ATTEMPTS}?status=lost", "`status` must be one of"),
        (f"{ATTEMPTS}?status=dead&status=failed", "more than once"),
        (f"{ATTEMPTS}?status[]=dead", "Unknown query parameter"),
        (f"{ATTEMPTS}?resolved=maybe", "`resolved`"),
        (f"{ATTEMPTS}?limit=0", "`limit`"),
        (f"{ATTEMPTS}?limit=-1", "`limit`"),
        (f"{ATTEMPTS}?limit=1.5", "`limit`"),
        (f"{ATTEMPTS}?cursor=nonsense", "`cursor`"),
        (f"{ATTEMPTS}?cursor=é", "`cursor`"),
        (f"{ATTEMPTS}?cursor=WzEsIlx1MDAwMCJd", "`cursor`"),  # [1,"\u0000"]
        (f"{ATTEMPTS}?event_id=a%00b", "`event_id`"),
        (f"{ATTEMPTS}?from=01/02/2026", "`from`"),
        (f"{EVENTS}?to=2026-02-30", "`to`"),
        (f"{EVENTS}?to=9999-12-31T23:59:59-23:00", "`to`"),
        (f"{DELIVERIES}?updated_since=yesterday", "`updated_since`"),
        (f"{DELIVERIES}?page=0", "`page`"),
        (f"{DELIVERIES}?page={'9' * 40}", "`page`"),
        (f"{DELIVERIES}?page=2&after=hook_1", "not both"),
        (f"{DELIVERIES}?after=hook_1", "`after`"),
        (f"{DELIVERIES}?event={','.join('abcdefghijk')}", "`event`"),
    ],
)
async def test_a_bad_parameter_is_named(seller, path, cause):
    assert_invalid(await refused(seller, "GET", path), cause)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "`url`"),
        (b"url=https://example.com", "malformed"),
        (b"[]", "Expected `object`"),
        (b'{"url": "\xe7"}', "UTF-8"),
        (b'{"url": "\\ud800"}', "`url` holds half"),
        (b'{"url": ' + b"[" * 5000, ""),
    ],
    ids=["empty", "a form", "a list", "Latin-1", "half a character", "nested"],
)
async def test_an_unreadable_body_is_a_400(seller, body, cause):
    assert_invalid(await refused(seller, "POST", ENDPOINTS, data=body), cause)


async def test_bytes_that_are_no_text_are_refused_wherever_they_stand(stack, seller):
    for line, header, status in (
        (f"GET {EVENTS}/%00", f"account: {seller.account}", b"404"),
        (f"GET {EVENTS}/%ff", f"account: {seller.account}", b"404"),
        (f"GET {EVENTS}?%ff=1", f"account: {seller.account}", b"400"),
        (f"GET {EVENTS}", "account: \xff", b"404"),
        (f"POST {ACCOUNTS}/{seller.account}/portal-links", "Host: \xff", b"400"),
    ):
        request = f"{line} HTTP/1.0\r\nAuthorization: Bearer {stack.admin.token}\r\n{header}\r\n\r\n"
        assert (await raw_exchange(stack, request.encode("latin-1"))).split()[1] == status, (line, header)


async def test_a_body_may_be_256_kib_and_no_more(seller, receiver):
    body = json.dumps({"url": receiver.url}).encode()
    assert (await seller.request("POST", ENDPOINTS, data=body.ljust(LIMIT))).status == 201
    for headers, data in (
        (None, body.ljust(LIMIT + 1)),
        (None, body.ljust(2 * LIMIT)),
        ({"Content-Encoding": "gzip"}, gzip.compress(body.ljust(40 * LIMIT))),
    ):
        error = await refused(seller, "POST", ENDPOINTS, data=data, headers=headers)
        assert (error["status"], error["code"]) == (413, "payload_too_large")


async def test_a_key_gets_a_burst_of_1000_and_then_200_a_second(stack, seller):
    request = f"GET {ENDPOINTS} HTTP/1.1\r\nHost: api\r\nAuthorization: Bearer {seller.token}\r\n"
    pipelined = (f"{request}\r\n" * 499 + f"{request}Connection: close\r\n\r\n").encode()
    began, answers = time.monotonic(), b""
    while b" 429 " not in answers:
        assert time.monotonic() < began + 60
        answers += await raw_exchange(stack, pipelined)

    assert 1000 <= answers.count(b" 200 OK") <= 1001 + 200 * (time.monotonic() - began)
    refusal = answers[answers.index(b" 429 ") :].partition(b"HTTP/1.1")[0]
    assert b"\r\nRetry-After: 1\r\n" in refusal
    assert b'"code":"rate_limited"' in refusal
    await seller.in_mode("live").get(ENDPOINTS)  # another key has its own allowance
