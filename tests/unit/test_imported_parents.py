"""The import's plan for parents, compared with what the directory's fold accepts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reenvio.cli.imported_parents import FIRST, ParentPlan
from reenvio.directory.changes import Change, CloseAccount, OpenAccount, UpdateAccount
from reenvio.directory.fold import Accounts
from reenvio.model.accounts import Secrets

ids = st.sampled_from("abcde")


def write(accounts, account_id, *edits):
    before = accounts.by_id.peek(account_id)
    opening = () if before else (OpenAccount("Loja", Secrets("a.a"), Secrets("a.a")),)
    return accounts.apply(Change("chg", account_id, before.version if before else 0, 1, (*opening, *edits)), 0)


def give(accounts, account_id, parent):
    return write(accounts, account_id, UpdateAccount("Loja", suspended=False, parent=parent))


def plan_of(accounts, file):
    plan = ParentPlan(accounts.by_id, file)
    for line, (account_id, parent) in enumerate(file.items(), start=1):
        plan.add(account_id, parent, line)
    return plan


@settings(max_examples=400)
@given(st.lists(st.tuples(ids, st.none() | ids), min_size=4), st.dictionaries(ids, st.none() | ids))
def test_a_file_is_accepted_just_if_its_result_is_valid_and_then_no_change_is_void(earlier, file):
    accounts = Accounts()
    for account_id, parent in earlier:
        give(accounts, account_id, parent)
    wanted = {each.id: each.parent for each in accounts.by_id.values()} | file
    is_valid = all(parent is None or wanted.get(parent, "unknown") is None for parent in wanted.values())

    plan = plan_of(accounts, file)

    assert any(plan.refusals()) != is_valid
    if is_valid:
        rounds = plan.rounds()
        assert all(give(accounts, each, file[each]) for each in sorted(file, key=lambda each: rounds.get(each, FIRST)))
        assert {each.id: each.parent for each in accounts.by_id.values()} == wanted


def a_marketplace():
    accounts = Accounts()
    for account_id, parent in {"market": None, "child": "market", "closed": None, "orphan": "closed"}.items():
        give(accounts, account_id, parent)
    write(accounts, "closed", CloseAccount())
    return accounts


@pytest.mark.parametrize(
    ("file", "line", "cause"),
    [
        ({"a": None, "b": "b"}, 2, "its own parent"),
        ({"a": "b"}, 1, "no account has that id"),
        ({"closed": None, "a": "closed"}, 2, "is closed"),
        ({"a": "b", "b": "a"}, 1, "has the parent 'a' at line 2"),
        ({"a": "child"}, 1, "has the parent 'market' already"),
        ({"a": None, "market": "a"}, 2, "still have 1 child"),
    ],
)
def test_a_refusal_has_the_line_and_the_cause(file, line, cause):
    at, refusal = next(plan_of(a_marketplace(), file).refusals())
    assert at == line
    assert cause in str(refusal)


def test_a_file_stays_valid_after_its_parent_or_its_child_is_closed():
    assert not any(plan_of(a_marketplace(), {"orphan": "closed", "closed": "nobody"}).refusals())


@pytest.mark.parametrize("second", [("b", "a"), ("b", "c"), ("c", "a")], ids=["cycle", "chain above", "chain below"])
def test_the_fold_voids_the_later_of_two_changes_that_exclude_each_other(second):
    accounts = Accounts()
    for account_id in "abc":
        give(accounts, account_id, None)
    assert [give(accounts, "a", "b"), give(accounts, *second)] == [True, False]
    assert accounts.by_id.parents == {"a": "b"}
