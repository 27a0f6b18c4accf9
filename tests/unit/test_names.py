"""Ids and types of any printable ASCII, in the pure code."""

import json
from string import printable
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reenvio.controls.stopping import erased_body
from reenvio.model import bodies
from reenvio.model.deliveries import type_matches
from reenvio.model.errors import Invalid
from reenvio.model.events import checked_pattern
from reenvio.model.route_segments import parameters, segment
from tests.support.values import delivery, endpoint, event

VISIBLE = [each for each in printable if not each.isspace()]
PIECES = ['"', "\\", ",", ".", "/", "%", "%2F", ',"data":', ',"type":"', '","mode":', '{"id"', "\\u0022"]
ids = st.lists(st.sampled_from(VISIBLE) | st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)
types = ids.map(lambda text: text.replace(",", "").replace("*", "").rstrip(".")).filter(bool)


@given(ids, types)
def test_every_reader_of_a_body_finds_its_parts(id_, type_):
    accepted = event(id=id_, type=type_, data={"type": "other", "data": 1})
    body, by_delivery = bodies.event_body(accepted), delivery(endpoint(body_id="delivery"))
    whole = json.loads(body)
    assert (whole["id"], whole["type"], whole["mode"], len(whole)) == (id_, type_, "live", 6)
    assert (bodies.event_type(body), bodies.event_data(body)) == (type_, accepted.data)
    assert json.loads(erased_body(body)) == whole | {"data": {}}
    assert json.loads(bodies.delivery_body(body, by_delivery)) == whole | {"id": by_delivery.code, "event_id": id_}


@given(types, types)
def test_a_type_is_a_pattern_for_itself_alone_and_a_prefix_of_others(type_, other):
    assert type_matches(checked_pattern(type_, "events"), other) == (type_ == other)
    for prefix in (f"{type_}.", f"{type_}.*"):
        assert type_matches(checked_pattern(prefix, "events"), f"{type_}.{other}")
        assert not type_matches(prefix, type_)


@given(ids | st.text("./ a", min_size=1, max_size=8))
def test_a_route_s_segment_gives_its_text_back_and_has_nothing_to_resolve(text):
    decoded = unquote(segment(text))
    assert parameters({"id": decoded}) == {"id": text}
    assert {".", ".."}.isdisjoint(decoded.split("/"))
    assert set("/?#\\").isdisjoint(segment(text))


@given(ids)
def test_an_id_that_is_only_percent_encoded_is_read_as_it_is(id_):
    assert parameters({"id": id_}) == {"id": id_}


@pytest.mark.parametrize("text", ["", "a*", "*.a", "a.*.b", "**", "a,b", "a b", "é.*"])
def test_a_pattern_that_no_type_could_match_is_refused(text):
    with pytest.raises(Invalid, match="a prefix like"):
        checked_pattern(text, "events")
