"""A site is the dashboard or the console. It has a root path and its own templates, beside the shared ones."""

from urllib.parse import urlencode

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from reenvio.model.route_segments import segment
from reenvio.model.times import format_duration
from reenvio.model.urls import masked
from reenvio.query.web.ui.json_highlighting import highlight_json
from reenvio.query.web.ui.language import unescaped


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
        self.templates.globals.update(link=self.link, highlight_json=highlight_json)
        self.templates.filters.update(
            duration=format_duration, masked=masked, shortened=shortened, json_text=lambda raw: bytes(raw).decode()
        )

    def link(self, *parts: str, **query: object) -> str:
        """Make a link within the site, leaving out empty parameters."""
        path = "/".join([self.root, *map(segment, parts)])
        given = {name: value for name, value in query.items() if value not in (None, "")}
        return f"{path}?{urlencode(given)}" if given else path


def shortened(text: str, most: int = 100) -> str:
    """Cut in the middle, since URLs often differ only at their end."""
    text = unescaped(text)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"
