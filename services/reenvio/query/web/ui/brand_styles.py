"""The CSS variables that put a platform's colour in place of Reenvio's, in the light and the dark scheme."""

from reenvio.runtime.colors import BLACK, BORDER_CONTRAST, TEXT_CONTRAST, WHITE, Color, read_color

# Of the backgrounds in pages.css, these are as dark as the light scheme's get, and as light as the dark scheme's.
_BACKGROUNDS = read_color("#ececec"), read_color("#2a2d36")


def brand_styles(color: Color) -> str:
    def shades(contrast: float) -> str:
        return "light-dark({}, {})".format(*(color.shade_for(each, contrast) for each in _BACKGROUNDS))

    variables = {
        "accent": shades(TEXT_CONTRAST),
        "fill": color,
        "fill-ink": color.ink,
        "fill-edge": shades(BORDER_CONTRAST),
        "fill-hover": color.mixed(BLACK if color.ink == WHITE else WHITE, 0.12),
        # The colour may be red, or that of plain text. So a status does not use it, and a link does not rely on it.
        "info": "light-dark(#1d5bb8, #8ab8ff)",
        "succeeded": "light-dark(#8595b0, #6f809e)",
        "link-line": "underline",
    }
    return ":root {\n" + "".join(f"  --{name}: {value};\n" for name, value in variables.items()) + "}\n"
