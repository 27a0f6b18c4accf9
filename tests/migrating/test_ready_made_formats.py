"""The formats in deploy/formats, checked as their receivers check them, and how their requests are shown."""

import hmac
import json
import re
import shutil
from datetime import datetime
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from Adyen.util import is_valid_hmac_notification
from aiohttp import web

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from tests.support.api import unique
from tests.support.guide import EXAMPLES, follow
from tests.support.paths import ENDPOINTS

FOLDER = Path(__file__).parents[2] / "deploy" / "formats"
PAYMENT = {"id": "7914073381342284", "amount": 1130, "currency": "BRL", "success": True}
PHP_SCRIPT = """<?php
$signature = 'sha256=' . hash_hmac('sha256', file_get_contents('php://input'), 'the secret of the shop');
http_response_code(hash_equals($signature, $_SERVER['HTTP_X_HUB_SIGNATURE']) ? 200 : 401);
file_put_contents(__DIR__ . '/post.json', json_encode($_POST));
"""


@pytest.fixture(scope="module", autouse=True)
async def saved(stack):
    for file in FOLDER.glob("*.json"):
        await stack.admin.put(f"/v1/admin/formats/{file.stem}", json.loads(file.read_text()))


async def shown(seller, count=1):
    return await seller.get(f"/v1/webhook-deliveries/{(await seller.attempts(count))[-1]['id']}")


async def test_adyen_s_package_accepts_every_attempt_and_no_changed_one(stack, new_receiver):
    seller, receiver = await stack.seller(format="adyen"), await new_receiver(500, 500, 200)
    key = (await seller.add_endpoint(receiver.url, max_attempts=2))["secret"]
    await seller.publish(type="AUTHORISATION", order_code='Pedido: "ação"\\1', data={"object": PAYMENT})
    first = await shown(seller, 2)
    await seller.post(f"/v1/webhook-deliveries/{first['id']}/retry")
    await receiver.received(3)
    await seller.publish(type="REFUND", data={"object": PAYMENT | {"id": 8, "original_id": None, "success": False}})
    requests = await receiver.received(4)
    assert [is_valid_hmac_notification(each.json, key) for each in requests] == [True] * 4
    assert not is_valid_hmac_notification(json.loads(requests[0].body.replace(b"1130", b"1131")), key)
    item = requests[2].json["notificationItems"][0]["NotificationRequestItem"]
    assert (item["amount"], item["success"], requests[2].json["live"]) == (
        {"currency": "BRL", "value": 1130},
        "true",
        "false",
    )
    assert item["merchantReference"] == 'Pedido: "ação"\\1'
    assert first["payload_raw"] == requests[1].body.decode().replace(item["additionalData"]["hmacSignature"], "***")


async def test_the_manual_s_commands_preview_the_very_request_that_is_later_sent(stack, seller, receiver):
    endpoint = await seller.add_endpoint(receiver.url, secret="ab" * 16)
    event = seller.event(type="AUTHORISATION", created_at="2026-03-01T12:00:00Z", data={"object": PAYMENT})
    (stack.folder / "event.json").write_text(json.dumps(event))
    shutil.copytree(FOLDER, stack.folder / "deploy" / "formats")
    printed = await follow(stack, EXAMPLES["ready-made"])
    await seller.patch(f"{ENDPOINTS}/{endpoint['id']}", {"format": "adyen"})
    await stack.produce(json.dumps(event).encode())
    [request] = await receiver.received()
    assert f"\n\n{request.body.decode()}\n" in printed
    assert (
        f"POST {receiver.url}/pix ("
        in (await stack.cli("preview", "--format", "pix", stack.folder / "event.json")).stdout
    )
    (wrong := stack.folder / "wrong.json").write_text('{"headers": {"A": "{object.id}"}}')
    refused = await stack.cli("preview", "--format", wrong, stack.folder / "event.json", check=False)
    assert "`headers.A` holds '{object.id}'" in refused.stderr


async def test_a_pix_callback_follows_the_central_bank_s_rules(seller, receiver):
    pix = {"endToEndId": "E" + "1" * 31, "txid": "c3" * 16, "valor": "110.00", "horario": "2026-03-01T12:00:00.358Z"}
    await seller.add_endpoint(f"{receiver.url}/webhook/?chave=1", format="pix")
    await seller.publish(data={"object": pix | {"devolucoes": []}})
    [request] = await receiver.received()
    assert (request.path, request.headers["Content-Type"]) == ("/webhook/pix?chave=1", "application/json")
    assert request.json == {"pix": [pix | {"devolucoes": []}]}
    [got] = request.json["pix"]
    assert re.fullmatch(r"[a-zA-Z0-9]{32}", got["endToEndId"])
    assert re.fullmatch(r"\d{1,10}\.\d{2}", got["valor"])
    assert datetime.fromisoformat(got["horario"]).tzinfo
    assert (await shown(seller))["url"] == receiver.url + request.path


