"""A site's style sheet, scripts and logo. Their addresses change with their content, so browsers keep them."""

from functools import partial
from hashlib import sha256
from html import escape
from importlib.resources import files

from aiohttp import web

from reenvio.query.web.ui.brand_styles import brand_styles
from reenvio.query.web.ui.site import Site
from reenvio.runtime.brand import Brand
from reenvio.runtime.colors import read_color
from reenvio.runtime.logos import SVG, Logo

_OWN_COLOR = read_color("#4f46e5")
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<rect width="32" height="32" rx="8" fill="{color}"/>{mark}</svg>'
)
_ARROW = (
    '<path d="M9 23v-3a7 7 0 0 1 7-7h7m-4.5-5 5 5-5 5" fill="none" stroke="{ink}" stroke-width="3" '
    'stroke-linecap="round" stroke-linejoin="round"/>'
)
_INITIAL = (
    '<text x="16" y="23" fill="{ink}" font-family="system-ui, sans-serif" font-size="20" font-weight="700" '
    'text-anchor="middle">{initial}</text>'
)
_HEADERS = {
    # An SVG that is opened by its address is a document. It may draw, but not run a script or fetch anything.
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; frame-ancestors 'none'; sandbox"
    ),
    "X-Content-Type-Options": "nosniff",
}


class StaticFiles:
    def __init__(self, site: Site, brand: Brand) -> None:
        logo = brand.logo or _icon(brand)
        styles = _packaged("pages.css") + (brand_styles(brand.color).encode() if brand.color else b"")
        self._site = site
        self._files = {
            "pages.css": (styles, "text/css; charset=utf-8"),
            "pages.js": (_packaged("pages.js"), "text/javascript; charset=utf-8"),
            "logo": (logo.content, logo.content_type),
        }
        self._version = sha256(b"".join(content for content, _ in self._files.values())).hexdigest()[:12]

    def link(self, name: str) -> str:
        return self._site.link("static", name, v=self._version)

    def routes(self) -> list[web.RouteDef]:
        return [web.get(self._site.link("static", name), partial(self._serve, name)) for name in self._files]

    async def _serve(self, name: str, request: web.Request) -> web.Response:
        # A process may be asked for the file of another release or brand. That response must not be cached.
        caching = "max-age=31536000, immutable" if request.query.get("v") == self._version else "no-store"
        content, content_type = self._files[name]
        return web.Response(body=content, headers=_HEADERS | {"Cache-Control": caching, "Content-Type": content_type})


def _packaged(name: str) -> bytes:
    return files(__package__).joinpath("static", name).read_bytes()


def _icon(brand: Brand) -> Logo:
    """Draw Reenvio's arrow or, under another name, that name's initial."""
    color = brand.color or _OWN_COLOR
    initial = next(filter(str.isalnum, brand.name), brand.name[0]).upper()
    mark = (_INITIAL if brand.is_renamed else _ARROW).format(ink=color.ink, initial=escape(initial))
    return Logo(_ICON.format(color=color, mark=mark).encode(), SVG)
