"""Writes CSV that a spreadsheet in Brazil opens as it was meant, and in which no text can run."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | int | None

BYTE_ORDER_MARK = "\ufeff".encode()  # without it, Excel reads the file as Windows-1252

_NEEDS_AN_APOSTROPHE = re.compile(
    # Where a formula could begin. A spreadsheet in English also begins a cell after a comma.
    r'(?:\A|(?<=[,\r\n]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])|\A(?=[\t\r])'
    # A code that would be read as a number, and lose digits.
    r"|\A(?=(?:0[0-9]+|[0-9]{16,}|[0-9]+[eE][0-9]+)\Z)"
)
_MAY_NEED_ONE = re.compile(r"\A[^A-Za-z]|[,\r\n]")


def csv_lines(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Encode rows with semicolons between the cells, since the comma is Brazil's decimal mark."""
    text = io.StringIO()
    csv.writer(text, delimiter=";", quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode()


def _as_text(cell: Cell) -> Cell:
    return _NEEDS_AN_APOSTROPHE.sub("'", cell) if isinstance(cell, str) and _MAY_NEED_ONE.search(cell) else cell
