"""A token that is given as a URL's user."""

from base64 import b64encode

from aiohttp import web
from msgspec.structs import replace

from reenvio.directory.changes import SaveEndpoint
from reenvio.model.audit import COMMAND_LINE
from reenvio.model.urls import Url
from tests.support.api import unique
from tests.support.attempts import finished
from tests.support.directory import copies
from tests.support.paths import ATTEMPTS, DELIVERIES, ENDPOINTS, EVENTS
from tests.support.refusals import assert_invalid, refused


def basic(token):
    return f"Basic {b64encode(f'{token}:'.encode()).decode()}"


async def everything_shown(seller):
    details = [await seller.get(f"{ATTEMPTS}/{each['id']}") for each in await seller.every(ATTEMPTS)]
    return str([details, *[await seller.get(path) for path in (ENDPOINTS, DELIVERIES, EVENTS)]])


async def test_it_is_sent_as_basic_auth_and_is_stored_and_shown_nowhere(stack, seller, new_receiver):
    async def echo(_request):
        return web.Response(text=f"hello {token}")

    token, receiver = unique("token"), await new_receiver(echo)
    url, shown = (receiver.url.replace("//", f"//{user}@") for user in (token, "***"))
    endpoint = await seller.add_endpoint(url)
    path = f"{ENDPOINTS}/{endpoint['id']}"
    assert (endpoint["url"], (await seller.patch(path, {"url": f"{shown}/new"}))["url"]) == (shown, f"{shown}/new")
    assert_invalid(await refused(seller, "PATCH", path, {"url": "http://***@127.0.0.1:1"}), "in place of ***")
    await seller.publish(postback_url=url)
    await finished(seller, await seller.post(f"{path}/ping"))
    await seller.attempts(3)

    assert [each.headers["Authorization"] for each in receiver.requests] == [basic(token)] * 3
    assert len((await seller.get(DELIVERIES, url=url))["data"]) == 1
    stored = [await stack.read(topic) for topic in ("directory", "deliveries", "urgent", "history")]
    assert token not in str(stored) + await everything_shown(seller)


async def test_one_that_the_release_stored_in_clear_is_masked_and_reseal_encrypts_it(new_stack, receiver):
    stack, token = await new_stack(), unique("token")
    await stack.serve()
    seller = await stack.seller()
    await seller.add_endpoint(receiver.url)
    async with copies(stack, 1) as [directory]:
        [endpoint] = directory.accounts.by_id[seller.account].endpoints
        in_clear = replace(endpoint, url=Url(receiver.url.replace("//", f"//{token}@")))
        await directory.change(COMMAND_LINE, seller.account, lambda: [SaveEndpoint(in_clear)])
    await seller.publish()
    await seller.attempts()
    assert token not in await everything_shown(seller)

    await stack.cli("reseal")
    await seller.publish()
    assert [each.headers["Authorization"] for each in await receiver.received(2)] == [basic(token)] * 2
    assert token not in str(await stack.read("directory-snapshots"))
