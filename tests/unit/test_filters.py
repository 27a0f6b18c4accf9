"""The rules of an endpoint's filter."""

import json
import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.fanout.routing import route
from reenvio.model.errors import Invalid
from reenvio.model.filters import Body, checked_filter, conditions_of, is_same_filter
from tests.unit.samples import account, endpoint, event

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
        ('{"gt": 0.3}', ["0.30000000000000001", "1e99999999999999999999", "9" * 5000], ["0.3", '"1"', "true"]),
        ('{"gte": 10, "lt": 20}', ["10", "19.99"], ["9.99", "20", "null"]),
        ('{"lte": 0}', ["-0.0", "-1e400"], ["1e-400", "false"]),
        ('{"exists": true}', ["null", "false", "{}"], []),
        ('{"exists": false}', [], ["null", "0"]),
    ],
)
def test_a_condition_on_a_value(condition, passing, failing):
    assert [value for value in (*passing, *failing) if passes(condition, f'{{"x": {value}}}')] == passing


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
        ("data.x", "{}", "give a value"),
        ("data.x", '{"$gte": 1}', "'$gte' is none of eq, ne, in, gt, gte, lt, lte, exists"),
        ("data.x", '{"gte": "10"}', "`gte` takes a number"),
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
