"""Codes and ids as people paste them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.query.web.console.typed_codes import TypedCodes, candidates, read_codes

KNOWN = {"PED-701", "PED-702", "PED 9", "Silva, J.", "a,b", "b;", '"q"', " padded"}


def read(text, name="order_codes", known=KNOWN):
    return read_codes(name, [text], candidates(name, [text]) & known)


@pytest.mark.parametrize("name", ["order_codes", "event_ids"])
@pytest.mark.parametrize(
    "between", [", ", ",", ";", " ; ", " ", "\t", "\n", ",\r\n", ",,", "\N{NO-BREAK SPACE}", ",\N{ZERO WIDTH SPACE}"]
)
def test_any_separator_gives_two_codes(name, between):
    assert read(f" PED-701{between}PED-702{between}", name) == (["PED-701", "PED-702"], [])


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        *((code, [code]) for code in sorted(KNOWN)),
        ("PED 9, PED-701;PED-702", ["PED 9", "PED-701", "PED-702"]),
        ("a,b, PED-701 PED-702", ["a,b", "PED-701", "PED-702"]),
        ("Silva, J. \nPED-799", ["Silva, J.", "PED-799"]),
        ('"PED 10", "x, ""y""";PED-799', ["PED 10", 'x, "y"', "PED-799"]),
        ('"PED-701, PED-702"', ["PED-701, PED-702"]),
        ('12"', ['12"']),
    ],
)
def test_a_code_that_is_known_or_quoted_keeps_its_separators(text, codes):
    assert read(text) == (codes, [])


@pytest.mark.parametrize("text", ["PED-701, PED-799", "PED-798;PED-799", "PED 10"])
def test_a_split_that_the_history_does_not_bear_out_is_a_guess(text):
    codes, guessed = read(text)
    assert (len(codes), guessed) == (2, [text])


def test_a_space_always_separates_ids():
    assert read("evt_1, evt_2 evt_3", "event_ids", set()) == (["evt_1", "evt_2", "evt_3"], [])


@pytest.mark.parametrize("text", ["", ",", " ; "])
def test_a_text_with_no_code_never_becomes_an_empty_list(text):
    assert read(text, "event_ids").codes == [text]


@given(st.lists(st.text('ab ,;"\N{ZERO WIDTH SPACE}', min_size=1, max_size=6), min_size=1, max_size=4))
def test_what_is_confirmed_reads_as_what_was_counted_with_no_history(codes):
    exact = TypedCodes({"order_codes": codes}, []).exact["order_codes"]
    assert read(exact, known=set()) == (codes, [])