@pytest.mark.parametrize("payment_id", [123456789, "ORD01JQ4S"])
async def test_mercado_pago_s_manifest_gives_our_signature(seller, receiver, payment_id):
    secret = (await seller.add_endpoint(f"{receiver.url}/?cliente=a", format="mercado-pago"))["secret"]
    await seller.publish(type="payment.updated", data={"object": {"id": payment_id}})
    [request] = await receiver.received()
    query, signed = (
        dict(parse_qsl(urlsplit(request.path).query)),
        dict(parse_qsl(request.headers["x-signature"], separator=",")),
    )
    manifest = f"id:{query['data.id'].lower()};request-id:{request.headers['x-request-id']};ts:{signed['ts']};"
    assert signed["v1"] == hmac.new(secret.encode(), manifest.encode(), "sha256").hexdigest()
    assert query == {"cliente": "a", "data.id": str(payment_id), "type": "payment"}
    expected = {"action": "payment.updated", "type": "payment", "live_mode": False, "data": {"id": str(payment_id)}}
    assert request.json.items() >= expected.items()


@pytest.mark.slow
async def test_real_php_reads_a_form_into_the_structure_of_the_event_s_data(stack, seller, tmp_path):
    (tmp_path / "index.php").write_text(PHP_SCRIPT)
    address = f"{LOOPBACK}:{free_port()}"
    php = Process("PHP", ["php", "-S", address, "-t", tmp_path], log=tmp_path / "php.log")
    same = {"nome": "João & Cia + 1 = 2 %41 🙂\r\n", "items": [{"sku.a b": "x"}, ["y", "z"]], "a&b=c": "d"}
    other = {"valor": 19.9, "paid": True, "refunded": False, "list": [None, 7], "meta": {"x][status": "paid"}}
    try:
        await php.wait_until_logged("started")
        await seller.add_endpoint(f"http://{address}", format="php-form", secret="the secret of the shop")
        await seller.publish(data=same | other)
        attempt = await shown(seller)
    finally:
        await php.stop(grace=5)
    assert (attempt["status_code"], attempt["payload"]) == (200, same | other)
    as_text = {"valor": "19.9", "paid": "1", "refunded": "0", "list": ["", "7"], "meta": {"x%5D%5Bstatus": "paid"}}
    assert json.loads((tmp_path / "post.json").read_text()) == same | as_text


async def test_a_signature_in_the_query_is_shown_and_stored_nowhere(stack, seller, new_receiver):
    async def echo(request):
        return web.Response(status=302, headers={"Location": request.raw_path}, text=request.raw_path)

    format = {"body": "form", "query": {"s": "{signature}", "to": "{/buyer}"}, "encoding": "base64", "headers": {}}
    await stack.admin.put(f"/v1/admin/formats/{(name := unique('f'))}", format)
    receiver = await new_receiver(echo)
    await seller.add_endpoint(receiver.url, format=name, max_attempts=1)
    await seller.publish(data={"buyer": "Ana"})
    attempt, [request] = await shown(seller), receiver.requests
    assert (attempt["url"], attempt["payload_raw"]) == (f"{receiver.url}?s=***&to=Ana", "buyer=Ana")
    signature = request.path.removeprefix("/?s=")[:30]
    assert signature not in str([attempt, [each.value for each in await stack.read("history")]])


async def test_an_event_that_cannot_be_rendered_fails_at_once_and_stops_nothing_else(stack, seller, new_receiver):
    await stack.admin.put(f"/v1/admin/formats/{(name := unique('f'))}", {"url_suffix": "/{/object/to}", "headers": {}})
    receiver, other = await new_receiver(), await new_receiver()
    await seller.add_endpoint(receiver.url, format=name, ordered=True)
    await seller.add_endpoint(other.url)
    for to in ("..", "paid"):
        await seller.publish(data={"object": {"id": "ch_1", "to": to}})
    [failed] = [each for each in await seller.attempts(4) if each["error"]]
    assert ([each.path for each in receiver.requests], len(other.requests)) == (["/paid"], 2)
    assert (failed["status"], failed["error"], failed["attempt"]) == ("dead", "format_failed", 1)
    assert failed["error_detail"].startswith(f"The format {name} could not make a request. A value of the event")
    attempt = await seller.get(f"/v1/webhook-deliveries/{failed['id']}")
    assert (attempt["url"], attempt["request_headers"], attempt["payload"]["object"]["to"]) == (receiver.url, {}, "..")


async def test_a_secret_that_a_format_cannot_sign_with_is_refused_wherever_they_would_meet(stack, seller):
    account, url = f"/v1/admin/accounts/{seller.account}", "https://loja.test"
    plain = f"{ENDPOINTS}/{(await seller.add_endpoint(url))['id']}"
    refusals = [
        await seller.post(ENDPOINTS, {"url": url, "format": "adyen", "secret": "z" * 32}, expect=400),
        await seller.patch(plain, {"format": "adyen"}, expect=400),
        await stack.admin.patch(account, {"format": "adyen"}, expect=400),
    ]
    await seller.post(f"{plain}/rotate-secret", {"secret": "ab" * 16})
    warnings = (await stack.admin.patch(account, {"format": "adyen"}))["warnings"]
    refusals.append(await seller.post(f"{plain}/rotate-secret", {"secret": "z" * 32}, expect=400))
    assert all("is not hex" in each["error"]["message"] for each in refusals)
    assert [each.split(" fail")[0] for each in warnings] == ["Postbacks in live mode", "Postbacks in test mode"]
    for path in (f"{plain}/rotate-secret", "/v1/me/postback-secret/rotate"):
        assert len(bytes.fromhex((await seller.post(path, {}))["secret"])) == 32
