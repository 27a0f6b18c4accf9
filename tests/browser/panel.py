"""A platform's panel on another site, whose page is the code that docs/dashboard.md prints."""

from aiohttp import web

from reenvio.cli.local.ports import LOOPBACK
from tests.browser.steps import portal_link
from tests.support.panel_code import PANEL_CODE

_RECORDER = "<script>reasons = []; addEventListener('message', ({ data }) => reasons.push(data.reason))</script>"


class Panel:
    """Serves during an `async with`. `/other` is the page in `other`, and `links` are those that it has given."""

    def __init__(self):
        self.reset(None, None)

    def reset(self, dashboard, seller):
        self.dashboard, self.seller, self.fixed_link = dashboard, seller, None
        self.code, self.other, self.links, self.options = PANEL_CODE, "", [], {}

    async def __aenter__(self):
        app = web.Application()
        app.add_routes([web.get("/{name:(other)?}", self._page), web.post("/webhooks-link", self._link)])
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, LOOPBACK, 0).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://localhost:{self.port}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def new_link(self, seller=None):
        link = await portal_link(seller or self.seller, **self.options)
        return link.replace(self.seller.stack.url, self.dashboard)

    async def _page(self, request):
        body = self.other if request.match_info["name"] else self.code
        response = web.Response(text=f"<!doctype html>{_RECORDER}{body}", content_type="text/html")
        if "cookies" in request.query:
            response.headers.add("Set-Cookie", "third_party=1; SameSite=None; Secure")
            response.headers.add("Set-Cookie", "partitioned=1; SameSite=None; Secure; Partitioned")
        if "echo" in request.query:
            response.text = request.headers.get("Cookie", "no cookie")
        return response

    async def _link(self, _request):
        self.links.append(self.fixed_link or await self.new_link())
        return web.json_response({"url": self.links[-1]})
