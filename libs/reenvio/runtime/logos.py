"""Reads the platform's logo. Its type is judged by its content."""

import re
import warnings
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

MAX_LOGO_BYTES, MAX_LOGO_SIDE = 1_000_000, 5000
SVG = "image/svg+xml"
_TYPES = {"PNG": "image/png", "JPEG": "image/jpeg", "GIF": "image/gif", "WEBP": "image/webp"}
_THUMBNAIL = 480, 80


class Thumbnail(NamedTuple):
    """A small copy on white, in the one type that every mail client shows."""

    png: bytes
    width: int
    height: int


class Logo(NamedTuple):
    content: bytes
    content_type: str
    is_wide: bool = False  # such a logo is taken to spell the name
    thumbnail: Thumbnail | None = None  # an SVG has none


def read_logo(path: Path) -> Logo:
    """Raise ValueError with the cause, unless a browser can show the whole file."""
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    with path.open("rb") as file:
        content = file.read(MAX_LOGO_BYTES + 1)
    if not content:
        raise ValueError(f"{path} is empty")
    if len(content) > MAX_LOGO_BYTES:
        raise ValueError(f"{path} is over the limit of 1 MB")
    # A browser refuses an SVG that has a blank line before its XML declaration.
    return _bitmap(path, content) or _svg(path, content.lstrip())


def _bitmap(path: Path, content: bytes) -> Logo | None:
    # Imported here, so that no process without a logo pays for it.
    from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

    too_large = ValueError(f"{path} is over the limit of {MAX_LOGO_SIDE} pixels a side")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(content), formats=list(_TYPES)) as image:
            if max(image.size) > MAX_LOGO_SIDE:
                raise too_large
            small = ImageOps.exif_transpose(image).convert("RGBA")
            for frame in ImageSequence.Iterator(image):
                frame.load()
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception as error:  # each decoder has its own kinds
        if error is too_large:
            raise
        raise ValueError(f"{path} is a damaged or incomplete image: {error}") from None
    small.thumbnail(_THUMBNAIL)
    png = BytesIO()
    Image.alpha_composite(Image.new("RGBA", small.size, "white"), small).convert("RGB").save(png, "PNG")
    content_type = _TYPES.get(image.format or "", _TYPES["JPEG"])  # a camera's JPEG may be opened as MPO
    return Logo(content, content_type, _is_wide(*small.size), Thumbnail(png.getvalue(), *small.size))


def _svg(path: Path, content: bytes) -> Logo:
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        if b"<svg" in content:
            raise ValueError(f"{path} is a damaged or incomplete SVG image: {error}") from None
        root = ElementTree.Element("")
    if root.tag == "svg":
        raise ValueError(f'{path} lacks xmlns="http://www.w3.org/2000/svg", without which no browser shows it')
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise ValueError(f"{path} is not a whole PNG, JPEG, GIF, WebP or SVG image")
    box = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
    size = [float(each) for each in re.findall(r"[0-9]*\.?[0-9]+", box)[-2:]]
    return Logo(content, SVG, len(size) == 2 and _is_wide(*size))


def _is_wide(width: float, height: float) -> bool:
    return width >= 2 * height
