"""A site is the dashboard or the console. It has a root path and its own templates, beside the shared ones."""

from hashlib import sha256
from importlib.resources import files
from urllib.parse import urlencode

from aiohttp import web
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from reenvio.model.route_segments import segment
from reenvio.model.times import format_duration
from reenvio.model.urls import masked
from reenvio.query.web.ui.json_highlighting import highlight_json
from reenvio.query.web.ui.language import unescaped

_TYPES = {"pages.css": "text/css", "pages.js": "text/javascript", "icon.svg": "image/svg+xml"}
_STATIC = {name: files(__package__).joinpath("static", name).read_bytes() for name in _TYPES}
_VERSION = sha256(b"".join(_STATIC.values())).hexdigest()[:12]


class Site:
    def __init__(self, name: str, *, cookie: str) -> None:
        self.root = f"/{name}"
        self.cookie = cookie  # of a sign-in
        self.templates = Environment(
            loader=ChoiceLoader([PackageLoader(f"reenvio.query.web.{each}") for each in (name, "ui")]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.globals.update(
            link=self.link, static=lambda file: self.link("static", file, v=_VERSION), highlight_json=highlight_json
        )
        self.templates.filters.update(
            duration=format_duration, masked=masked, shortened=shortened, json_text=lambda raw: bytes(raw).decode()
        )

    def link(self, *parts: str, **query: object) -> str:
        """Make a link within the site, leaving out empty parameters."""
        path = "/".join([self.root, *map(segment, parts)])
        given = {name: value for name, value in query.items() if value not in (None, "")}
        return f"{path}?{urlencode(given)}" if given else path

    def static_routes(self) -> list[web.RouteDef]:
        return [web.get(self.link("static", name), _serve_static) for name in _STATIC]


def shortened(text: str, most: int = 100) -> str:
    """Cut in the middle, since URLs often differ only at their end."""
    text = unescaped(text)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


async def _serve_static(request: web.Request) -> web.Response:
    # A process may be asked for another release's file. That response must not be cached.
    caching = "max-age=31536000, immutable" if request.query.get("v") == _VERSION else "no-store"
    name = request.url.name
    headers = {"Cache-Control": caching, "X-Content-Type-Options": "nosniff"}
    return web.Response(body=_STATIC[name], content_type=_TYPES[name], charset="utf-8", headers=headers)
