"""The API and the dashboard behind nginx with TLS, set up as docs/deploying.md says."""

import re
import ssl
from pathlib import Path

import aiohttp
import pytest

from reenvio.cli.local.ports import free_port
from tests.support.nginx import Nginx

DEPLOYING = Path(__file__).parents[2] / "docs" / "deploying.md"


@pytest.mark.parametrize("has_public_url", [True, False])
async def test_a_seller_signs_in_by_link_and_live_mode_takes_no_plain_http(
    new_stack, receiver, tmp_path, enter, has_public_url
):
    stack, port = await new_stack(allow_http=None), free_port()
    [locations] = re.findall(r"```nginx\n(.*?)```", DEPLOYING.read_text(), re.DOTALL)
    nginx = await enter(Nginx(tmp_path, locations.replace("127.0.0.1:8080", f"127.0.0.1:{port}")))
    await stack.serve(port=port, public_url=nginx.tls_url if has_public_url else None)
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=nginx.ca_file))
    browser = await enter(aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True)))
    seller = await stack.seller("live")

    async def call(method, path, **options):
        async with browser.request(method, nginx.tls_url + path, **options) as answer:
            return answer.status, await answer.text()

    links = f"{nginx.tls_url}/v1/admin/accounts/{seller.account}/portal-links"
    async with browser.post(links, headers=stack.admin.headers) as made:
        link = (await made.json())["url"]
    assert link.startswith(f"{nginx.tls_url}/dashboard/portal/")
    async with browser.post(link, headers={"Origin": nginx.tls_url}) as page:
        assert (page.status, str(page.url)) == (200, f"{nginx.tls_url}/dashboard")
        assert {"Secure", "HttpOnly"} <= set(page.history[0].headers["Set-Cookie"].split("; "))
        form = {"csrf": re.search(r'name="csrf" value="([^"]+)', await page.text())[1], "url": receiver.url}
    own_site, new = {"Origin": nginx.tls_url}, "/dashboard/endpoints/new"
    assert (await call("POST", new, data=form, headers={"Origin": "https://other.test"}))[0] == 403
    for status, text in (
        await call("POST", new, data=form, headers=own_site),
        await call("POST", "/v1/me/webhook-endpoints", json={"url": receiver.url}, headers=seller.headers),
    ):
        assert (status, "https://" in text) == (400, True)
    assert (await call("POST", new, data=form | {"url": "https://loja.test", "events": "other"}, headers=own_site))[
        0
    ] == 200
    assert [(await call("GET", path))[0] for path in ("/metrics", "/readyz", "/openapi.json")] == [404, 404, 200]

    for each in (seller, seller.in_mode("test")):
        await each.publish(postback_url=receiver.url)
    assert [(await each.attempts())[0]["error"] for each in (seller, seller.in_mode("test"))] == ["invalid_url", None]
    assert [each.json["mode"] for each in receiver.requests] == ["test"]
