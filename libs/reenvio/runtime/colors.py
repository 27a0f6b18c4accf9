"""Reads a colour, and finds shades of it that are readable. Contrast is measured as in WCAG 2."""

import colorsys
import re
from typing import NamedTuple

TEXT_CONTRAST, BORDER_CONTRAST = 4.5, 3.0


class Color(NamedTuple):
    red: int
    green: int
    blue: int

    def __str__(self) -> str:
        return f"#{bytes(self).hex()}"

    @property
    def luminance(self) -> float:
        red, green, blue = (each / 3294.6 if each <= 10 else ((each / 255 + 0.055) / 1.055) ** 2.4 for each in self)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    @property
    def ink(self) -> "Color":
        """Return the colour for text on this one. Black is readable wherever white is not."""
        return WHITE if self.contrast(WHITE) >= TEXT_CONTRAST else BLACK

    def contrast(self, other: "Color") -> float:
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    def mixed(self, other: "Color", share: float) -> "Color":
        return Color(*(round(ours + (theirs - ours) * share) for ours, theirs in zip(self, other, strict=True)))

    def shade_for(self, background: "Color", contrast: float = TEXT_CONTRAST) -> "Color":
        """Return the nearest shade of this hue that has the contrast on a light or a dark background."""
        hue, lightness, saturation = colorsys.rgb_to_hls(*(each / 255 for each in self))
        furthest = 1 if background.ink == WHITE else 0
        steps = (lightness + (furthest - lightness) * step / 100 for step in range(101))
        shades = (Color(*(round(255 * part) for part in colorsys.hls_to_rgb(hue, each, saturation))) for each in steps)
        return next(shade for shade in shades if shade.contrast(background) >= contrast)


BLACK, WHITE = Color(0, 0, 0), Color(255, 255, 255)


def read_color(text: str) -> Color:
    text = "".join(text.lower().split())
    if found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text):
        digits = found[1] if len(found[1]) == 6 else "".join(each * 2 for each in found[1])
        return Color(*bytes.fromhex(digits))
    found = re.fullmatch(r"rgb\(([0-9]{1,3}),([0-9]{1,3}),([0-9]{1,3})\)", text)
    if found and max(parts := [int(each) for each in found.groups()]) <= 255:
        return Color(*parts)
    raise ValueError("expected a colour like #0a5f3c, #0a5 or rgb(10, 95, 60)")
