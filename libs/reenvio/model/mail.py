"""The records in `mail`, which tell the mailer what a notice does not. These are stored formats; see `encoding.py`."""

import msgspec

from reenvio.model.encoding import Record, encode
from reenvio.model.errors import Invalid
from reenvio.model.times import DAY
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.types import Error, Millis
from reenvio.model.urls import parse_url

MAILS_AN_HOUR = 10  # for one account
OUTAGE_REMEMBERED = 30 * DAY  # after its latest notice


class Outage(Record, tag="outage/1", frozen=True):
    """A live destination has had no success since `since`. It comes before each notice of the outage."""

    account: str
    endpoint_id: str | None  # None for postbacks
    server: str  # see `server_of`
    at: Millis  # the notice's `created_at`
    since: Millis
    error: Error | None = None
    status_code: int | None = None


class OutageEnded(Record, tag="outage_ended/1", frozen=True):
    """The first success after an `Outage`."""

    account: str
    endpoint_id: str | None
    server: str
    at: Millis


class TrialRequested(Record, tag="trial_requested/1", frozen=True):
    """The seller has asked for a test mail."""

    account: str
    at: Millis


MailRecord = Outage | OutageEnded | TrialRequested
mail_records = msgspec.json.Decoder(MailRecord)


def for_mailer(topics: Topics, record: MailRecord) -> Outgoing:
    return Outgoing(topics.mail, record.account.encode(), encode(record))


def server_of(endpoint_id: str | None, url: str) -> str:
    """Return all that a mail shows of a URL, since the rest may hold a secret. Postbacks go by the host alone."""
    try:
        location = parse_url(url)
    except Invalid:
        return ""
    return location.authority if endpoint_id else location.host
