"""Whatever a receiver does with a POST, the row says what happened."""

import re
import socket
from contextlib import AsyncExitStack

import pytest
from aiohttp import web

from tests.end_to_end.checks import detail, outcome, try_once
from tests.support.pages import Visitor
from tests.support.raw_receiver import RawReceiver, never_ends, response, says, says_and_closes, says_and_resets
from tests.support.receiver import reply
from tests.support.waiting import eventually

OK = b"HTTP/1.1 200 OK\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"
GIGABYTE = OK + b"Content-Length: 1000000000\r\n\r\n"

SUCCESS = ("success", None, 200)
TIMEOUT = ("dead", "timeout", None)
CUT_OFF = ("dead", "connection_failed", None)
NOT_HTTP = ("dead", "invalid_response", None)

CASES = {
    "204": (says(b"HTTP/1.1 204 No Content\r\n\r\n"), ("success", None, 204)),
    "204 with a body": (says(response(204, body=b"thanks")), ("success", None, 204)),
    "299": (says(response(299)), ("success", None, 299)),
    "no reason phrase": (says(b"HTTP/1.1 200\r\nContent-Length: 0\r\n\r\n"), SUCCESS),
    "bare line feeds": (says(b"HTTP/1.1 200 OK\nContent-Length: 0\n\n"), SUCCESS),
    "plain body labelled gzip": (says(response(200, b"Content-Encoding: gzip", body=b"plain")), SUCCESS),
    "9 KB header": (says(response(200, b"X-Debug: " + b"a" * 9000)), SUCCESS),
    "200 headers": (says(response(200, *(b"X-%d: a" % number for number in range(200)))), SUCCESS),
    "a length twice": (says(response(200, b"Content-Length: 2", body=b"ok")), SUCCESS),
    "two lengths": (says_and_closes(response(200, b"Content-Length: 7", body=b"ok")), SUCCESS),
    "a length that is no number": (says_and_closes(OK + b"Content-Length: many\r\n\r\nok"), SUCCESS),
    "a length and chunks": (says(response(200, b"Transfer-Encoding: chunked", body=b"2\r\nok\r\n0\r\n\r\n")), SUCCESS),
    "a line that is no header": (says(response(200, b"Warning in line 3", b"X Y : z", b" folded", b": \0")), SUCCESS),
    "an odd status line": (says(b"http/1.1  200\tOK\r\nContent-Length: 0\r\n\r\n"), SUCCESS),
    "head cut short": (says_and_closes(OK + b"Server: ng"), SUCCESS),
    "declared Latin-1": (
        says(response(200, b"Content-Type: text/html; charset=ISO-8859-1", body=b"Cobran\xe7a")),
        SUCCESS,
    ),
    "Latin-1 header": (says(response(200, b"X-Loja: S\xe3o Jo\xe3o")), SUCCESS),
    "broken cookie": (says(response(200, b'Set-Cookie: \xff=";;=; expires=never')), SUCCESS),
    "broken chunks in the same packet": (says(CHUNKED + b"not a size\r\n"), SUCCESS),
    "broken chunks later": (says(CHUNKED, b"not a size\r\n"), SUCCESS),
    "surplus bytes in the same packet": (says(response(body=b"ok") + b"<br>Warning: line 3"), SUCCESS),
    "500 with surplus bytes": (says(response(500, body=b"no") + b"<br>Warning"), ("dead", "http_error", 500)),
    "100 Continue first": (says(b"HTTP/1.1 100 Continue\r\n\r\n", response()), SUCCESS),
    "103 in the same packet": (says(b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + response()), SUCCESS),
    "HTTP/1.0 with no length": (says_and_closes(b"HTTP/1.0 200 OK\r\n\r\nthanks"), SUCCESS),
    "no length and no close": (says(b"HTTP/1.0 200 OK\r\n\r\nthanks"), SUCCESS),
    "body cut short": (says_and_closes(GIGABYTE + b"thanks"), SUCCESS),
    "reset in the body": (says_and_resets(GIGABYTE + b"thanks"), SUCCESS),
    "Latin-1 body": (says(response(body="ação".encode("latin-1"))), SUCCESS),
    "NUL in the body": (says(response(body=b"a\0b")), SUCCESS),
    "letter across the cut": (says(response(body=b"a" * 1023 + "çb".encode())), SUCCESS),
    "flooding body": (never_ends(GIGABYTE, b"a" * 65536), SUCCESS),
    "dripping body": (never_ends(GIGABYTE, b"a", pause=1), SUCCESS),
    "SiteGround's challenge": (says(response(202, b"SG-Captcha: challenge")), ("dead", "http_error", 202)),
    "AWS's challenge": (says(response(202, b"x-amzn-waf-action:Challenge ")), ("dead", "http_error", 202)),
    "AWS's captcha": (says(response(405, b"X-Amzn-Waf-Action: captcha")), ("dead", "http_error", 405)),
    "Cloudflare's challenge": (says(response(403, b"cf-mitigated: challenge")), ("dead", "http_error", 403)),
    "202 from behind firewalls": (
        says(response(202, b"SG-Captcha: passed", b"X-Cf-Mitigated: challenge", body=b"\nSG-Captcha: challenge")),
        ("success", None, 202),
    ),
    "404": (says(response(404, body=b"no such page")), ("dead", "http_error", 404)),
    "silence": (says(), TIMEOUT),
    "dripping head": (never_ends(OK + b"X-Slow: ", b"a", pause=0.2), TIMEOUT),
    "endless 100 Continue": (never_ends(b"", b"HTTP/1.1 100 Continue\r\n\r\n", pause=0.1), TIMEOUT),
    "flooding header": (never_ends(OK + b"X-Long: ", b"a" * 65536), NOT_HTTP),
    "flood of headers": (never_ends(OK, b"X-Again: a\r\n" * 1000), NOT_HTTP),
    "another protocol": (says(b"SSH-2.0-OpenSSH_9.6\r\n"), NOT_HTTP),
    "a page with no head": (says_and_closes(b"<html>200 OK</html>\r\n\r\n"), NOT_HTTP),
    "close without a word": (says_and_closes(b""), CUT_OFF),
    "reset without a word": (says_and_resets(), CUT_OFF),
}
EXCERPTS = {
    "204": "",
    "a length and chunks": "ok",
    "declared Latin-1": "Cobrança",
    "plain body labelled gzip": "plain",
    "HTTP/1.0 with no length": "thanks",
    "no length and no close": "thanks",
    "Latin-1 body": "a\ufffd\ufffdo",
    "NUL in the body": "a\ufffdb",
    "letter across the cut": "a" * 1023,
    "flooding body": "a" * 1024,
    "404": "no such page",
}


