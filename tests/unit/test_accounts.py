"""The fold of the directory's changes, and the accounts that it makes."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.directory import changes
from reenvio.directory.changes import Change, DeleteEndpoint, IssueKey, RevokeKey, SaveEndpoint, SpendToken
from reenvio.directory.fold import Accounts
from reenvio.model.accounts import MAX_RETIRING_SECRETS, Key, Secrets, sealed_values
from reenvio.model.encoding import encode
from reenvio.model.urls import Url
from tests.support.values import account, endpoint

OPEN = changes.OpenAccount("Loja", Secrets("live"), Secrets("test"))


def issue(name, mode="live"):
    return IssueKey(Key(f"key_{name}", mode, name, "hint", 0))


def apply(accounts, *edits, to="loja", expects=None, at=0, offset=0):
    """By way of its stored form, and by default on the account's present version."""
    if expects is None:
        expects = accounts.by_id[to].version if to in accounts.by_id else 0
    stored = encode(Change("chg_1", to, expects, at, edits))
    return accounts.apply(msgspec.json.decode(stored, type=Change), offset)


@pytest.fixture
def accounts():
    opened = Accounts()
    assert apply(opened, OPEN, issue("first"))
    return opened


def test_of_changes_to_one_version_the_first_holds(accounts):
    assert [apply(accounts, issue(name), expects=1) for name in "ab"] == [True, False]
    assert [key.hash for key in accounts.by_id["loja"].keys] == ["first", "a"]


def test_an_account_is_opened_once_and_before_anything_else(accounts):
    assert not apply(accounts, OPEN, expects=0)
    assert not apply(accounts, issue("a"), to="nobody")
    assert list(accounts.by_id) == ["loja"]


def test_a_key_stands_for_one_account_and_one_mode(accounts):
    assert not apply(accounts, OPEN, issue("first"), to="other")
    assert not apply(accounts, issue("first", "test"))
    assert not apply(accounts, issue("a", "live"), issue("a", "test"))
    assert (list(accounts.by_id), accounts.by_key("a")) == (["loja"], None)


edits = st.sampled_from([OPEN, issue("a"), issue("b"), RevokeKey("key_a"), SaveEndpoint(endpoint())])


@given(st.lists(st.tuples(st.sampled_from("xy"), st.sampled_from([None, 0, 1]), st.lists(edits, max_size=3))))
def test_a_change_holds_whole_or_not_at_all_and_keys_always_find_their_owner(log):
    accounts = Accounts()
    for to, expects, some in log:
        before = dict(accounts.by_id)
        assert apply(accounts, *some, to=to, expects=expects) == (accounts.by_id != before)
        for name in "ab":
            owners = [(each, key) for each in accounts.by_id.values() for key in each.keys if key.hash == name]
            assert [accounts.by_key(name)] == (owners or [None])


def test_an_edited_endpoint_keeps_its_place_and_its_birth(accounts):
    apply(accounts, SaveEndpoint(endpoint("we_1")), offset=5)
    apply(accounts, SaveEndpoint(endpoint("we_2")), offset=6)
    apply(accounts, SaveEndpoint(endpoint("we_1", enabled=False)), offset=7)
    assert accounts.by_id["loja"].endpoints == (
        endpoint("we_1", enabled=False, created_offset=5),
        endpoint("we_2", created_offset=6),
    )
    assert accounts.by_id["loja"].endpoint("test", "we_1") is None


def test_a_deleted_endpoint_leaves_its_url_without_the_password(accounts):
    apply(accounts, SaveEndpoint(endpoint(url=Url("https://a:***@loja.test", "sealed"))), DeleteEndpoint("we_1"))
    loja = accounts.by_id["loja"]
    assert loja.endpoints == ()
    assert [loja.deleted_url(mode, "we_1") for mode in ("live", "test")] == [Url("https://a:***@loja.test"), None]


def test_a_postback_secret_changes_in_one_mode(accounts):
    apply(accounts, changes.SavePostbackSecrets("test", Secrets("new")))
    assert [accounts.by_id["loja"].postback_secrets(mode).current for mode in ("live", "test")] == ["live", "new"]


def test_a_token_that_the_release_spent_is_remembered_unless_it_has_expired():
    accounts = Accounts(now=20)
    assert apply(accounts, OPEN, SpendToken("early", 10), SpendToken("late", 30))
    assert accounts.spent == {"late": 30}


def test_a_rotation_s_grace_shortens_those_of_earlier_ones_and_never_lengthens_them():
    once = Secrets("a").rotated("b", grace=100, now=0)
    assert once.rotated("c", grace=70, now=50) == Secrets("c", (("b", 120), ("a", 100)))
    assert once.rotated("c", grace=10, now=50) == Secrets("c", (("b", 60), ("a", 60)))
    assert once.rotated("c", grace=0, now=50) == Secrets("c")
    assert once.rotated("c", grace=10, now=100) == Secrets("c", (("b", 110),))


def test_only_the_latest_secrets_stay_in_grace():
    secrets = Secrets(0)
    for number in range(1, 21):
        secrets = secrets.rotated(number, grace=100, now=0)
    assert [old for old, _ in secrets.retiring] == list(range(19, 19 - MAX_RETIRING_SECRETS, -1))


def test_every_value_that_a_delivery_opens_is_listed_for_the_check_of_keys():
    fields = {"url": Url("", "password"), "secrets": Secrets("new", (("old", 1),)), "headers": (("X-Token", "token"),)}
    assert set(sealed_values(account(endpoint(**fields)))) == {"live", "test", "new", "old", "password", "token"}
