"""What a careless producer may publish after an event."""

import json


def _with_data(event, **fields):
    return event | {"data": event["data"] | fields}


def _named(event, difference):
    return _with_data(event, name=f"{event['id']} {difference}")


def other_type(event):
    return _named(event, "refunded") | {"type": "charge.refunded"}


def other_charge(event):
    charge = event["data"]["object"]
    return _with_data(_named(event, "of another charge"), object=charge | {"id": f"{charge['id']}_{event['id']}"})


def other_order(event):
    return _named(event, "of an order") | {"order_code": "or_1"}


def true_repeat(event):
    return event


def other_data(event):
    return _with_data(event, object=event["data"]["object"] | {"amount": 1})


def not_for_sending(event):
    return _named(event, "created") | {"type": "charge.created", "deliver": False}


def cut_short(event):
    return json.dumps(event).encode()[:-1]


def wrong_mode(event):
    return json.dumps(event | {"mode": "sandbox"}).encode()


# Each gives an event, or the bytes of a record that the API would refuse.
VARIATIONS = (other_type, other_charge, other_order, true_repeat, other_data, not_for_sending, cut_short, wrong_mode)
