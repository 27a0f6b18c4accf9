"""Which of a child's events are copied to its parent, and whose share they take."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Erasure
from reenvio.controls.rules import Rules
from reenvio.fanout.routing import Router
from reenvio.model import records
from reenvio.model.accounts import MAX_FORMER_PARENTS
from reenvio.model.shares import MARKETPLACE_SHARE, POOL, SMALLEST_SHARE, Shares
from reenvio.model.times import HOUR
from reenvio.model.topics import Topics
from reenvio.model.types import DELIVERY_DEAD
from tests.support.values import NOON, account, endpoint, event

TOPICS = Topics("unit")
ALL = endpoint("we_all", events=("*", "webhook."), include_children=True)
CHILD = account(endpoint("we_own"), parent="market")


def market(*endpoints, **fields):
    return replace(account(*endpoints or [ALL], **fields), id="market")


def routed(published=None, child=CHILD, parent=None, *, rules=None, deliver_from=None, shares=None, counts_at=NOON):
    """Return the facts in `history`, and each attempt with its topic."""
    router = Router(TOPICS, str, deliver_from, rules or Rules(), shares or Shares(), {"market": parent or market()})
    place = {"sequence": 41, "input": 2, "source": ("unit.events", 0, 41), "directory_offset": 7, "traceparent": None}
    facts, attempts = router.records(
        published or event(), child, published_at=NOON, now=NOON + HOUR, counts_at=counts_at, **place
    )
    in_history = [each for each in facts if each.topic == TOPICS.history]
    assert len({each.key for each in in_history}) == 1
    return (
        [records.facts.decode(each.value) for each in in_history],
        [(records.attempts.decode(each.value), each.topic) for each in attempts],
    )


def endpoints_of(attempts):
    return [attempt.delivery.endpoint_id for attempt, _ in attempts]


def test_only_the_parent_s_endpoints_that_include_children_and_want_the_event_get_it():
    others = (
        endpoint("we_without"),
        replace(ALL, id="we_mode", mode="test"),
        replace(ALL, id="we_type", events=("order.",)),
        replace(ALL, id="we_filter", filter='{"data.object.id":"ch_2"}'),
    )
    (own, copy), attempts = routed(event(postback_url="https://loja.test/pb"), parent=market(*others, ALL))
    assert endpoints_of(attempts) == ["we_own", None, "we_all"]
    assert (own.endpoint_ids, copy.endpoint_ids, copy.postback) == (("we_own",), ("we_all",), None)
    assert (copy.account, copy.child, copy.child_digest, bytes(copy.body)) == ("market", "loja", own.digest, b"{}")
    assert json.loads(bytes(attempts[-1][0].body)) == json.loads(bytes(own.body)) | {"account": "loja"}
    assert len(routed(parent=market(*others))[0]) == 1


@pytest.mark.parametrize(
    ("published", "child"),
    [
        (event(deliver=False), CHILD),
        (replace(event(), type=DELIVERY_DEAD), CHILD),
        (event(), replace(CHILD, deliver_from=NOON + 1)),
    ],
    ids=["deliver false", "notice", "outside the child's window"],
)
def test_the_parent_gets_no_copy(published, child):
    assert [fact.account for fact in routed(published, child)[0]] == ["loja"]


@pytest.mark.parametrize(
    ("window", "deliver_from", "reason"),
    [
        ({"deliver_until": NOON - 1}, None, "outside_window"),
        ({}, NOON + 1, "too_old"),
        ({"deliver_from": 0}, NOON + 1, None),
    ],
)
def test_the_parent_s_window_applies_to_a_copy_as_to_her_own_events(window, deliver_from, reason):
    (_, copy), attempts = routed(parent=market(**window), deliver_from=deliver_from)
    assert (copy.not_sent_reason, "we_all" in endpoints_of(attempts)) == (reason, reason is None)


def test_the_copies_of_one_event_of_several_children_share_no_code_or_digest():
    copies = [routed(event(account=name), replace(CHILD, id=name))[1][-1][0].delivery for name in "abc"]
    assert len({each.code for each in copies}) == len({each.digest for each in copies}) == 3


@pytest.mark.parametrize(
    ("whose", "sent_to"), [("loja", []), ("market", ["we_own"]), ("sibling", ["we_own", "we_all"])]
)
@pytest.mark.parametrize("reason", ["cancelled", "erased"])
def test_the_rules_of_both_accounts_stop_the_copy_and_the_parent_s_leave_the_child_s_own(reason, whose, sent_to):
    rules = Rules()
    cancellation = Cancellation("can_1", NOON, "why", whose, event_ids=("evt_made",))
    rules.add(cancellation if reason == "cancelled" else Erasure("era_1", NOON, NOON, whose, charge_codes=("ch_1",)), 0)
    facts, attempts = routed(rules=rules)
    ended = [fact.delivery.endpoint_id for fact in facts if getattr(fact, "error", None) == reason]
    assert (endpoints_of(attempts), sent_to + ended) == (sent_to, ["we_own", "we_all"])


@pytest.mark.parametrize(("counts_at", "is_copied"), [(NOON, False), (None, False), (NOON + 60_000, True)])
def test_a_producer_s_slow_clock_does_not_date_an_event_before_its_parent(counts_at, is_copied):
    child = account().with_parent("market", since=NOON + 30_000)
    assert endpoints_of(routed(child=child, counts_at=counts_at)[1]) == ["we_all"] * is_copied


@given(st.lists(st.sampled_from(["first", "second", None]), max_size=3 * MAX_FORMER_PARENTS))
def test_an_event_has_the_parent_of_its_time_or_if_that_is_forgotten_none(parents):
    child = account(parent="original")
    for number, parent in enumerate(parents, 1):
        child = child.with_parent(parent, since=10 * number)
    forgotten = len(parents) + 1 - MAX_FORMER_PARENTS if len(parents) > MAX_FORMER_PARENTS else 0
    expected = [None] * forgotten + ["original", *parents][forgotten:]
    assert [(child.parent_at(10 * n), child.parent_at(10 * n + 9)) for n in range(len(expected))] == [
        (each, each) for each in expected
    ]


def let_in(shares, accounts):
    return Counter(name for name in accounts if shares.spend(name, 1000, NOON))


def test_a_child_s_burst_takes_nothing_of_its_siblings_shares_or_its_parent_s():
    siblings = [f"sibling_{number}" for number in range(500)]
    shares = Shares(dict.fromkeys(["loud", *siblings], "market"))
    got = let_in(shares, ["loud"] * 5000 + siblings + ["market"] * SMALLEST_SHARE)
    assert got == {"loud": SMALLEST_SHARE + POOL // 2, "market": SMALLEST_SHARE} | dict.fromkeys(siblings, 1)


def test_all_of_one_parent_s_children_have_a_total_and_another_seller_loses_nothing():
    children = [f"child_{number}" for number in range(5000)]
    shares = Shares(dict.fromkeys(children, "market") | {"cousin": "other market"})
    assert let_in(shares, children).total() == MARKETPLACE_SHARE
    assert let_in(shares, ["cousin"] + ["stranger"] * 5000) == {"cousin": 1, "stranger": SMALLEST_SHARE + POOL // 2}


def test_a_copy_s_attempts_count_against_the_child_s_share():
    shares, wide = Shares(), market(*(replace(ALL, id=f"we_{number}") for number in range(100)))
    topics = [{topic for _, topic in routed(parent=wide, shares=shares)[1]} for _ in range(8)]
    assert topics == [{TOPICS.deliveries}] * 6 + [{TOPICS.bulk}] * 2
    assert shares.spend("market", 1000, NOON)
