"""Writes CSV that a spreadsheet in Brazil opens as it was meant, and in which every text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

Cell = str | int | datetime | None

BYTE_ORDER_MARK = "\ufeff".encode()  # without it, Excel reads the file as Windows-1252

# Where a formula could begin. A spreadsheet in English also begins a cell after a comma.
_FORMULA = re.compile(r'(?:\A|(?<=[,\r\n]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])|\A(?=[\t\r])')
_MAY_HOLD_A_FORMULA = re.compile(r"\A\W|[,\r\n]")

# The only words that a number, an amount, a date or a time can have, in Portuguese or English.
_WORDS = """
    janeiro fevereiro março marco abril maio junho julho agosto setembro outubro novembro dezembro
    january february march april may june july august september sept october november december
    domingo segunda terça quarta quinta sexta sábado feira sunday monday tuesday wednesday thursday friday saturday
"""
_WORD = "|".join(sorted({form for word in _WORDS.split() for form in (word, word[:3])}, key=len, reverse=True))
_VALUE = re.compile(
    rf"(?=\D*\d)(?:[\W\d]++|(?:{_WORD}|r(?=\$)|us(?=\$)|brl|usd|de|[ap]m?|e|t)(?![^\W\d]))++"
    r"|\s*(?:true|false|verdadeiro|falso|#(?:n/[ad]|[\w/]+[!?]))\s*",
    re.IGNORECASE,
)
# A short whole number is shown as it is. An IP address is no number, unless its dots could separate thousands.
_SHOWN_AS_IT_IS = re.compile(r"0|[1-9]\d{0,10}|(?!\d+(?:\.\d{3})+\Z)\d{1,3}(?:\.\d{1,3}){3}", re.ASCII)


def csv_lines(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Encode rows with semicolons between the cells, since the comma is Brazil's decimal mark."""
    text = io.StringIO()
    csv.writer(text, delimiter=";", quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode()


def _as_text(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = _FORMULA.sub("'", cell) if _MAY_HOLD_A_FORMULA.search(cell) else cell
    would_change = _VALUE.fullmatch(cell) and not _SHOWN_AS_IT_IS.fullmatch(cell)
    return f"'{text}" if would_change and not text.startswith("'") else text
