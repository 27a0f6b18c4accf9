"""Makes valid events, accounts, endpoints and attempts, with any field replaced."""

import json
from datetime import UTC

from msgspec import Raw

from reenvio.dispatcher.targets import Targets
from reenvio.model import deliveries
from reenvio.model.accounts import Account, Endpoint, Secrets
from reenvio.model.bodies import event_body
from reenvio.model.events import read_event
from reenvio.model.records import Attempt, Kind
from reenvio.model.urls import Url
from reenvio.model.verification import PlatformCertificates

NOON = 1_772_366_400_000  # 2026-03-01T12:00:00Z
NO_CERTIFICATES = PlatformCertificates()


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
    """Return an attempt of that kind to `target`, which by default is `endpoint()`."""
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
    """Return targets whose secrets are kept in clear, and whose waits between attempts are 1 s and then 10 s."""
    by_name = {each.name: each for each in formats}
    return Targets(
        accounts,
        by_name,
        str,
        retry_schedule=(1000, 10_000),
        allow_http=allow_http,
        auto_recover=False,
        user_agent="Reenvio/test",
        certificates=certificates,
    )
