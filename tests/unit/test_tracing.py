import pytest

from reenvio.model.tracing import read_traceparent

TRACE, SPAN = "4b" * 16, "0f" * 8


def test_a_traceparent_is_kept():
    assert read_traceparent(f"00-{TRACE}-{SPAN}-01".encode()) == f"00-{TRACE}-{SPAN}-01"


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
