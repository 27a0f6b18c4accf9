"""The rules of an endpoint's filter."""

import cProfile
import json
import operator
import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.fanout.routing import route
from reenvio.model.errors import Invalid
from reenvio.model.filter_paths import check_path
from reenvio.model.filters import Body, checked_filter, conditions_of, is_same_filter
from tests.support.values import account, endpoint, event

PLAIN = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
VALUES = st.recursive(
    PLAIN, lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("ab0"), inner), max_leaves=8
)
NUMBERS = st.builds("{}.{}e{}".format, st.integers(), st.integers(min_value=0), st.integers(-9, 9))


def checked(text):
    return checked_filter(conditions_of(text))


def passes(condition, data, path="data.x"):
    return Body(lambda: b'{"type":"a.b","data":%b}' % data.encode()).passes(checked(f'{{"{path}": {condition}}}'))


@pytest.mark.parametrize(
    ("condition", "passing", "failing"),
    [
        ('"pix"', ['"pix"', r'"\u0070ix"'], ['"Pix"', '["pix"]', '{"pix": 1}', "null", r'"\ud83d"']),
        ("100", ["100", "100.00", "1e2"], ["100.01", '"100"']),
        ("1", ["1.0"], ["true"]),
        ("false", ["false"], ["0", '""', "null"]),
        ("null", ["null"], ["0", "false"]),
        ("9007199254740993", ["9007199254740993"], ["9007199254740992"]),
        ('{"ne": "pix"}', ['"card"', "null", "[]"], ['"pix"']),
        ('{"in": ["pix", 7, true]}', ['"pix"', "7.0", "true"], ["1", '"7"', "[7]", "{}"]),
        ('{"gt": 0.3}', ["0.30000000000000001", "1e99999999999999999999", "9" * 5000], ["0.3", '"0.3"', "true"]),
        ('{"gte": 100}', ['"150.00"', '"100"', '"0100.0"', '"+100"', f'"{"9" * 5000}"'], ['"99.999999999999999999"']),
        ('{"gte": "100.00"}', ["100", '"100"'], ["99", '"20"']),
        (
            '{"gt": -1}',
            ['"-0.5"'],
            ['""', '"NaN"', '"Infinity"', '"1e3"', '"1,50"', '"1_0"', '" 1"', r'"1\n"', r'"\u0661"'],
        ),
        ('{"gte": 10, "lt": 20}', ["10", "19.99"], ["9.99", "20", "null"]),
        ('{"lte": 0}', ["-0.0", "-1e400"], ["1e-400", "false"]),
        ('{"exists": true}', ["null", "false", "{}"], []),
        ('{"exists": false}', [], ["null", "0"]),
    ],
)
def test_a_condition_on_a_value(condition, passing, failing):
    assert [value for value in (*passing, *failing) if passes(condition, f'{{"x": {value}}}')] == passing


@pytest.mark.parametrize("condition", ["42", '{"ne": 42}', '{"in": ["loja_1", 42]}', "null", '"loja_1 "'])
def test_an_account_is_compared_only_with_what_could_be_an_id(condition):
    with pytest.raises(Invalid, match="give an id as text"):
        checked(f'{{"account": {condition}}}')
    assert checked(f'{{"data.account": {condition}}}')


def test_a_missing_field_meets_only_ne_and_exists_false():
    conditions = [
        "null",
        '{"in": [null]}',
        '{"gte": 0}',
        '{"lt": 0}',
        '{"exists": true}',
        '{"ne": 1}',
        '{"exists": false}',
    ]
    for data in ("{}", '{"x": 5}', '{"x": "text"}', '{"x": [1]}', '{"x": null}'):
        assert [each for each in conditions if passes(each, data, "data.x.y")] == conditions[-2:]


def test_a_path_goes_through_objects_and_arrays_and_may_name_the_type():
    data = '{"items": [{"sku": "a"}, {"sku": "b"}], "0": "b", "ação": "b"}'
    paths = ["data.items.1.sku", "data.0", "data.ação", "data.items.0.sku", "data.items.2.sku", "data.items.-1.sku"]
    assert [path for path in paths if passes('"b"', data, path)] == paths[:3]
    assert passes('"a.b"', "{}", "type")


@given(NUMBERS, NUMBERS, st.sampled_from(["eq", "ne", "gt", "gte", "lt", "lte"]))
def test_numbers_compare_exactly(value, operand, name):
    compare = getattr(operator, name.replace("te", "e"))
    for left in (value, operand):
        assert passes(f'{{"{name}": {operand}}}', f'{{"x": {left}}}') == compare(Fraction(left), Fraction(operand))


@given(NUMBERS, NUMBERS, st.sampled_from(["gt", "gte", "lt", "lte"]))
def test_a_decimal_in_text_compares_as_its_number(value, operand, name):
    for left in (value, operand):
        condition = f'{{"{name}": {operand}}}'
        assert passes(condition, f'{{"x": "{Decimal(left):f}"}}') == passes(condition, f'{{"x": {left}}}')


