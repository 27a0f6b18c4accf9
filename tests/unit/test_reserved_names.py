"""A token cannot take a name that the audit gives to another kind of actor."""

import pytest

from reenvio.query.operations.access.authentication import key_actor
from reenvio.query.operations.access.reserved_names import is_reserved


@pytest.mark.parametrize(
    "name",
    ["admin", "cli", "reenvio", "portal", "REENVIO_ADMIN_TOKEN", key_actor("key_663effadf99c7ca0821470e66").name],
)
def test_a_reserved_name_is_known_however_it_is_spelled(name):
    blanks = " \N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{SOFT HYPHEN}\N{HANGUL FILLER}\N{COMBINING ACUTE ACCENT}."
    full_width = "".join(chr(ord(each) + 0xFEE0) for each in name)
    spellings = [name, name.swapcase(), name.title(), full_width, *(each.join(name) + each for each in blanks)]
    assert [each for each in spellings if not is_reserved(each)] == []


@pytest.mark.parametrize("name", ["Ana (admin)", "admin2", "Administração", "cliente", "key_rotation", "管理 admin"])
def test_a_name_that_only_contains_one_is_free(name):
    assert not is_reserved(name)
