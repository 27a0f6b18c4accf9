"""Loads the pages' texts from texts/<tag>/, and chooses a language from Accept-Language."""

import html
import re
import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

from reenvio.model.error_details import DETAILS

_PREFERENCE = re.compile(r"([a-z]+)[\w-]*(?:\s*;\s*q=([01](?:\.[0-9]*)?))?")


class Language:
    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.texts = {f"detail.{code}": sentence for code, sentence in DETAILS.items()} if tag == "en" else {}
        for catalogue in files(__package__).joinpath("texts", tag).iterdir():
            self.texts.update(_flattened(tomllib.loads(catalogue.read_text(encoding="utf-8"))))
        self.details = {code: self.texts[f"detail.{code}"] for code in DETAILS if f"detail.{code}" in self.texts}

    def text(self, key: str, /, **values: object) -> str:
        """Format the text for `key`. A `count` value selects its plural form, `one` or `other`."""
        if isinstance(count := values.get("count"), int):
            key, values["count"] = f"{key}.{'one' if count == 1 else 'other'}", self.number(count)
        texts = {name: unescaped(each) for name, each in values.items() if isinstance(each, str)}
        return self.texts[key].format_map(values | texts)

    def number(self, value: float, decimals: int = 0) -> str:
        return f"{value:,.{decimals}f}".translate(str.maketrans(",.", self.texts["format.separators"]))

    def percent(self, part: int, whole: int) -> str:
        """Format a share, rounded down so that 100% means that nothing failed."""
        tenths = 1000 * part // whole
        return f"{self.number(tenths / 10, 1 if tenths % 10 else 0)}%"


def unescaped(text: str) -> str:
    """Return the text that a macro has printed as it was before escaping. What is made of it is escaped again."""
    return html.unescape(str(text)) if hasattr(text, "__html__") else text


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


LANGUAGES = {"en": Language("en"), "pt": Language("pt-BR")}


def preferred_language(accept_language: str) -> Language:
    weights = [(name, float(weight or 1)) for name, weight in _PREFERENCE.findall(accept_language.lower())]
    supported = [(name, weight) for name, weight in weights if name in LANGUAGES and weight]
    return LANGUAGES[max(supported, key=lambda each: each[1])[0] if supported else "en"]
