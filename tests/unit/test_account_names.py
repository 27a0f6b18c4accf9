"""Finding accounts by a part of their name."""

from hypothesis import given
from hypothesis import strategies as st

from reenvio.directory.account_names import AccountNames

NAMES = st.text("ab ", max_size=5)


@given(st.lists(NAMES, min_size=1, max_size=5), st.lists(st.tuples(st.integers(0, 1499), NAMES), max_size=9), NAMES)
def test_it_finds_what_a_plain_scan_would(usual, renamings, sought):
    names, plain = AccountNames(), {f"loja_{number}": usual[number % len(usual)] for number in range(1500)}
    for each in plain.items():
        names.add(*each)
    for number, name in renamings:
        names.rename(f"loja_{number}", name)
        plain[f"loja_{number}"] = name
    part = " ".join(sought.split())
    assert set(names.matching(sought)) == {
        id_ for id_, name in plain.items() if part and part in " ".join(name.split())
    }


def test_case_accents_and_line_breaks_do_not_matter_and_the_closest_come_first():
    names = AccountNames()
    for each in {"within": "Padaria São\nJoão", "begins": "SÃO JOÃO Ltda", "same": "sao joão", "other": "João"}.items():
        names.add(*each)
    assert list(dict.fromkeys(names.matching(" São  Joao"))) == ["same", "begins", "within"]
