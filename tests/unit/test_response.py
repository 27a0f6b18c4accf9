"""Reading a receiver's answer, however it is cut into packets."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reenvio.dispatcher.http.charsets import charset_of
from reenvio.dispatcher.http.response import NotHttp, Response
from reenvio.model.redaction import Hidden, excerpt

OK = b"HTTP/1.1 200 OK\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"
ANSWERS = {  # the status, the body's start, and whether the connection can take another request
    OK + b"Content-Length: 2\r\n\r\nok": (200, b"ok", True),
    OK + b"content-length:2\r\nContent-Length: 2\r\n\r\nok": (200, b"ok", True),
    OK + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\nok": (200, b"ok", False),
    OK + b"Content-Length: 2\r\n\r\nok!": (200, b"ok", False),
    OK + b"Content-Length: 3\r\n\r\nok": (200, b"ok", False),
    OK + b"Content-Length: 12\r\n\r\n0123456789ab": (200, b"01234567", True),
    OK + b"Content-Length: 0\r\nConnection: Close\r\n\r\n": (200, b"", False),
    b"HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n": (200, b"", False),
    b"HTTP/1.0 200 OK\r\nContent-Length: 0\r\nConnection: keep-alive\r\n\r\n": (200, b"", True),
    b"HTTP/1.1 204\r\n\r\n": (204, b"", True),
    b"HTTP/1.1 204 No Content\r\nContent-Length: 2\r\n\r\n": (204, b"", False),
    b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 503 Busy\nContent-Length: 0\n\n": (503, b"", True),
    CHUNKED + b"2\r\nok\r\nA;x=1\r\n0123456789\r\n0\r\n\r\n": (200, b"ok012345", True),
    CHUNKED + b"2\r\nok\r\n0\r\nX-Trailer: 1\r\n\r\n": (200, b"ok", True),
    CHUNKED: (200, b"", False),
    b"HTTP/1.1 100 Continue\r\nContent-Length: 0\r\n\r\n": (0, b"", False),
    CHUNKED + b"2\r\nok\r\n0\r\n": (200, b"ok", False),
    CHUNKED + b"2\r\nok\r\nno size\r\n": (200, b"ok", False),
    CHUNKED + b"1\r\na\r\n" * 300 + b"0\r\n\r\n": (200, b"a" * 8, False),
    CHUNKED[:-2] + b"Content-Length: 5\r\n\r\n2\r\nok\r\n0\r\n\r\n": (200, b"ok", False),
}
PIECES = [
    *(OK, b"HTTP/1.1 100 x", b"HTTP/1.1 204", b"\r\n", b"\n", b"\r\n\r\n", b"0", b"2", b"f" * 20, b"-1", b"ok"),
    *(b"Content-Length: ", b"Transfer-Encoding: chunked", b"Connection: close"),
]


def read(answer, size, *, is_reused=False):
    response = Response(8, is_reused=is_reused)
    for start in range(0, len(answer), size):
        response.feed(answer[start : start + size])
    return response.status, response.body, response.is_complete and response.keeps_connection


@pytest.mark.parametrize("answer", ANSWERS, ids=range(len(ANSWERS)))
@pytest.mark.parametrize("size", [1, 3, 10_000])
def test_an_answer_gives_its_status_and_only_a_tidy_one_keeps_its_connection(answer, size):
    assert read(answer, size) == ANSWERS[answer]


@pytest.mark.parametrize("late", [b"thanks", b"2\r\nok\r\n0\r\n\r\n", b"<p>\n\n</p>\n"])
@pytest.mark.parametrize("size", [1, 10_000])
def test_late_bytes_are_passed_over_only_on_a_reused_connection(late, size):
    answer = late + OK + b"Content-Length: 2\r\n\r\nok"
    assert read(answer, size, is_reused=True)[:2] == (200, b"ok")
    with pytest.raises(NotHttp):
        read(answer, size)


@given(st.lists(st.sampled_from(PIECES), max_size=6), st.integers(0, 12))
def test_an_answer_that_comes_whole_is_read_as_one_that_comes_in_two(pieces, size):
    answer = OK + b"".join(pieces) + b"\r\nContent-Length: %d\r\n\r\n" % size + b"x" * size
    whole, halves = Response(8, is_reused=False), Response(8, is_reused=False)
    whole.feed(answer)
    halves.feed(answer[:1])
    halves.feed(answer[1:])
    for name in ("status", "headers", "body", "is_complete", "keeps_connection"):
        assert getattr(whole, name) == getattr(halves, name)


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=2), max_size=14), st.integers(1, 30))
def test_whatever_follows_a_final_status_line_that_status_stands(pieces, size):
    response, answer = Response(8, is_reused=False), b"HTTP/1.1 202 Accepted\r\n" + b"".join(pieces)
    for start in range(0, len(answer), size):
        response.feed(answer[start : start + size])
    response.end()
    assert (response.status, response.is_complete, len(response.body) <= 8) == (202, True, True)
    with suppress(NotHttp):  # and without that line, nothing else is raised
        assert read(b"".join(pieces), size, is_reused=True)[0] in (0, *range(101, 1000))


@pytest.mark.parametrize(
    ("declared", "codec"),
    [
        *((each, "latin-1") for each in ["ISO-8859-1", '"latin1"', "windows-1252", "iso_8859-15"]),
        *((each, "utf-8") for each in ["UTF-8", "us-ascii", "nonsense", "base64", "unicode_escape", "idna", "utf-7"]),
        ("UTF-16", "utf-16"),
        ("utf-16be", "utf-16-be"),
    ],
)
def test_an_excerpt_is_decoded_as_declared_and_still_redacted(declared, codec):
    charset = charset_of(f"text/html; charset={declared}".encode())
    assert (
        excerpt("Cobrança: senha-ç-longa".encode(codec), Hidden(["senha-ç-longa"]), charset).rstrip("*") == "Cobrança: "
    )


def test_a_secret_is_redacted_even_if_the_charset_is_untrue():
    assert "senha" not in excerpt("ação: senha-ç-longa".encode(), Hidden(["senha-ç-longa"]), "cp1252")
