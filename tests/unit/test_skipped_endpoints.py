"""Why an endpoint did not get an event, whatever has happened to the endpoint since."""

from types import SimpleNamespace

import pytest

from reenvio.model.bodies import event_body
from reenvio.query.operations.history.skipped_endpoints import skipped_endpoints
from tests.support.values import NOON, endpoint, event

OTHER_TYPE, UNMET, MET = {"events": ("payout.*",)}, {"filter": '{"data.a":1}'}, {"filter": '{"type":"charge.paid"}'}
BEFORE, SINCE = {"updated_at": NOON + 1}, {"updated_at": NOON + 20}


def stored(**fields):
    usual = {"type": "charge.paid", "accepted_at": NOON + 10, "directory_offset": 5, "not_sent_reason": None}
    return SimpleNamespace(**usual | {"body": event_body(event()), "erased": False, "child": None} | fields)


@pytest.mark.parametrize(
    ("of_event", "of_endpoint", "expected"),
    [
        ({}, OTHER_TYPE, ("not_subscribed", False, [])),
        ({}, OTHER_TYPE | UNMET | BEFORE, ("not_subscribed", False, [])),
        ({"type": "webhook.delivery_dead"}, {}, ("not_subscribed", False, [])),
        ({}, UNMET | BEFORE, ("filtered", True, ["data.a"])),
        ({"erased": True}, UNMET, ("filtered", True, [])),
        ({}, {"created_offset": 5}, ("added_later", True, [])),
        ({}, {"created_offset": 5} | OTHER_TYPE, ("added_later", False, [])),
        ({}, {"created_offset": 4} | OTHER_TYPE, ("not_subscribed", False, [])),
        ({}, SINCE, ("changed_since", True, [])),
        ({}, OTHER_TYPE | SINCE, ("changed_since", False, [])),
        ({}, UNMET | SINCE, ("changed_since", True, ["data.a"])),
        ({}, MET | BEFORE, ("changed_since", True, [])),  # the fan-out had not yet read that change
        ({"not_sent_reason": "not_subscribed"}, UNMET | SINCE, ("not_subscribed", True, ["data.a"])),
        ({"child": "loja_2"}, {}, ("children_not_included", True, [])),
        ({"child": "loja_2"}, OTHER_TYPE | SINCE, ("children_not_included", False, [])),
        ({"child": "loja_2"}, {"created_offset": 5}, ("added_later", True, [])),
        ({"child": "loja_2"}, UNMET | {"include_children": True}, ("filtered", True, ["data.a"])),
    ],
)
def test_a_cause_is_named_only_if_it_is_known(of_event, of_endpoint, expected):
    [skipped] = skipped_endpoints(stored(**of_event), [endpoint(**of_endpoint)])
    assert (skipped.reason, skipped.subscribes, skipped.unmet) == expected


@pytest.mark.parametrize("reason", ["deliver_false", "too_old", "outside_window"])
def test_an_event_that_was_for_nobody_skipped_no_endpoint(reason):
    assert skipped_endpoints(stored(not_sent_reason=reason), [endpoint()]) == []
