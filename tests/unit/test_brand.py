"""A platform's name, logo and colour: how they are read, and that they are readable."""

import re
from importlib.resources import files
from io import BytesIO

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from reenvio.query.web.ui.brand_styles import brand_styles
from reenvio.runtime.brand import Brand
from reenvio.runtime.colors import BLACK, WHITE, Color, read_color
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from tests.support.logos import SVG, bitmap

PAGES = files("reenvio.query.web.ui").joinpath("static", "pages.css").read_text()
BITMAPS = ["PNG", "JPEG", "GIF", "WEBP"]


def brand(**settings):
    return Brand.read(Settings.read({f"REENVIO_BRAND_{name.upper()}": str(value) for name, value in settings.items()}))


@pytest.fixture
def logo_of(tmp_path):
    def read(content):
        (tmp_path / "logo.txt").write_bytes(content)
        return brand(logo_file=tmp_path / "logo.txt").logo

    return read


@pytest.mark.parametrize("text", ["#00aa55", "#0A5", "00AA55", " # 0a5\r", '"#0a5"', "' #0a5 '", "RGB(0, 170, 85)"])
def test_a_colour_is_read_as_people_type_it(text):
    assert brand(color=text).color == (0, 170, 85)


def test_quotes_around_a_value_are_dropped_and_others_stay():
    assert brand(name='""', color="''", logo_file='" "') == Brand()
    assert brand(name='"Pagou\u00a0 Já"').name == "Pagou Já"
    assert brand(name='"A" & "B"').name == '"A" & "B"'


def test_contrast_has_the_values_that_wcag_gives():
    assert WHITE.contrast(BLACK) == pytest.approx(21)
    assert [round(read_color(each).contrast(WHITE), 2) for each in ("#767676", "#00f", "#f00")] == [4.54, 8.59, 4.0]


@given(st.builds(Color, *[st.integers(0, 255)] * 3))
@example(WHITE)
@example(BLACK)
@example(Color(255, 255, 0))
@example(Color(0, 0, 255))
@example(Color(119, 119, 119))
def test_any_colour_is_readable_on_every_background_of_both_schemes(color):
    for scheme in (0, -1):
        variables = re.findall(r"--([\w-]+): (.*#.*);", PAGES + brand_styles(color))
        shades = {name: read_color(re.findall(r"#\w+", value)[scheme]) for name, value in variables if "{" not in value}
        tints = [shades["card"].mixed(shades[each], 0.07) for each in ("accent", "good", "bad", "warn", "info")]
        for background in (shades["page"], shades["card"], shades["sunken"], *tints):
            assert shades["accent"].contrast(background) >= 4.5
            assert shades["fill-edge"].contrast(background) >= 3
        assert min(shades["field-edge"].contrast(shades[each]) for each in ("page", "card", "sunken")) >= 3
        assert min(shades["fill-ink"].contrast(shades[each]) for each in ("fill", "fill-hover")) >= 4.5
        assert shades["fill"] == color


def test_a_shade_changes_no_more_than_it_must():
    green, yellow = read_color("#0a5f3c"), read_color("#ff0").shade_for(WHITE)
    assert green.shade_for(WHITE) == green
    assert (yellow.red, yellow.blue) == (yellow.green, 0)
    assert 4.5 <= yellow.contrast(WHITE) < 4.7


@pytest.mark.parametrize(("kind", "frames"), [*((each, 1) for each in BITMAPS), ("PNG", 3), ("GIF", 3), ("WEBP", 3)])
def test_a_bitmap_is_known_by_its_content_and_refused_if_it_is_cut(logo_of, kind, frames):
    content = bitmap(kind, frames=frames)
    logo = logo_of(content)
    assert (logo.content, logo.content_type) == (content, f"image/{kind.lower()}")
    assert Image.open(BytesIO(logo.thumbnail.png), formats=["PNG"]).size == (120, 24)
    for length in (4, 20, len(content) // 2, len(content) * 9 // 10):
        with pytest.raises(Fatal, match=r"REENVIO_BRAND_LOGO_FILE.*(incomplete|not a whole)"):
            logo_of(content[:length])


@pytest.mark.parametrize(
    "content",
    [
        SVG.encode("utf-8-sig"),
        SVG.encode("utf-16"),
        f'\r\n<?xml version="1.0" encoding="ISO-8859-1"?>\r\n<!-- Drawn by hand -->{SVG}'.encode("latin-1"),
        b'<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;"/>',
    ],
    ids=["bom", "utf-16", "declared", "entity"],
)
def test_an_svg_is_read_as_editors_save_it(logo_of, content):
    assert logo_of(content)[:2] == (content.lstrip(), "image/svg+xml")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"<html><body>Not found</body></html>", "not a whole PNG, JPEG, GIF, WebP or SVG"),
        (bitmap("BMP"), "not a whole PNG"),
        (SVG.encode()[:-3], "incomplete SVG"),
        (b"<svg><path/></svg>", "lacks xmlns"),
        (SVG.encode().ljust(1_000_001), "limit of 1 MB"),
        (bitmap(size=(5001, 1)), "limit of 5000 pixels"),
    ],
    ids=["empty", "html", "bmp", "cut", "no-namespace", "bytes", "pixels"],
)
def test_what_is_no_logo_is_refused_with_the_cause(logo_of, content, cause):
    with pytest.raises(Fatal, match=f"REENVIO_BRAND_LOGO_FILE is wrong: .*{cause}"):
        logo_of(content)


def test_a_logo_is_wide_from_two_to_one(logo_of):
    def svg(size):
        return SVG.replace('viewBox="0 0 300 60"', size).encode()

    wide = bitmap(size=(40, 20)), svg('viewBox="-5,0,41.5,20"'), svg('width="40mm" height="20mm"')
    others = bitmap(size=(39, 20)), svg('viewBox="90 0 39 20"'), svg('width="100%"'), svg("")
    assert [logo_of(each).is_wide for each in (*wide, *others)] == [True] * 3 + [False] * 4


def test_a_logo_may_reach_the_limits(logo_of):
    assert logo_of(bitmap(size=(5000, 50))).thumbnail[1:] == (480, 5)
    assert len(logo_of(SVG.encode().ljust(1_000_000)).content) == 1_000_000
