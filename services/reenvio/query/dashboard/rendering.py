"""Sets up the Jinja templates, serves the static files, and builds dashboard URLs."""

from hashlib import sha256
from importlib.resources import files
from urllib.parse import quote, urlencode

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from reenvio.model.times import format_duration
from reenvio.model.urls import masked
from reenvio.query.dashboard.json_highlighting import highlight_json

ROOT = "/dashboard"

_TYPES = {"dashboard.css": "text/css", "dashboard.js": "text/javascript", "icon.svg": "image/svg+xml"}
_STATIC = {name: files(__package__).joinpath("static", name).read_bytes() for name in _TYPES}
_VERSION = sha256(b"".join(_STATIC.values())).hexdigest()[:12]


def link(*parts: str, **query: object) -> str:
    """A dashboard URL. Empty parameters are left out."""
    path = "/".join([ROOT, *(quote(part, safe=":") for part in parts)])
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given)}" if given else path


def static_routes() -> list[web.RouteDef]:
    return [web.get(link("static", name), _serve_static) for name in _STATIC]


async def _serve_static(request: web.Request) -> web.Response:
    # During an upgrade an old process may be asked for the new version of a file. That response must not be cached.
    caching = "max-age=31536000, immutable" if request.query.get("v") == _VERSION else "no-store"
    name = request.url.name
    headers = {"Cache-Control": caching, "X-Content-Type-Options": "nosniff"}
    return web.Response(body=_STATIC[name], content_type=_TYPES[name], charset="utf-8", headers=headers)


templates = Environment(
    loader=PackageLoader(__name__.rpartition(".")[0]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(link=link, static=lambda name: link("static", name, v=_VERSION), highlight_json=highlight_json)
templates.filters.update(duration=format_duration, masked=masked)
