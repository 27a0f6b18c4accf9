"""What a receiver gets: the URL, the body, the headers and the signatures."""

import json
import time
from base64 import b64decode, b64encode
from importlib.metadata import version

from tests.end_to_end.checks import assert_signed, detail, outcome
from tests.support.raw_receiver import RawReceiver, response, says


def with_data(event, data):
    """The event as JSON, with these very bytes as its `data`."""
    return json.dumps(event | {"data": None}).encode().replace(b'"data": null', b'"data": ' + data)


async def test_data_is_sent_stored_and_resent_byte_for_byte(stack, seller, new_receiver):
    data = '{"b":10.10,"a":12345678901234567.89,\n "s":"ç😀","z":"\\u0000","a":1e400}'.encode()
    receiver, event = await new_receiver(500, 200), seller.event(created_at="2026-03-01T15:00:00Z")
    await seller.add_endpoint(receiver.url)
    await stack.produce(with_data(event, data))
    attempts = await seller.attempts(2)
    await seller.post(f"/v1/webhook-events/{attempts[0]['code']}/resend")

    head = f'{{"id":"{event["id"]}","object":"event","type":"charge.paid","mode":"test",'
    body = head.encode() + b'"created_at":"2026-03-01T15:00:00.000Z","data":' + data + b"}"
    assert [request.body for request in receiver.requests] == [body] * 3
    assert (await detail(seller, attempts[0]))["payload_raw"].encode() == body


