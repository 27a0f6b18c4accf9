"""The cells of an export stay text, and keep what they hold."""

import csv
import io
import re
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.query.operations.history.spreadsheets import csv_lines


def read(written, delimiter=";"):
    return list(csv.reader(io.StringIO(written.decode(), newline=""), delimiter=delimiter))


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", "+55 11", "-2", "@SUM(A1)", " =1", "\t1", "\uff1d1"),
        *("007", "123456789012", "1.100", "1,100", "1.234,50", ",5", " 5 ", "5-", "(5)", "10%", "1 1/2"),
        *("12E4", "1e5", "1,5e-3", "R$ 5", "r$5,00", "US$ 5", "$5", "5 €", "192.168.100.200", "\uff11\uff12"),
        *("1/2", "12-03", "2026-03-01", "2026-03-01 12:00:00", "2026-03-01T12:00:00", "12:30", "3 PM", "9 a"),
        *("MAR1", "SEPT2", "1-dez", "fev/26", "March 5, 2026", "5 de março de 2026", "seg 2/3/2026"),
        *("TRUE", "false", "VERDADEIRO", " Falso ", "#N/A", "#N/D", "#DIV/0!", "#NOME?"),
    ],
)
def test_what_would_run_or_become_a_value_gets_an_apostrophe(text):
    assert read(csv_lines([[text]])) == [[f"'{text}"]]


def test_any_other_cell_is_unchanged():
    texts = ["pedido-ação", "a=b", 'a;"b"', "a, b", "2026-03-01T15:00:00.000Z", "two\nlines", "", "março", "#a1b"]
    texts += ["or_1", "1_000", "ORD-1", "marca 1", "1e5f", "ae1", "true story", "3.loja.test"]
    texts += ["0", "42", "12345678901", "127.0.0.1", "192.168.100.20"]
    assert read(csv_lines([[*texts, 503, None]])) == [[*texts, "503", ""]]
    noon = datetime.fromisoformat("2026-03-01T12:00")
    assert csv_lines([["é", 7, noon]]) == '"é";7;"2026-03-01 12:00:00"\r\n'.encode()


@given(st.lists(st.text(alphabet='=+-@;,"\t\r\n a1', max_size=8), min_size=1, max_size=4))
def test_no_cell_can_run_whether_a_spreadsheet_splits_at_semicolons_or_at_commas(row):
    written = csv_lines([["id", *row]])
    assert [[cell.replace("'", "") for cell in line] for line in read(written)] == [["id", *row]]
    for delimiter in ";,":
        assert [cell for line in read(written, delimiter) for cell in line if re.match(r"\s*[-=+@]", cell)] == []