@pytest.mark.parametrize(
    ("condition", "passing", "failing"),
    [
        ('"a"', ['[{"v": "b"}, {"v": "a"}]', '{"*": {"v": "a"}}'], ["[]", '[{"v": "b"}]', '{"k": {"v": "a"}}', '"a"']),
        ('{"gte": 10, "lt": 20}', ['[{"v": 5}, {"v": "15.00"}, {"v": 25}]'], ['[{"v": 5}, {"v": 25}]']),
        ('{"ne": 1}', ['[{"v": 1}, {"v": 2}]', '[{"v": 1}, {}]', "[]"], ['[{"v": 1}, {"v": 1.0}]']),
        ('{"exists": false}', ['[{"v": 1}, {}]', "[]", "7"], ['[{"v": null}]']),
    ],
)
def test_a_star_asks_for_one_item_that_meets_the_whole_condition(condition, passing, failing):
    assert [each for each in (*passing, *failing) if passes(condition, f'{{"x": {each}}}', "data.x.*.v")] == passing


def spelled_out(value, steps):
    """Each way to put numbers for the stars of a path."""
    if not steps:
        return [[]]
    step, *rest = steps
    members = dict(enumerate(value)) if isinstance(value, list) else value if isinstance(value, dict) else {}
    members = {str(key): member for key, member in members.items()}
    keys = list(members) if step == "*" and isinstance(value, list) else [step]
    return [[key, *tail] for key in keys or ["0"] for tail in spelled_out(members.get(key), rest)]


def test_a_path_with_stars_holds_just_if_it_does_with_some_numbers_in_their_place():
    random, outcomes = Random(7), Counter()
    plain = [*range(6), *map(str, range(6)), "2.0", "2.5", 3.0, "a", True, None]
    operands = dict.fromkeys(["gt", "gte", "lt", "lte"], range(6)) | {"eq": plain, "ne": plain, "exists": [True, False]}
    operands["in"] = [random.sample(plain, 4) for _ in range(20)]

    def made_for(steps):
        if not steps or random.random() < 0.1:
            return random.choice([*plain, [], {}])
        if steps[0] == "a":
            return {"a": made_for(steps[1:])}
        return [made_for(steps[1:]) for _ in range(random.randrange(7))]

    for _ in range(1500):
        steps = random.choice([["*"], ["*", "a"], ["*", "*"], ["1", "*"], ["*", "1"], ["a", "*", "a", "*"]])
        names = random.sample(sorted(operands), random.randint(1, 3))
        condition, data = json.dumps({name: random.choice(operands[name]) for name in names}), {"x": made_for(steps)}
        paths = [".".join(["data.x", *each]) for each in [steps, *spelled_out(data["x"], steps)]]
        with_stars, *with_numbers = (passes(condition, json.dumps(data), path) for path in paths)
        assert with_stars == any(with_numbers), (paths[0], condition, data)
        outcomes[with_stars] += 1
    assert min(outcomes.values()) > 400


def test_the_work_of_many_conditions_on_a_long_list_is_their_sum_and_not_their_product():
    def calls(endpoints, items):
        data = json.dumps({"data": {"x": [{"v": str(number)} for number in range(items)]}}).encode()
        conditions = [("v", {"gt": number + 0.1, "lt": number + 0.9}) for number in range(endpoints)]
        conditions += [(f"k{number}", 1) for number in range(endpoints)]
        body, profile = Body(lambda: data), cProfile.Profile()
        with profile:
            assert not any(body.passes(json.dumps({f"data.x.*.{key}": each})) for key, each in conditions)
        return sum(entry.callcount for entry in profile.getstats())

    assert 2000 < calls(100, 2000) < 2 * (calls(100, 1) + calls(1, 2000))


MISSPELLED = {
    "data.pix[0].txid": "data.pix.0.txid",
    "pix[0]": "data.pix.0",
    "data.pix.[0].txid": "data.pix.0.txid",
    "data.pix[0": "data.pix.0",
    "data.pix[*].txid": "data.pix.*.txid",
    ".data.pix[].txid": "data.pix.*.txid",
    "data.pix[-1].txid": "data.pix.*.txid",
    "$.data.pix[?(@.valor > 1)].txid": "data.pix.*.txid",
    "data['pix'][0][\"txid\"]": "data.pix.0.txid",
    "data[object][amount]": "data.object.amount",
    "/data/pix/0/txid": "data.pix.0.txid",
    "data->object->amount": "data.object.amount",
    "{{ body.data.amount }}": "data.amount",
    "object.amount": "data.object.amount",
    "Data.amount.": "data.amount",
    "$.type": "type",
}


@pytest.mark.parametrize(("wrong", "right"), MISSPELLED.items())
def test_a_path_that_can_only_be_a_mistake_is_refused_with_its_right_spelling(wrong, right):
    with pytest.raises(Invalid, match=f"spelled as {re.escape(right)}$"):
        checked(json.dumps({wrong: 1}))


