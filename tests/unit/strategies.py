"""Hypothesis strategies for the input of parsers."""

from hypothesis import strategies as st

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(), values, max_size=3),
    max_leaves=6,
)


def spliced(*pieces):
    """Text made of these pieces and stray characters, which gets further into a parser than noise does."""
    return st.lists(st.sampled_from(pieces) | st.characters(), max_size=12).map("".join)
