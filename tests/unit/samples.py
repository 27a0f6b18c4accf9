"""Valid values for the rules, with any field replaced."""

import json
from datetime import UTC
from itertools import count

from hypothesis import strategies as st
from msgspec import Raw

from reenvio.controls.rules import Rules
from reenvio.dispatcher.backlog.disk import Disk
from reenvio.dispatcher.core import Core
from reenvio.dispatcher.failing_destinations import FailingDestinations
from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.state import StateMachine
from reenvio.dispatcher.targets import Targets
from reenvio.model import deliveries
from reenvio.model.accounts import Account, Endpoint, Secrets
from reenvio.model.bodies import event_body
from reenvio.model.events import read_event
from reenvio.model.records import Attempt, Kind
from reenvio.model.times import DAY
from reenvio.model.topics import Topics
from reenvio.model.urls import Url
from reenvio.model.verification import PlatformCertificates

NOON = 1_772_366_400_000  # 2026-03-01T12:00:00Z
NO_CERTIFICATES = PlatformCertificates()
TOPICS = Topics("simulated")
_ids = count(1)

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(), values, max_size=3),
    max_leaves=6,
)


def spliced(*pieces):
    """Text made of these pieces and stray characters, which gets further into a parser than noise does."""
    return st.lists(st.sampled_from(pieces) | st.characters(), max_size=12).map("".join)


def published(**fields):
    valid = {"account": "loja", "mode": "live", "type": "charge.paid", "data": {"object": {"id": "ch_1"}}}
    return json.dumps(valid | fields).encode()


def read(raw, default_time=NOON):
    return read_event(raw, default_id=lambda: "evt_made", default_time=default_time, zone=UTC)


def event(**fields):
    return read(published(**fields))


def endpoint(id="we_1", mode="live", **fields):
    valid = {"url": Url("https://loja.test/"), "secrets": Secrets("sealed"), "created_at": NOON, "updated_at": NOON}
    return Endpoint(id, mode, **valid | fields)


def account(*endpoints, **fields):
    return Account("loja", "Loja", NOON, Secrets("live"), Secrets("test"), endpoints=endpoints, **fields)


def delivery(target=None, **fields):
    return deliveries.delivery_to(
        account(), target, deliveries.accept(event(**fields), [], published_at=NOON, now=NOON, directory_offset=0)
    )


def attempt(kind=Kind.FIRST, target=None, **fields):
    """An attempt of that kind, to an endpoint: by default, `endpoint()`."""
    of_kind = {
        Kind.FIRST: {},
        Kind.RETRY: {"number": 2},
        Kind.MANUAL: {"number": 2, "trigger": "manual", "id": "att_by_hand"},
        Kind.PING: {"trigger": "ping", "id": "att_ping"},
        Kind.REPLAY: {"number": 2, "trigger": "manual", "id": "att_replayed", "replay_id": "rpl_1"},
    }
    valid = {"delivery": delivery(target or endpoint()), "directory_offset": 0, "body": Raw(event_body(event()))}
    return Attempt(**valid | of_kind[kind] | fields)


def targets(accounts, *, formats=(), allow_http=False, certificates=NO_CERTIFICATES):
    """Secrets are kept in clear, and the waits between attempts are 1 s and then 10 s."""
    by_name = {each.name: each for each in formats}
    return Targets(
        accounts,
        by_name,
        str,
        retry_schedule=(1000, 10_000),
        allow_http=allow_http,
        user_agent="Reenvio/test",
        certificates=certificates,
    )


def core(accounts, writes, observer, *, now, known=None, rules=None, retention=30 * DAY, disk=None):
    """A whole dispatcher but for its network, on the clock `now`."""
    known = known or KnownDeliveries()
    return Core(
        machine=StateMachine(known, now=now, new_id=lambda prefix: f"{prefix}_{next(_ids)}"),
        targets=targets(accounts),
        accounts=accounts,
        rules=rules or Rules(),
        failing=FailingDestinations(known, accounts, DAY),
        topics=TOPICS,
        writes=writes,
        observer=observer,
        disk=disk or Disk(),
        retention=retention,
        now=now,
    )
