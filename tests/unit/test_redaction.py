import html
import json
from base64 import b64encode
from hashlib import sha256
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reenvio.model.redaction import BYTES_TO_READ, EXCERPT_BYTES, Hidden, excerpt

ESCAPES = {
    "none": str,
    "JSON": lambda text: json.dumps(text)[1:-1],
    "PHP's JSON": lambda text: json.dumps(text)[1:-1].replace("/", "\\/"),
    "Gson's JSON": lambda text: json.dumps(text)[1:-1].replace("=", "\\u003d").replace("+", "\\u002B"),
    "Python's bytes": lambda text: repr(text.encode())[2:-1],
    "URL": lambda text: quote(text, safe=""),
    "form": quote_plus,
    "HTML": html.escape,
    "HTML numbers": lambda text: "".join(char if char.isalnum() else f"&#x{ord(char):X};" for char in text),
    "every byte": lambda text: "".join(f"%{byte:02x}" for byte in text.encode()),
}
escapes = st.sampled_from(list(ESCAPES)).map(ESCAPES.get)
pieces = st.sampled_from([*"aZ09 +/=\\\"'%&<;ç😀", "%41", "&amp;", "\\u0041"])
secrets = st.lists(pieces, min_size=8, max_size=60).map("".join)
digests = st.binary().map(lambda seed: sha256(seed).digest())
offsets = st.integers(0, 3) | st.integers(EXCERPT_BYTES - 200, EXCERPT_BYTES)


def visible(text, known, *, at=0):
    """What shows of `text`, stars apart, when it begins `at` bytes into an answer."""
    answer = ("." * at + text).encode()[:BYTES_TO_READ]
    return excerpt(answer, Hidden(known))[at:].replace("*", "")


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (b"", ""),
        ("não".encode("latin-1"), "n\ufffdo"),
        (b"a\0b\xc3", "a\ufffdb\ufffd"),
        (b"a" * 1023 + "ç".encode(), "a" * 1023),
        (b"a" * 1022 + "çb".encode(), "a" * 1022 + "ç"),
        (b"a" * 100_000, "a" * 1024),
    ],
    ids=["empty", "Latin-1", "NUL", "cut in a letter", "cut after a letter", "long"],
)
def test_an_excerpt_is_the_first_1024_bytes_as_text(answer, text):
    assert excerpt(answer, Hidden([])) == text


@given(st.lists(st.binary(max_size=4) | st.sampled_from([b"\\ud83d", b"\\u0000", b"&#xD800;", b"&#9999999;", b"%"])))
def test_any_bytes_give_text_that_postgres_takes(parts):
    assert b"\0" not in excerpt(b"".join(parts), Hidden(["a secret"])).encode()


def test_an_answer_with_no_secret_is_left_as_it_is():
    answer = '{"error":"API v1, which is old &amp; slow, is 100% gone","see":"https:\\/\\/loja.test\\/a%20b","n":1}'
    assert excerpt(answer.encode(), Hidden(["open-sesame", "1", ""])) == answer


def test_only_the_secret_is_starred():
    assert (
        excerpt(b"got OPEN%2Dsesame, then open-sesame.", Hidden(["open-sesame"])) == f"got {'*' * 13}, then {'*' * 11}."
    )


@settings(max_examples=600)
@given(secrets, escapes, escapes, offsets)
def test_no_secret_survives_however_it_is_escaped_and_wherever_the_cut_falls(secret, inner, outer, at):
    assert visible(outer(inner(secret)), [secret], at=at) == ""


@given(digests, escapes, escapes, offsets)
def test_no_signature_of_an_earlier_attempt_survives(digest, inner, outer, at):
    for label, signature in (("v1=", digest.hex()), ("v1,", b64encode(digest).decode().rstrip("="))):
        assert outer(inner(label)).startswith(visible(outer(inner(label + signature)), [], at=at))


@given(digests)
def test_an_earlier_signature_is_known_without_its_label(digest):
    assert visible(f"got {digest.hex()} and {b64encode(digest).decode()}", []) == "got  and ="


@pytest.mark.parametrize(
    ("answer", "known"),
    [
        ("c2VjcmV0IGtleQ==", ["whsec_c2VjcmV0IGtleQ=="]),
        ("a-long-tok", ["a-long-token-that-the-receiver-cut"]),
        ("the-pass-word-goes-on", ["pass-word", "the-pass-word-goes-on"]),
        ("aaaaaaaaa-tail", ["aaaaaaaa-tail"]),
        ("ab cd ef gh", ["ab+cd+ef+gh"]),
        ("1234", ["1234"]),
    ],
    ids=["no prefix", "cut short", "one inside another", "overlapping itself", "plus as space", "short"],
)
def test_a_secret_is_known_in_part_too(answer, known):
    assert visible(answer, known) == ""


def test_an_answer_that_is_made_to_match_very_often_is_hidden_whole():
    assert excerpt(b"aaaa." * 200, Hidden(["aaaa"])) == "****." * 200
    assert excerpt(b"aaaa." * 201, Hidden(["aaaa"])) == "*" * 1005


def test_a_password_that_comes_back_in_latin_1_is_starred():
    assert excerpt("coração".encode("latin-1"), Hidden(["coração"])) == "*******"
