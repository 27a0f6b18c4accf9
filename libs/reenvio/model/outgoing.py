"""The topic, key and headers that each kind of record is written with."""

from msgspec import Raw
from msgspec.structs import replace

from reenvio.model.bodies import OF_A_COPY
from reenvio.model.encoding import encode
from reenvio.model.events import Publication
from reenvio.model.records import BacklogSizes, CalledOff, Chain, EventAccepted, Fact, history_key
from reenvio.model.tiers import tier_for
from reenvio.model.topics import DUE_HEADER, OWN_HEADER, Headers, Outgoing, Topics
from reenvio.model.types import Millis
from reenvio.model.url_secrets import json_without_secrets


def event(topics: Topics, key: str, event_json: bytes, headers: Headers = ()) -> Outgoing:
    """Address an event to `events`. `key` is the charge's code if there is one, else the event's id."""
    return Outgoing(topics.events, key.encode(), event_json, headers)


def publication(topics: Topics, own: Publication) -> Outgoing:
    return event(topics, own.charge_code or own.id or "", encode(own), [OWN_HEADER])


def notice(topics: Topics, accepted: EventAccepted) -> Outgoing:
    """Copy a seller's notice for the platform's mailer. URLs are masked, since older releases stored them whole."""
    value = b'{"account":%b,%b' % (encode(accepted.account), json_without_secrets(bytes(accepted.body))[1:])
    return Outgoing(topics.notices, accepted.account.encode(), value)


def fact(topics: Topics, happened: Fact) -> Outgoing:
    if type(happened) is EventAccepted and happened.child:
        happened = replace(happened, body=Raw(OF_A_COPY))
    return Outgoing(topics.history, history_key(happened), encode(happened))


def called_off(topics: Topics, entry: CalledOff) -> Outgoing:
    return Outgoing(topics.called_off, entry.subject.encode(), encode(entry))


def delayed(topics: Topics, destination: bytes, attempt_json: bytes, *, due: Millis, now: Millis) -> Outgoing:
    """Address an attempt to the delay tier for its wait, or to `deliveries` once it is due."""
    tier = tier_for(due, now)
    topic = topics.tiers[tier] if tier else topics.deliveries
    return Outgoing(topic, destination, attempt_json, [(DUE_HEADER, b"%d" % due)])


def held(topics: Topics, partition: int, key: bytes, attempt_json: bytes, *, due: Millis | None = None) -> Outgoing:
    return Outgoing(topics.backlog, key, attempt_json, [(DUE_HEADER, b"%d" % due)] if due else (), partition)


def chain(topics: Topics, partition: int, entry: Chain) -> Outgoing:
    return Outgoing(topics.backlog, entry.code.encode(), encode(entry), (), partition)


def tombstone(topics: Topics, partition: int, key: bytes) -> Outgoing:
    """Build the record that removes a held attempt or a chain from the backlog."""
    return Outgoing(topics.backlog, key, None, (), partition)


def backlog_sizes(topics: Topics, partition: int, sizes: BacklogSizes) -> Outgoing:
    return Outgoing(topics.backlog_sizes, b"%d" % partition, encode(sizes), (), partition)
