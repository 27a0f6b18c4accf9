"""Telling the mailer when an outage begins and ends, also if it is too short for a notice that says so.

An outage is marked in `called-off` before its notice is written, so any owner of the partition reports its end.
The mark and its removal are each the second step of a write, which keeps them in order. See `write_queue.py`.
"""

from collections.abc import Mapping

from reenvio.dispatcher.known_deliveries import KnownDeliveries
from reenvio.dispatcher.outcome import Outcome
from reenvio.model import outgoing
from reenvio.model.accounts import Account
from reenvio.model.events import Publication
from reenvio.model.mail import OUTAGE_REMEMBERED, Outage, OutageEnded, for_mailer, server_of
from reenvio.model.records import CalledOff, Delivery
from reenvio.model.topics import Outgoing, Topics
from reenvio.model.types import Millis

NoticeStep = Publication | CalledOff | Outage | OutageEnded  # of telling a seller


class Outages:
    def __init__(self, known: KnownDeliveries, accounts: Mapping[str, Account]) -> None:
        self._known = known
        self._accounts = accounts

    def is_marked(self, destination: str, now: Millis) -> bool:
        return self._known.is_called_off(f"outage {destination}", now)

    def mark(
        self, destination: str, to: Delivery, url: str, last: Outcome, *, since: Millis, at: Millis
    ) -> list[CalledOff | Outage]:
        """Return what to write before a notice of `at`. That is nothing if the seller gets no mail about it."""
        account = self._accounts.get(to.account)
        if not (account and account.notify_emails and to.mode == "live"):
            return []
        self._known.call_off(mark := CalledOff(f"outage {destination}", at + OUTAGE_REMEMBERED))
        server = server_of(to.endpoint_id, url)
        return [mark, Outage(to.account, to.endpoint_id, server, at, since, last.error, last.status_code)]

    def end(self, destination: str, to: Delivery, url: str, now: Millis) -> tuple[OutageEnded, CalledOff] | None:
        """Note a success, and return what to write if it ends an outage."""
        if (until := self._known.lift(subject := f"outage {destination}")) is None:
            return None
        at = max(now, until - OUTAGE_REMEMBERED)  # another dispatcher's clock may be ahead
        return OutageEnded(to.account, to.endpoint_id, server_of(to.endpoint_id, url), at), CalledOff(subject, 0)


def record_of(topics: Topics, step: NoticeStep) -> Outgoing:
    if isinstance(step, Publication):
        return outgoing.publication(topics, step)
    return outgoing.called_off(topics, step) if isinstance(step, CalledOff) else for_mailer(topics, step)