@pytest.fixture(scope="module")
async def receivers():
    async with AsyncExitStack() as opened:
        yield {case: await opened.enter_async_context(RawReceiver(answer)) for case, (answer, _) in CASES.items()}


@pytest.fixture(scope="module")
async def attempts(stack, receivers):
    return await try_once(await stack.seller(), {case: receiver.url for case, receiver in receivers.items()})


@pytest.mark.parametrize("case", CASES)
def test_one_post_leaves_one_row_with_the_right_outcome(attempts, receivers, case):
    attempt = attempts[case]
    assert outcome(attempt) == CASES[case][1]
    assert bool(attempt["error_detail"]) == bool(attempt["error"])
    assert len(receivers[case].requests) == 1


@pytest.mark.parametrize("case", EXCERPTS)
def test_the_excerpt_is_readable_text(attempts, case):
    assert attempts[case]["response_body_excerpt"] == EXCERPTS[case]


def test_a_challenge_names_its_firewall(attempts):
    cases = "SiteGround's challenge", "AWS's challenge", "AWS's captcha", "Cloudflare's challenge"
    named = [re.findall(r"A firewall \((.+)\)", attempts[case]["error_detail"] or "") for case in cases]
    assert named == [["SiteGround"], ["AWS WAF"], ["AWS WAF"], ["Cloudflare"]]


async def test_a_challenged_post_is_retried_and_its_page_names_the_firewall(seller, new_receiver):
    receiver = await new_receiver(reply(202, headers={"SG-Captcha": "challenge"}), 202)
    await seller.add_endpoint(receiver.url)
    await seller.produce()
    attempts = await seller.attempts(2)
    assert [outcome(each) for each in attempts] == [("failed", "http_error", 202), ("success", None, 202)]
    visitor, path = await Visitor.by_key(seller), f"/dashboard/attempts/{attempts[0]['id']}"
    for language, text in {"en": "A firewall (SiteGround)", "pt": "Um firewall (SiteGround)"}.items():
        assert text in (await visitor.request("GET", path, headers={"Accept-Language": language})).body.decode()


@pytest.mark.usefixtures("attempts")
@pytest.mark.parametrize("case", ["flooding body", "dripping body", "dripping head", "flood of headers"])
async def test_an_endless_answer_is_hung_up_on(receivers, case):
    await eventually(lambda: not receivers[case].open_connections)


def test_a_silent_receiver_is_given_all_of_the_timeout(attempts):
    assert 2000 <= attempts["silence"]["response_ms"] < 4000  # and not twice that


async def test_a_closed_port_is_a_failed_connection(seller):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        attempts = await try_once(seller, {"closed": f"http://127.0.0.1:{not_listening.getsockname()[1]}"})
    assert outcome(attempts["closed"]) == CUT_OFF


async def test_a_redirect_is_a_failure_and_is_not_followed(seller, new_receiver):
    elsewhere = await new_receiver(200)
    for status in (301, 302, 307, 308):
        moved = await new_receiver(reply(status, headers={"Location": elsewhere.url}))
        await seller.add_endpoint(moved.url, retry_schedule=["1d"])
    await seller.produce()

    outcomes = {outcome(attempt) for attempt in await seller.attempts(4)}
    assert outcomes == {("failed", "http_error", status) for status in (301, 302, 307, 308)}
    assert elsewhere.requests == []


