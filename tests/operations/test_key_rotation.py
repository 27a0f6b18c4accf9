"""Replacing REENVIO_SECRET_KEY."""

from base64 import b64encode

import trustme

from reenvio.client import verify
from tests.support.certificates import TLS_TIMEOUT, fields_of, pem_of, serving
from tests.support.receiver import reply
from tests.support.refusals import one_line


async def test_after_a_reseal_the_old_key_can_go_and_receivers_notice_nothing(new_stack, new_receiver):
    stack = await new_stack(delivery_timeout=TLS_TIMEOUT)
    before = await stack.serve("api")
    seller = await stack.seller()
    receiver, authority = await new_receiver(), trustme.CA()
    bank = await new_receiver(
        reply(text='{"access_token": "granted"}'),
        ssl_context=serving(authority.issue_cert("127.0.0.1"), clients=authority),
    )
    await seller.add_endpoint(
        bank.url,
        client_certificate=fields_of(authority.issue_cert("loja.test")),
        ca_certificate=pem_of(authority),
        oauth2={"token_url": bank.url, "client_id": "loja", "client_secret": "sesame", "client_auth": "body"},
    )
    url = receiver.url.replace("//", "//loja:senha@")
    endpoint = await seller.add_endpoint(f"{url}/hooks", headers={"X-Token": "abc"})
    path = f"/v1/me/webhook-endpoints/{endpoint['id']}"
    rotated = await seller.post(f"{path}/rotate-secret", {})
    postback, shown = await seller.get("/v1/me/postback-secret"), await seller.get(path)
    await before.stop()

    old, stack.settings["secret_key"] = stack.settings["secret_key"], "the-key-that-replaces-it"
    assert "REENVIO_OLD_SECRET_KEYS" in one_line(await stack.cli("reseal", check=False))
    assert "of 1 account(s)" in (await stack.cli("reseal", old_secret_keys=old)).stdout
    assert "of 0 account(s)" in (await stack.cli("reseal")).stdout

    await stack.serve()
    event = await seller.publish(postback_url=f"{receiver.url}/pix")
    hook, pix = sorted(await receiver.received(2), key=lambda request: request.path)
    for request, holder in [(hook, endpoint), (hook, rotated), (pix, postback)]:
        assert verify(request.body, request.headers, holder["secret"])["id"] == event["id"]
    assert hook.headers["Authorization"] == f"Basic {b64encode(b'loja:senha').decode()}"
    assert hook.headers["X-Token"] == "abc"
    assert await seller.get(path) == shown
    asked, posted = await bank.received(2)
    assert (b"client_secret=sesame" in asked.body, posted.headers["Authorization"]) == (True, "Bearer granted")


async def test_a_test_charge_can_be_paid_after_its_postback_s_key_has_gone(new_stack, receiver):
    stack = await new_stack()
    before = await stack.serve()
    seller = await stack.seller()
    await seller.publish(data={"object": {"id": "ch_1"}}, postback_url=receiver.url.replace("//", "//loja:senha@"))
    await seller.attempts()
    await before.stop()
    old, stack.settings["secret_key"] = stack.settings["secret_key"], "the-key-that-replaces-it"
    await stack.cli("reseal", old_secret_keys=old)

    await stack.serve()
    await seller.post("/v1/test/charges/ch_1/pay", expect=202)
    assert ["Authorization" in each.headers for each in await receiver.received(2)] == [True, False]
