"""How an id is written in the path of one of Reenvio's own routes.

Browsers, proxies and HTTP libraries resolve `.` and `..` in a path, some even if the dots or the slashes around them
are percent-encoded. So a space is added after such dots, and the server removes it.
"""

import re
from collections.abc import Mapping
from urllib.parse import quote

_DOTS = re.compile(r"(?<![^/])\.\.? *(?![^/])")
_SPACED_DOTS = re.compile(r"(?<![^/])(\.\.? *) (?![^/])")


def segment(text: str) -> str:
    return quote(_DOTS.sub(r"\g<0> ", text), safe=":")


def parameters(decoded: Mapping[str, str]) -> dict[str, str]:
    """Return the values that `segment` was given, from a route's percent-decoded parameters."""
    return {name: _SPACED_DOTS.sub(r"\1", text) for name, text in decoded.items()}


def route_pattern(path: str) -> str:
    """Let each `{parameter}` hold braces too, which aiohttp's default pattern excludes."""
    return re.sub(r"{(\w+)}", r"{\1:[^/]+}", path)