async def test_a_redirect_s_location_is_shown_without_secrets(seller, new_receiver):
    moved = await new_receiver(reply(301, headers={"Location": "https://www.loja.test/hook?token=open-sesame"}))
    [attempt] = (await try_once(seller, {"moved": moved.url.replace("//", "//ana:open-sesame@")})).values()
    assert attempt["error_detail"].endswith("Location: https://www.loja.test/hook?token=***********")


async def test_a_post_accepts_anything_uncompressed_unless_its_endpoint_says_otherwise(seller, enter):
    plain, custom = [await enter(RawReceiver(says(response()))) for _ in range(2)]
    await seller.add_endpoint(custom.url, headers={"accept": "text/plain"})
    await seller.produce(postback_url=plain.url)
    await seller.attempts(2)
    assert [sorted(re.findall(rb"(?i)\n(accept.*)\r", each.requests[0])) for each in (plain, custom)] == [
        [b"Accept-Encoding: identity", b"Accept: */*"],
        [b"Accept-Encoding: identity", b"accept: text/plain"],
    ]


@pytest.mark.parametrize("head", [response(204, body=b"thanks")[:-6], b"HTTP/1.1 204 No Content\r\n\r\n"], ids=len)
async def test_a_body_that_comes_after_its_204_does_not_fail_the_next_post(seller, enter, head):
    async def answer(writer):
        writer.write(b"thanks" * (writer in answered) + head)  # as late as can be: after the next request
        answered.add(writer)

    answered, receiver = set(), await enter(RawReceiver(answer))
    await seller.add_endpoint(receiver.url, max_attempts=1)
    for count in (1, 2):
        await seller.produce()
        attempts = await seller.attempts(count)
    assert ([each["status"] for each in attempts], len(receiver.requests)) == (["success"] * 2, 2)


@pytest.mark.parametrize("hang_up", [says_and_closes(b""), says_and_resets()], ids=["closed", "reset"])
async def test_a_stale_connection_costs_no_attempt(seller, enter, hang_up):
    receiver = await enter(RawReceiver(says(response()), hang_up, says(response())))
    await seller.add_endpoint(receiver.url)
    for count in (1, 2):
        await seller.produce()
        attempts = await seller.attempts(count)

    assert [(each["attempt"], each["status"]) for each in attempts] == [(1, "success")] * 2
    assert (len(receiver.requests), receiver.connections) == (3, 2)


async def test_a_stale_connection_is_replaced_only_once(seller, enter):
    receiver = await enter(RawReceiver(says(response()), says_and_closes(b"")))
    await seller.add_endpoint(receiver.url, max_attempts=1)
    for count in (1, 2):
        await seller.produce()
        attempts = await seller.attempts(count)

    assert [outcome(each) for each in attempts] == [SUCCESS, CUT_OFF]
    assert len(receiver.requests) == 3


async def test_a_surplus_answer_is_not_taken_for_the_next_post_s(seller, enter):
    receiver = await enter(RawReceiver(says(response(200) + response(200)), says(response(500))))
    await seller.add_endpoint(receiver.url, max_attempts=1)
    for count in (1, 2):
        await seller.produce()
        attempts = await seller.attempts(count)

    assert [each["status_code"] for each in attempts] == [200, 500]


async def test_no_cookie_is_kept(seller, new_receiver):
    receiver = await new_receiver(reply(500, headers={"Set-Cookie": "session=1"}), 200)
    await seller.add_endpoint(f"http://localhost:{receiver.port}")  # cookie jars pass over bare addresses anyway
    await seller.produce()

    assert [request.headers.get("Cookie") for request in await receiver.received(2)] == [None, None]


async def test_what_a_receiver_echoes_is_stored_without_signatures_or_credentials(stack, seller, new_receiver):
    async def echo(request):
        return web.json_response(dict(request.headers))

    receiver = await new_receiver(echo)
    url = f"http://loja:open-sesame@127.0.0.1:{receiver.port}"
    endpoint = await seller.add_endpoint(url, headers={"X-Token": "a-token-of-the-seller"})
    await seller.produce()

    shown = await detail(seller, *await seller.attempts())
    sent = receiver.requests[0].headers
    assert sent["X-Hook-Id"] in shown["response_body_excerpt"]
    records = [record.value for topic in ("history", "deliveries", "directory") for record in await stack.read(topic)]
    stored = "".join([str(shown), str(records), *(process.output() for process in stack.processes)])
    signatures = [sent["X-Signature"][-64:], sent["webhook-signature"][3:-1]]
    for secret in (*signatures, sent["Authorization"][6:-2], sent["X-Token"], "open-sesame", endpoint["secret"]):
        assert secret not in stored
