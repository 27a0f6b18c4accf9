import pytest

from reenvio.history.sql.columns import traceparent_column, traceparent_in
from reenvio.model.tracing import read_traceparent

TRACE, SPAN = "4b" * 16, "0f" * 8


def test_a_traceparent_is_kept():
    assert read_traceparent(f"00-{TRACE}-{SPAN}-01".encode()) == f"00-{TRACE}-{SPAN}-01"


def test_a_traceparent_is_stored_in_26_bytes():
    stored = traceparent_column(text := f"00-{TRACE}-{SPAN}-03")
    assert (len(stored), traceparent_in({"traceparent": stored})) == (26, text)


@pytest.mark.parametrize(
    "header",
    [
        "",
        "ç",
        f"00-{TRACE}-{SPAN}-01\n",
        f"00-{TRACE.upper()}-{SPAN}-01",
        f"ff-{TRACE}-{SPAN}-01",
        f"00-{'0' * 32}-{SPAN}-01",
        f"00-{TRACE}-{'0' * 16}-01",
    ],
)
def test_a_malformed_one_is_ignored(header):
    assert read_traceparent(header.encode("latin-1")) is None
    assert traceparent_column(header) is None
