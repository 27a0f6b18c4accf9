"""The cells of an export stay text, and keep what they hold."""

import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.query.operations.history.spreadsheets import csv_lines


def read(written, delimiter=";"):
    return list(csv.reader(io.StringIO(written.decode(), newline=""), delimiter=delimiter))


@pytest.mark.parametrize(
    "text", ["=1+1", "+55 11", "-2", "@SUM(A1)", " =1", "\t1", "\uff1d1", "007", "1234567890123456", "12E4"]
)
def test_what_would_run_or_lose_digits_gets_an_apostrophe(text):
    assert read(csv_lines([[text]])) == [[f"'{text}"]]


def test_any_other_cell_is_unchanged():
    texts = ["pedido-ação", "a=b", 'a;"b"', "a, b", "0", "123456789012345", "2026-03-01T15:00:00.000Z", "two\nlines"]
    assert read(csv_lines([[*texts, 503, None]])) == [[*texts, "503", ""]]
    assert csv_lines([["é", 7]]) == '"é";7\r\n'.encode()


@given(st.lists(st.text(alphabet='=+-@;,"\t\r\n a1', max_size=8), min_size=1, max_size=4))
def test_no_cell_can_run_whether_a_spreadsheet_splits_at_semicolons_or_at_commas(row):
    written = csv_lines([["id", *row]])
    assert [[cell.replace("'", "") for cell in line] for line in read(written)] == [["id", *row]]
    for delimiter in ";,":
        assert [cell for line in read(written, delimiter) for cell in line if re.match(r"\s*[-=+@]", cell)] == []
