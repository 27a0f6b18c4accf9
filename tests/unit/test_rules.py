"""Which events the operator's rules cover."""

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from reenvio.controls.records import Cancellation, Erasure, Pause
from reenvio.controls.rules import Rules, Subject
from tests.support.values import account

times, accounts, modes = st.integers(1, 6), st.sampled_from("ab"), st.sampled_from(["live", "test"])
codes = st.sampled_from(["1", "2", "None"])
some_codes = st.lists(codes, max_size=2).map(tuple)
types = st.sampled_from(["charge.paid", "charge.paid.late", "order.paid"])
patterns = st.sampled_from([None, "*", "charge.", "charge.*", "charge.paid"])
events = st.builds(Subject, accounts, modes, codes, types, times, st.none() | codes, st.none() | codes)


@st.composite
def cancellations(draw):
    ids, at = draw(some_codes), draw(times)
    window = (None, None) if ids and draw(st.booleans()) else (draw(times), draw(st.integers(1, at)))
    whose = draw(accounts if ids else st.none() | accounts)
    return Cancellation("can", at, "why", whose, draw(st.none() | modes), ids, draw(patterns), *window)


erasures = st.builds(
    Erasure, st.just("era"), times, times, accounts, modes, some_codes, some_codes, some_codes, st.just(False)
)
closings = st.builds(Erasure, st.just("era"), times, times, accounts, whole_account=st.just(True))


def rules_of(*controls):
    rules = Rules()
    for offset, control in enumerate(controls):
        rules.add(control, offset)
    return rules


def cancels(rule, event):
    prefixes = {None: "", "*": "", "charge.": "charge.", "charge.*": "charge."}
    return (
        rule.account in (None, event.account)
        and rule.mode in (None, event.mode)
        and (not rule.event_ids or event.id in rule.event_ids)
        and (rule.since is None or event.published_at in range(rule.since, rule.until + 1))
        and event.type.startswith(prefixes.get(rule.event_type, ""))
        and (rule.event_type in prefixes or rule.event_type == event.type)
    )


def erases(rule, event):
    is_named = (
        event.id in rule.event_ids or event.charge_code in rule.charge_codes or event.order_code in rule.order_codes
    )
    is_covered = is_named and rule.mode == event.mode and event.published_at <= rule.created_at
    return rule.account == event.account and (rule.whole_account or is_covered)


@given(st.lists(cancellations(), max_size=6), st.lists(events, min_size=20, max_size=20))
def test_an_event_is_cancelled_if_any_cancellation_covers_it(controls, subjects):
    rules = rules_of(*controls)
    for event in subjects:
        assert rules.stop_reason(event) == ("cancelled" if any(cancels(each, event) for each in controls) else None)


@given(
    st.lists(st.one_of(erasures, erasures, erasures, closings), max_size=4), st.lists(events, min_size=20, max_size=20)
)
def test_an_event_is_erased_if_any_erasure_covers_it(controls, subjects):
    rules = rules_of(*controls)
    for event in subjects:
        assert rules.stop_reason(event) == ("erased" if any(erases(each, event) for each in controls) else None)


def test_a_record_that_follows_a_cancellation_is_spared_whatever_its_timestamp():
    first = Cancellation("can_1", 100, "why", since=0, until=100, input_ends={"in": (5,)})
    second = replace(first, id="can_2", created_at=200, since=101, until=200, input_ends={"in": (9,)})
    rules, event = rules_of(first, second), Subject("a", "live", "evt", "charge.paid", 50, None, None)

    def published_at(*place):
        return rules.publishing_time(event, *place)

    assert [published_at("in", 0, offset) for offset in (4, 5, 9)] == [50, 101, 201]
    assert published_at("in", 1, 0) == 201  # a partition that was added since
    assert published_at("http", 0, 99) == 50


def test_a_record_that_was_written_before_an_erasure_is_covered_although_its_clock_is_ahead():
    erasures = (Erasure(f"era_{at}", at, at, "loja", input_ends={"in": (end,)}) for at, end in ((100, 5), (200, 9)))
    rules, event = rules_of(*erasures), Subject("loja", "live", "evt", "charge.paid", 999, None, None)
    assert [rules.publishing_time(event, "in", 0, offset) for offset in (4, 5, 9)] == [100, 200, 999]
    assert [rules.publishing_time(event, *place) for place in (("in", 1, 0), ("http", 0, 0))] == [999, 999]
    assert rules.publishing_time(replace(event, published_at=50), "in", 0, 4) == 50


def test_an_account_stays_paused_until_its_last_pause_has_ended():
    loja, other = account(), replace(account(), id="other")
    rules = rules_of(Pause("1", 0, "why", "loja"), Pause("2", 0, "why", "loja"), Pause("3", 0, "why"))

    def paused_after(pause_id):
        rules.resume(pause_id)
        return [rules.is_paused(each) for each in (loja, other, None)]

    assert paused_after("unknown") == [True, True, True]
    assert paused_after("3") == paused_after("1") == [True, False, False]
    assert paused_after("2") == [False, False, False]
    assert rules.is_paused(replace(loja, suspended=True))