async def test_an_event_at_the_size_limit_is_retried_like_any_other(stack, seller, new_receiver):
    receiver, event = await new_receiver(500, 500, 200), seller.event()
    await seller.add_endpoint(receiver.url)
    room = 256 * 1024 - len(with_data(event, b'{"s":""}'))
    data = b'{"s":"%b"}' % (b'\\"\\\\' * (room // 4)).ljust(room, b"a")
    await stack.produce(with_data(event, data))

    attempts = await seller.attempts(3)
    assert [each["status"] for each in attempts] == ["failed", "failed", "success"]
    assert all(request.body.endswith(data + b"}") for request in receiver.requests)
    assert (await detail(seller, attempts[2]))["payload_raw"].encode() == receiver.requests[2].body


async def test_a_retry_has_the_same_ids_and_a_fresh_signature(seller, new_receiver):
    receiver = await new_receiver(500, 200)
    secret = (await seller.add_endpoint(receiver.url))["secret"]
    began, event = int(time.time()), await seller.produce()
    [code] = {attempt["code"] for attempt in await seller.attempts(2)}

    assert code.startswith("hook_")
    assert len(b64decode(secret.removeprefix("whsec_"), validate=True)) == 32
    times = [int(request.headers["webhook-timestamp"]) for request in receiver.requests]
    assert began <= times[0] < times[1] <= time.time()
    for number, request in enumerate(receiver.requests, 1):
        expected = {
            "Content-Type": "application/json",
            "User-Agent": f"Reenvio/{version('reenvio')}",
            "X-Account": seller.account,
            "X-Event-Id": event["id"],
            "X-Event-Type": "charge.paid",
            "X-Hook-Id": code,
            "X-Attempt": str(number),
        }
        assert (request.method, {name: request.headers[name] for name in expected}) == ("POST", expected)
        assert_signed(request, secret)


async def test_body_id_delivery_gives_each_endpoint_its_own_id(seller, receiver):
    secrets = {
        path: (await seller.add_endpoint(receiver.url + path, body_id="delivery"))["secret"] for path in ("/a", "/b")
    }
    event = await seller.produce()

    requests = await receiver.received(2)
    assert len({request.json["id"] for request in requests}) == 2
    for request in requests:
        assert (request.json["id"], request.json["event_id"]) == (request.headers["X-Hook-Id"], event["id"])
        assert_signed(request, secrets[request.path])


async def test_a_secret_brought_from_another_sender_signs_as_it_is(seller, receiver):
    await seller.add_endpoint(receiver.url, secret="an old secret, not base64!")
    await seller.produce()
    assert_signed(*await receiver.received(), "an old secret, not base64!")


async def test_both_secrets_sign_during_a_rotation_s_grace(seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url)
    rotated = await seller.post(f"/v1/me/webhook-endpoints/{endpoint['id']}/rotate-secret")
    await seller.produce()
    assert_signed(*await receiver.received(), rotated["secret"], endpoint["secret"])


async def test_each_mode_has_its_own_postback_secret(seller, receiver):
    live = seller.in_mode("live")
    secrets = {each.mode: (await each.get("/v1/me/postback-secret"))["secret"] for each in (seller, live)}
    for each in (seller, live):
        await each.produce(postback_url=receiver.url)

    assert secrets["live"] != secrets["test"]
    for request in await receiver.received(2):
        assert_signed(request, secrets[request.json["mode"]])


async def test_a_url_s_credentials_become_basic_auth(seller, receiver):
    url = f"http://jo%C3%A3o:p%40ss:€@127.0.0.1:{receiver.port}/in"
    await seller.add_endpoint(url)
    await seller.produce(postback_url=url)

    for attempt in await seller.attempts(2):
        shown = await detail(seller, attempt)
        assert shown["url"] == f"http://jo%C3%A3o:***@127.0.0.1:{receiver.port}/in"
        assert shown["request_headers"]["Authorization"] == "***"
    basic = "Basic " + b64encode("joão:p@ss:€".encode()).decode()
    sent = [(each.path, each.headers["Host"], each.headers["Authorization"]) for each in receiver.requests]
    assert sent == [("/in", f"127.0.0.1:{receiver.port}", basic)] * 2


async def test_the_path_and_query_are_sent_as_registered(seller, enter):
    untouched = ["/a%3Ab?x=%2F%40", "/a/../b/./c//d", "/%7e?b=2&a=1&a", "/a+b?c+d=[1]|{2}", "/100%", "/empty?"]
    on_the_wire = {path: path for path in untouched} | {
        "/trailing ": "/trailing",
        "/ação?q=é b": "/a%C3%A7%C3%A3o?q=%C3%A9%20b",
        "/page#part": "/page",
        "?only=query": "/?only=query",
        "": "/",
    }
    receiver = await enter(RawReceiver(says(response())))
    for path in on_the_wire:
        await seller.add_endpoint(receiver.url + path)
    await seller.produce()

    await seller.attempts(len(on_the_wire))
    assert sorted(head.split()[1].decode() for head in receiver.requests) == sorted(on_the_wire.values())


async def test_an_ipv6_host_keeps_its_brackets_and_port(seller, receiver):
    """The mapped form of 127.0.0.1, since some machines have no ::1."""
    await seller.produce(postback_url=f"http://[::ffff:7f00:1]:{receiver.port}/in")
    assert outcome(*await seller.attempts()) == ("success", None, 200)
    assert receiver.requests[0].headers["Host"] == f"[::ffff:7f00:1]:{receiver.port}"


async def test_a_url_that_cannot_be_used_fails_only_its_own_delivery(seller, receiver):
    refusal = await seller.post("/v1/me/webhook-endpoints", {"url": "http://a..b/"}, expect=400)
    assert refusal["error"]["code"] == "invalid_request"
    await seller.add_endpoint(receiver.url)
    urls = ["http://a..b/", "ftp://loja.test", "loja", "http://", f"{receiver.url}/a\r\nb", "\0", "x" * 3000, 7, {}]
    for url in urls:
        await seller.produce(postback_url=url)

    attempts = await seller.attempts(2 * len(urls))
    assert sorted((each["target"], each["attempt"], *outcome(each)) for each in attempts) == [
        *[("endpoint", 1, "success", None, 200)] * len(urls),
        *[("postback", 1, "dead", "invalid_url", None)] * len(urls),
    ]
