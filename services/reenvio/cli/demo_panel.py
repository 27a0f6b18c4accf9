"""The demo's stand-in for a platform's panel. It is at `localhost`, which is another site than the dashboard's."""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from importlib.resources import files

from aiohttp import web

from reenvio.cli.demo_api import DemoAccount
from reenvio.cli.demo_receivers import serve_on_loopback
from reenvio.runtime.errors import Fatal


class DemoPanel:
    """It has no sign-in, so it answers only on loopback, under its own name, and gives links only to its pages."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._host = f"localhost:{port}"
        self.url = f"http://{self._host}"

    async def start(self, started: AsyncExitStack, accounts: Mapping[str, DemoAccount]) -> None:
        """Serve a page for each account, at the path that is its key."""
        html = files(__package__).joinpath("demo_panel.html").read_text(encoding="utf-8")

        async def page(request: web.Request) -> web.Response:
            self._check_host(request)
            marked = html.replace(f'href="{request.path}"', f'href="{request.path}" aria-current="page"')
            return web.Response(text=marked, content_type="text/html", headers={"X-Frame-Options": "DENY"})

        async def link(request: web.Request) -> web.Response:
            self._check_host(request)
            asking = request.headers.get("Referer", "").partition("?")[0]
            account = next((each for path, each in accounts.items() if asking == self.url + path), None)
            if account is None:
                raise web.HTTPForbidden(text="Only the panel's own pages may ask for a link")
            try:
                return web.json_response({"url": await account.portal_link()})
            except Fatal as refusal:
                raise web.HTTPBadGateway(text=str(refusal)) from None

        routes = [*(web.get(path, page) for path in accounts), web.post("/webhooks-link", link)]
        await serve_on_loopback(started, routes, self._port)

    def _check_host(self, request: web.Request) -> None:
        if request.host != self._host:
            raise web.HTTPForbidden(text=f"The panel is at {self.url}")
