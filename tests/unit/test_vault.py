from base64 import urlsafe_b64decode, urlsafe_b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.directory.vault import Unreadable, Vault
from reenvio.runtime.settings import Settings

OLD_KEY, NEW_KEY = "the key of last year", "the key of this year"
VAULT = Vault(Settings(secret_key=OLD_KEY))


@given(st.text())
def test_a_value_is_sealed_differently_each_time_and_always_opens(text):
    first, second = VAULT.seal(text), VAULT.seal(text)
    assert first != second
    assert VAULT.open(first) == VAULT.open(second) == text


def test_a_change_to_any_byte_is_noticed():
    key_id, encoded = VAULT.seal("open-sesame").split(".")
    raw = urlsafe_b64decode(encoded + "==")
    assert b"sesame" not in raw
    for at in range(len(raw)):
        changed = raw[:at] + bytes([raw[at] ^ 1]) + raw[at + 1 :]
        with pytest.raises(Unreadable):
            VAULT.open(f"{key_id}.{urlsafe_b64encode(changed).decode()}")


def test_a_value_opens_only_for_its_purpose():
    assert VAULT.open(VAULT.seal("a", "link"), "link") == "a"
    with pytest.raises(Unreadable):
        VAULT.open(VAULT.seal("a", "link"))


@given(st.sampled_from(["", f"{VAULT.key_id}."]), st.text(st.characters()))
def test_what_nobody_sealed_is_unreadable(start, rest):
    with pytest.raises(Unreadable):
        VAULT.open(start + rest)


def test_an_old_key_opens_but_no_longer_seals():
    rotating, rotated = (
        Vault(Settings(secret_key=NEW_KEY, old_secret_keys=(OLD_KEY,))),
        Vault(Settings(secret_key=NEW_KEY)),
    )
    old = VAULT.seal("a")
    assert rotated.open(rotating.seal(rotating.open(old))) == "a"
    assert (rotating.has_key_of(old), rotated.has_key_of(old)) == (True, False)
    with pytest.raises(Unreadable):
        rotated.open(old)