@given(st.lists(st.sampled_from([*"[].*/$0 '{}\n", "->", "data", "type", "a", "body"]), max_size=9).map("".join))
def test_a_spelling_that_is_offered_is_accepted(path):
    try:
        check_path(path)
    except Invalid as refusal:
        check_path(refusal.values.get("right", "data"))


def test_a_stored_filter_is_still_read_if_its_path_would_now_be_refused():
    body = Body(lambda: b'{"object": "event", "data": {"pix[0]": 1}}')
    assert body.unmet('{"data.pix[0]": 1, "object.amount": 1}') == ["object.amount"]


@given(st.dictionaries(st.sampled_from("ab0"), VALUES), st.lists(st.sampled_from("ab0"), max_size=3), PLAIN)
def test_an_event_of_any_shape_meets_exactly_one_of_two_opposites(data, steps, operand):
    path, text, value = ".".join(["data", *steps]), json.dumps(data), json.dumps(operand)
    assert (
        passes(value, text, path)
        == passes(f'{{"in": [{value}]}}', text, path)
        != passes(f'{{"ne": {value}}}', text, path)
    )
    assert passes('{"exists": true}', text, path) != passes('{"exists": false}', text, path)


@pytest.mark.parametrize(
    ("path", "condition", "cause"),
    [
        ("amount", "1", "give a path into the event's body"),
        ("data..amount", "1", "give a path"),
        ("data.amount ", "1", "give a path"),
        ("", "1", "such as data.object.amount"),
        ("data.*.0.*.0.*", "1", "may have 4 of them"),
        ("data.x", "{}", "give a value"),
        ("data.x", '{"$gte": 1}', "'$gte' is none of eq, ne, in, gt, gte, lt, lte, exists"),
        ("data.x", '{"gte": "ten"}', "`gte` takes a number"),
        ("data.x", '{"lt": true}', "`lt` takes a number"),
        ("data.x", '["pix"]', "for a list, use `in`"),
        ("data.x", '{"ne": {}}', "`ne` takes text"),
        ("data.x", '{"in": "pix"}', "`in` takes a list"),
        ("data.x", '{"in": []}', "`in` takes a list"),
        ("data.x", '{"in": [[1]]}', "`in` takes a list"),
        ("data.x", json.dumps({"in": list(range(101))}), "1 to 100"),
        ("data.x", '{"exists": 1}', "`exists` takes true or false"),
    ],
)
def test_a_wrong_condition_is_named(path, condition, cause):
    with pytest.raises(Invalid) as refusal:
        checked(f'{{"data.fine": 1, "{path}": {condition}}}')
    assert f"the condition on {path!r}" in str(refusal.value)
    assert (cause in str(refusal.value), refusal.value.field) == (True, "filter")


def test_a_filter_has_limits_and_is_stored_with_its_digits():
    assert checked(json.dumps({f"data.{number}": 1 for number in range(20)}))
    with pytest.raises(Invalid, match="21 conditions, over the limit of 20"):
        checked(json.dumps({f"data.{number}": 1 for number in range(21)}))
    with pytest.raises(Invalid, match="8 KiB"):
        checked(json.dumps({"data.x": "x" * 8192}))
    assert checked('{ "data.x" : { "gte" : 10.10 } }') == '{"data.x":{"gte":10.10}}'
    assert checked("{}") is None


def test_a_filter_is_the_same_in_another_order_or_with_other_escapes():
    stored = '{"data.a":{"gt":1,"lt":5},"data.b":"ç","data.c":1}'
    assert is_same_filter(stored, r'{"data.c":1,"data.b":"\u00e7","data.a":{"lt":5,"gt":1}}')
    assert not any(is_same_filter(stored, other) for other in (None, stored.replace(":1}", ":true}")))


def test_the_body_is_read_once_and_only_for_a_filter():
    fetched = []
    body = Body(lambda: fetched.append(1) or b'{"data": {"x": 1}}')
    assert (body.passes(None), fetched) == (True, [])
    assert body.unmet('{"data.x": {"gt": 1, "lt": 0}, "data.y": {"ne": 1}, "data.z": 1}') == ["data.x", "data.z"]
    assert (body.passes('{"data.x": 1}'), fetched) == (True, [1])


def test_an_event_is_filtered_only_if_filters_leave_it_no_target():
    meets, misses = endpoint("meets", filter='{"data.x":1}'), endpoint("misses", filter='{"data.x":2}')
    other_type, paid = endpoint("other", events=("order.",), filter='{"data.x":2}'), event(data={"x": 1})
    assert route(paid, account(meets, misses), None) == ([meets], None)
    assert route(paid, account(misses, other_type), None) == ([], "filtered")
    assert route(paid, account(other_type), None) == ([], "not_subscribed")
    assert route(event(postback_url="https://example.com"), account(misses), None) == ([], None)
