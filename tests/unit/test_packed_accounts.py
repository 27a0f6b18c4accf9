"""Accounts in memory, and what a snapshot makes of them."""

import tracemalloc
from hashlib import sha256

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from reenvio.directory import changes, packed_accounts
from reenvio.directory.packed_accounts import LARGEST_PACKED, PackedAccounts, read_account
from reenvio.directory.unsaved_changes import UnsavedChanges
from reenvio.model.accounts import Account
from reenvio.model.encoding import encode
from reenvio.model.errors import Unavailable
from tests.support.values import account, endpoint

descriptions = st.sampled_from(["", "ação", "a" * LARGEST_PACKED])


@given(st.lists(st.tuples(st.sampled_from("xyz"), descriptions)))
def test_it_holds_what_a_dict_would_and_its_json_is_as_of_the_call(puts):
    packed, plain = PackedAccounts(), {}
    for account_id, description in puts:
        before, as_json = list(plain.values()), packed.as_json()
        plain[account_id] = replace(
            account(endpoint(description=description)), id=account_id, created_at=ord(account_id)
        )
        packed.put(plain[account_id])
        assert dict(packed) == plain
        assert list(map(read_account, as_json)) == before
    assert packed.open.newest(9) == sorted(plain, reverse=True)


@given(
    st.lists(st.tuples(st.sampled_from("uvwxyz"), st.sampled_from([None, "p", "q"]), st.sampled_from([None, None, 1]))),
    st.none() | st.tuples(st.integers(0, 3), st.sampled_from("avxz~")),
    st.integers(1, 7),
)
def test_pages_of_accounts_and_of_children_are_those_of_a_scan(puts, before, count):
    packed, plain = PackedAccounts(), {}
    for account_id, parent, closed_at in puts:
        if not (account_id in plain and plain[account_id].closed_at):
            fields = {"created_at": ord(account_id) % 3, "parent": parent, "closed_at": closed_at}
            plain[account_id] = replace(account(), id=account_id, **fields)
            packed.put(plain[account_id])
    ordered = sorted(((each.created_at, each.id) for each in plain.values() if not each.closed_at), reverse=True)
    older = [each[1] for each in ordered if before is None or each < before]
    assert packed.open.newest(count, before) == older[:count]
    for parent in "pq":
        children = packed.children_of(parent)
        assert children.newest(count, before) == [each for each in older if plain[each].parent == parent][:count]
        assert len(children) == sum(plain[each].parent == parent for _, each in ordered)


def test_a_snapshot_is_given_up_when_it_would_keep_too_many_earlier_versions(monkeypatch):
    monkeypatch.setattr(packed_accounts, "MOST_CHANGED", 2)
    packed = PackedAccounts()

    def change(ids):
        for each in ids:
            packed.put(replace(account(), id=each))

    change("wxyz")
    as_json = packed.as_json()
    change("xyxyxy")
    assert read_account(next(as_json)).id == "w"
    change("z")
    with pytest.raises(Unavailable):
        next(as_json)
    assert len(list(packed.as_json())) == 4


def test_only_accounts_in_use_stay_objects(monkeypatch):
    monkeypatch.setattr(packed_accounts, "KEPT_UNPACKED", 10)
    packed, count = PackedAccounts(), 2000
    tracemalloc.start()
    for number in range(count):
        packed.put(replace(account(endpoint(), endpoint("we_2")), id=f"loja_{number}"))
    held = packed["loja_0"]
    assert all(each.endpoints for each in packed.values())
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert packed["loja_0"] is held
    assert size < count * len(encode(held))


def test_changes_count_as_unsaved_until_a_snapshot_holds_them():
    unsaved = UnsavedChanges()
    for offset in range(100):
        unsaved.add(offset, 10_000, written_at=offset * 1000)
    unsaved.saved_up_to(60)
    assert (unsaved.size, unsaved.since) == (400_000, 60_000)
    unsaved.saved_up_to(100)
    assert unsaved.size == 0


def test_the_revision_is_raised_when_the_directory_gains_a_field():
    _, structs = msgspec.json.schema_components([Account, changes.Change])
    fields = sorted(f"{name}.{field}" for name, struct in structs.items() for field in struct["properties"])
    assert (changes.REVISION, sha256(str(fields).encode()).hexdigest()[:8]) == (7, "1a99b064")
