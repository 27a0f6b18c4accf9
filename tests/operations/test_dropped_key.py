"""A secret key that is dropped while a waiting delivery still needs it."""

from tests.support.waiting import eventually


async def test_a_password_that_cannot_be_decrypted_raises_the_outage_alert(new_stack, receiver):
    stack = await new_stack()
    await stack.serve("api")
    await stack.serve(
        "fanout", secret_key="a key that the dispatcher lacks", old_secret_keys=stack.settings["secret_key"]
    )
    dispatcher = await stack.serve("dispatcher")

    await (await stack.seller()).publish(postback_url=receiver.url.replace("//", "//loja:password@"))

    await eventually(lambda: "cannot open a secret" in dispatcher.output())
    async with stack.http.get(f"{dispatcher.url}/metrics") as metrics:
        assert 'reenvio_outage_retries_total{step="decrypt a secret"} 1.0' in await metrics.text()
    assert receiver.requests == []
