"""Receivers that want an OAuth 2 token."""

import asyncio
from base64 import b64encode
from urllib.parse import parse_qsl

import pytest
import trustme
from aiohttp import web

from tests.migrating.token_server import CLIENT, granting
from tests.support.certificates import fields_of, pem_of, serving
from tests.support.paths import ENDPOINTS
from tests.support.receiver import hang, reply
from tests.support.waiting import eventually


def tokens_at(receiver):
    return [each.headers["Authorization"].removeprefix("Bearer token-number-") for each in receiver.requests]


async def test_concurrent_posts_share_one_token_until_it_expires(seller, new_receiver, receiver):
    server = await new_receiver(granting(after=0.2, expires_in="2"))
    await seller.add_endpoint(
        receiver.url, oauth2={"token_url": f"{server.url}/token", "scope": "hooks:write a", **CLIENT}
    )
    await asyncio.gather(*(seller.publish() for _ in range(10)))
    await receiver.received(10)
    [asked] = server.requests
    assert tokens_at(receiver) == ["1"] * 10
    assert asked.headers["Authorization"] == f"Basic {b64encode(b'loja:s3cret%2Bof%2Fthe+client').decode()}"
    assert dict(parse_qsl(asked.body.decode())) == {"grant_type": "client_credentials", "scope": "hooks:write a"}

    async def publish():
        await seller.publish()
        return "2" in tokens_at(receiver)

    await eventually(publish)
    assert server.requests[1].time - asked.time > 1.7


async def test_a_401_renews_the_token_once_and_spends_no_attempt(stack, seller, new_receiver):
    async def echo(request):
        return web.Response(status=401, text=f"token-number-2 and {request.headers['Authorization']} are refused")

    server, receiver = await new_receiver(granting()), await new_receiver(401, 200, echo)
    oauth2 = {"token_url": server.url, "client_auth": "body", **CLIENT}
    await seller.add_endpoint(receiver.url, oauth2=oauth2, max_attempts=1)
    await seller.publish()
    await seller.attempts()
    await seller.publish()
    rows = await seller.attempts(2)
    assert [(each["attempt"], each["error"], each["status_code"]) for each in rows] == [
        (1, None, 200),
        (1, "http_error", 401),
    ]
    assert tokens_at(receiver) == ["1", "2", "2", "3"]
    assert dict(parse_qsl(server.requests[0].body.decode())) == {"grant_type": "client_credentials", **CLIENT}
    shown = await seller.get(f"/v1/webhook-deliveries/{rows[1]['id']}")
    assert shown["request_headers"]["Authorization"] == "***"
    assert shown["response_body_excerpt"].replace("*", "") == " and Bearer  are refused"
    assert not [each for each in await stack.read("directory") if b"s3cret" in each.value]


@pytest.mark.parametrize("status", [403, 400, 302])
async def test_the_retry_after_a_lapsed_token_has_a_new_one(seller, new_receiver, status):
    server, receiver = await new_receiver(granting()), await new_receiver(status, 200)
    await seller.add_endpoint(receiver.url, oauth2={"token_url": server.url, **CLIENT}, max_attempts=2)
    await seller.publish()
    assert [each["status_code"] for each in await seller.attempts(2)] == [status, 200]
    assert tokens_at(receiver) == ["1", "2"]


@pytest.mark.parametrize(("status", "fewest", "most"), [(403, 2, 6), (500, 1, 1)])
async def test_a_receiver_that_refuses_every_post_costs_few_tokens(seller, new_receiver, status, fewest, most):
    server, receiver = await new_receiver(granting()), await new_receiver(status)
    oauth2 = {"token_url": server.url, **CLIENT}
    await seller.add_endpoint(receiver.url, oauth2=oauth2, max_attempts=1, max_concurrency=1)
    await asyncio.gather(*(seller.publish() for _ in range(20)))
    await receiver.received(20)
    assert fewest <= len(server.requests) <= most


async def test_an_untidy_answer_is_used_and_kept_and_the_audience_is_asked_for(seller, new_receiver, receiver):
    server = await new_receiver(reply(text='\ufeff{"access_token": "token-number-1\\n", "expires_in": 0}'))
    oauth2 = {"token_url": server.url, "audience": "https://loja.test/api", **CLIENT}
    assert (await seller.add_endpoint(receiver.url, oauth2=oauth2))["oauth2"]["audience"] == oauth2["audience"]
    for count in (1, 2):
        await seller.publish()
        await receiver.received(count)
    [asked] = server.requests
    assert dict(parse_qsl(asked.body.decode())) == {"grant_type": "client_credentials", "audience": oauth2["audience"]}
    assert tokens_at(receiver) == ["1", "1"]


async def test_any_failure_to_get_a_token_is_auth_failed_and_is_retried(seller, new_receiver, receiver):
    cases = {
        "answered 401 (invalid_client)": reply(401, text=f'{{"error": "invalid_client", "got": "{CLIENT}"}}'),
        "answered 302": reply(302, headers={"Location": receiver.url}),
        "not JSON": reply(text="<html>"),
        "of at most 32 KiB": granting(padding="x" * 40_000),
        "printable ASCII": granting(access_token="a\r\nX-Admin: 1"),
        "No answer came within 5s": hang,
    }
    urls = {cause: (await new_receiver(answer)).url for cause, answer in cases.items()}
    urls["could not be resolved"] = "http://unknown.test"
    for cause, url in urls.items():
        await seller.add_endpoint(receiver.url, oauth2={"token_url": url, **CLIENT}, max_attempts=2, description=cause)
    await seller.publish()
    causes = {each["id"]: each["description"] for each in await seller.every(ENDPOINTS)}
    for row in await seller.attempts(2 * len(urls)):
        assert (row["error"], row["status_code"]) == ("auth_failed", None)
        assert causes[row["endpoint_id"]] in row["error_detail"]
        assert "s3cret" not in row["error_detail"]
    assert not receiver.requests


async def test_the_token_server_gets_the_endpoint_s_certificate_and_may_be_public(platform, seller, new_receiver):
    bank = trustme.CA()
    server = await new_receiver(granting(), ssl_context=serving(platform.public.issue_cert("127.0.0.1"), clients=bank))
    receiver = await new_receiver(ssl_context=serving(bank.issue_cert("127.0.0.1")))
    own = {"client_certificate": fields_of(bank.issue_cert("loja.test")), "ca_certificate": pem_of(bank)}
    await seller.add_endpoint(receiver.url, oauth2={"token_url": server.url, **CLIENT}, **own)
    await seller.publish()
    assert (await seller.attempts())[0]["error_detail"] is None


async def test_the_client_s_secret_is_masked_and_is_kept_only_for_the_same_server(seller):
    made = await seller.add_endpoint("https://loja.test", oauth2={"token_url": "https://id.test/token", **CLIENT})
    path, shown = f"{ENDPOINTS}/{made['id']}", made["oauth2"]
    assert shown["client_secret"] == "***"
    assert (await seller.patch(path, {"oauth2": shown}))["updated_at"] == made["updated_at"]
    for wrong in ({"token_url": "https://other.test/token"}, {"token_url": "https://a:b@id.test"}, {"client_id": " "}):
        await seller.patch(path, {"oauth2": shown | wrong}, expect=400)
    assert (await seller.patch(path, {"oauth2": None}))["oauth2"] is None
