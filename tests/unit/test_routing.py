import pytest

from reenvio.fanout.routing import route
from reenvio.model.deliveries import subscribes
from reenvio.model.types import DELIVERY_DEAD
from tests.unit.samples import account, delivery, endpoint, event


@pytest.mark.parametrize(
    ("patterns", "event_type", "expected"),
    [
        (["*"], "charge.paid", True),
        (["order.paid", "charge.paid"], "charge.paid", True),
        (["charge."], "charge.dispute.won", True),
        (["charge.*"], "charge.paid", True),
        (["charge.*", "charge."], "chargeback.opened", False),
        (["charge.*", "charge."], "charge", False),
        (["charge", "charge.pa", "Charge.Paid"], "charge.paid", False),
        (["*"], DELIVERY_DEAD, False),
        (["*", "webhook.*"], DELIVERY_DEAD, True),
    ],
)
def test_a_pattern_is_a_type_a_prefix_or_a_star(patterns, event_type, expected):
    assert subscribes(patterns, event_type) == expected


def test_an_event_goes_once_to_each_subscribed_endpoint_of_its_mode_even_a_disabled_one():
    wanted = [endpoint("twice", events=("*", "charge.")), endpoint("disabled", enabled=False)]
    others = [endpoint("other mode", "test"), endpoint("other type", events=("order.",))]
    assert route(event(), account(*wanted, *others), too_old=False) == (wanted, None)


@pytest.mark.parametrize(
    ("fields", "endpoints", "too_old", "reason"),
    [
        ({"deliver": False, "postback_url": "https://loja.test"}, [endpoint()], True, "deliver_false"),
        ({"postback_url": "https://loja.test"}, [endpoint()], True, "too_old"),
        ({}, [endpoint(mode="test")], False, "no_endpoint"),
        ({}, [endpoint(events=("order.",))], False, "not_subscribed"),
        ({"postback_url": "https://loja.test"}, [], False, None),
    ],
)
def test_an_event_with_no_target_says_why(fields, endpoints, too_old, reason):
    assert route(event(**fields), account(*endpoints), too_old=too_old) == ([], reason)


def test_a_delivery_s_code_depends_on_account_mode_event_id_and_target_alone():
    assert delivery().code == delivery(type="order.paid", data={}).code
    different = [delivery(), delivery(endpoint()), delivery(account="b"), delivery(mode="test"), delivery(id="b")]
    assert len({each.code for each in different}) == len(different)
