"""Which mails an account gets, and when. The clock is passed in, and the classes are stored formats.

A mail says what differs between the truth and what the seller was last told. So news that has to wait, for the hourly
limit or for the mail server, becomes one mail.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import NamedTuple, get_args

from msgspec import Struct, field

from reenvio.mailer.troubles import BETWEEN_DEATHS, NewsKind, Trouble
from reenvio.model.accounts import Account, Endpoint
from reenvio.model.mail import MAILS_AN_HOUR
from reenvio.model.times import DAY, HOUR, MINUTE, SECOND
from reenvio.model.types import Millis, Target, derived_id

GATHER = 2 * SECOND  # for which news waits, since more of the same outage may be on its way
MAX_HOSTS = 100  # of an account's postbacks that are followed at once
MAX_LISTED = 20  # destinations in one mail
GIVE_UP_AFTER = 3 * DAY  # for an address that the mail server keeps refusing

Patience = Callable[[Trouble], Millis]  # how long a destination gets to succeed, once another on its server has


class News(Struct, frozen=True):
    kind: NewsKind
    about: Trouble


class Mail(Struct, omit_defaults=True):
    id: str
    at: Millis
    news: tuple[News, ...] = ()  # none in a test mail
    unlisted: int = 0  # destinations that have news too
    done: tuple[str, ...] = ()  # the addresses that have it, or were given up on


class RefusedAddress(Struct, frozen=True):
    since: Millis
    retry_at: Millis


class DueMail(NamedTuple):
    mail: Mail
    to: list[str]
    next_allowed_at: Millis | None  # if it uses up the hourly limit


class Mailbox(Struct, omit_defaults=True):
    troubles: list[Trouble] = field(default_factory=list)
    gathers_until: Millis = 0
    tests_due: int = 0
    test_requested_at: Millis = 0
    outbox: list[Mail] = field(default_factory=list)  # oldest first
    refused: dict[str, RefusedAddress] = field(default_factory=dict)  # by address
    sent: list[Millis] = field(default_factory=list)  # when the mail server took each of the latest mails

    def trouble_of(self, endpoint_id: str | None, server: str) -> Trouble:
        """Find or add a destination. A host that there is no room for is returned, and not kept."""
        for trouble in self.troubles:
            if trouble.endpoint_id == endpoint_id and (endpoint_id or trouble.server == server):
                return trouble
        hosts = [] if endpoint_id else [each for each in self.troubles if not each.endpoint_id]
        if len(hosts) >= MAX_HOSTS:
            if not (settled := [each for each in hosts if not each.news and not each.is_down]):
                return Trouble(endpoint_id, server)
            self.troubles.remove(settled[0])
        self.troubles.append(trouble := Trouble(endpoint_id, server))
        return trouble

    def gather(self, now: Millis) -> None:
        if self.gathers_until < now:
            self.gathers_until = now + GATHER

    def request_test(self, at: Millis, now: Millis) -> None:
        if at > self.test_requested_at:
            room = MAILS_AN_HOUR - len(self._recent(now))
            self.test_requested_at, self.tests_due = at, min(self.tests_due + 1, max(room, 1))

    def due_at(self, account: Account, patience: Patience, now: Millis) -> Millis | None:
        """Return when there may be something to send, if nothing else happens."""
        times = [self._retry_at(address) for mail in self.outbox for address in _lacking(mail, account)]
        if self._may_compose:
            times += [max(self._news_due_at(each, patience), self.gathers_until) for each in self.troubles if each.news]
            times += [now] if self.tests_due else []
        return max(min(times), _allowed_at(self.sent)) if times else None

    def next(self, account: Account, patience: Patience, now: Millis) -> DueMail | None:
        """Return the mail to send now, composing it if need be. Each address gets its mails in order."""
        self.tidy(account, now)
        if _allowed_at(self.sent) > now:
            return None
        if self._may_compose and (new := self._compose(account.id, patience, now)):
            self.outbox = [*self.outbox, new][-MAILS_AN_HOUR:]  # an address that lags behind misses the oldest
        for mail in self.outbox:
            if to := [address for address in _lacking(mail, account) if self._retry_at(address) <= now]:
                return DueMail(mail, to, _allowed_at([*self._recent(now), now]) or None)
        return None

    def note_accepted(self, mail: Mail, addresses: Sequence[str], now: Millis) -> None:
        if addresses:
            mail.done += tuple(addresses)
            self.sent = [*self._recent(now), now]
            self.refused = {address: each for address, each in self.refused.items() if address not in addresses}

    def note_refused(self, address: str, now: Millis, *, for_good: bool) -> None:
        """Retry after a wait that doubles. Even a refusal `for_good` may come from a setting that will be mended."""
        since = self.refused[address].since if address in self.refused else now
        wait = min(max(now - since, 10 * MINUTE if for_good else 2 * SECOND), HOUR)
        self.refused[address] = RefusedAddress(since, now + wait)
        if now - since >= GIVE_UP_AFTER:
            for mail in self.outbox:
                mail.done += () if address in mail.done else (address,)

    def tidy(self, account: Account, now: Millis) -> None:
        """Forget what is finished, old or no longer the account's."""
        if not account.notify_emails:
            self.troubles, self.tests_due = [], 0
        self.troubles = [
            each
            for each in self.troubles
            if (each.news or each.forgotten_at > now) and (each.endpoint_id is None or endpoint_of(account, each))
        ]
        for each in self.troubles:  # a dispatcher may be killed between a disabling and its notice
            endpoint = endpoint_of(account, each)
            if endpoint and endpoint.disabled_reason and each.is_down and not each.was_disabled:
                each.note_disabling(endpoint.updated_at, endpoint.disabled_reason)
        self.outbox = [mail for mail in self.outbox if _lacking(mail, account)]
        waiting = {address for mail in self.outbox for address in _lacking(mail, account)}
        self.refused = {address: each for address, each in self.refused.items() if address in waiting}
        self.sent = self._recent(now)

    @property
    def is_empty(self) -> bool:
        return not (self.troubles or self.tests_due or self.outbox or self.sent)

    @property
    def _may_compose(self) -> bool:
        """Tell whether every mail has reached somebody. Until then, news adds up."""
        return all(mail.done for mail in self.outbox)

    def _recent(self, now: Millis) -> list[Millis]:
        return [at for at in self.sent if at + HOUR > now]

    def _retry_at(self, address: str) -> Millis:
        return self.refused[address].retry_at if address in self.refused else 0

    def _compose(self, account_id: str, patience: Patience, now: Millis) -> Mail | None:
        if self.gathers_until <= now and (news := self._take_news(patience, now)):
            listed = tuple(news[:MAX_LISTED])
            return Mail(derived_id("mail", account_id, now, news), now, listed, len(news) - len(listed))
        if not self.tests_due:
            return None
        self.tests_due -= 1
        return Mail(derived_id("mail", account_id, now, self.tests_due), now)

    def _take_news(self, patience: Patience, now: Millis) -> list[News]:
        for each in self.troubles:  # the mail about its server has covered it
            if each.news == "failing" and any(other.told == "start" for other in self._down_with(each)):
                each.note_told(now)
        due = [(each.news, each) for each in self.troubles if each.news and self._news_due_at(each, patience) <= now]
        recovered = [each for kind, each in due if kind == "recovered"]
        due += [
            ("unconfirmed", each)
            for each in self.troubles
            if each.is_down and not each.news and any(map(each.shares_outage_with, recovered))
        ]
        news = [News(kind, copy(each)) for kind, each in due]
        for _, each in due:
            each.note_told(now)
        return sorted(news, key=lambda each: get_args(NewsKind).index(each.kind))

    def _news_due_at(self, trouble: Trouble, patience: Patience) -> Millis:
        if trouble.news == "died":
            return trouble.death_told_at + BETWEEN_DEATHS
        if trouble.news != "recovered" or not (waits := list(map(patience, self._down_with(trouble)))):
            return 0
        # Those on one server are told together, so all wait from the first success among them.
        alike = (each for each in self.troubles if each.news == "recovered" and each.shares_outage_with(trouble))
        return min(each.succeeded_at for each in (trouble, *alike)) + max(waits)

    def _down_with(self, trouble: Trouble) -> Iterator[Trouble]:
        return (each for each in self.troubles if each.is_down and each.shares_outage_with(trouble))


def endpoint_of(account: Account, trouble: Trouble) -> Endpoint | None:
    return account.endpoint("live", trouble.endpoint_id) if trouble.endpoint_id else None


def recovers(account: Account, trouble: Trouble, by_default: bool) -> bool:
    return account.recovers("live", Target(trouble.endpoint_id), by_default)


def _lacking(mail: Mail, account: Account) -> list[str]:
    return [address for address in account.notify_emails if address not in mail.done]


def _allowed_at(sent: Sequence[Millis]) -> Millis:
    return sent[-MAILS_AN_HOUR] + HOUR if len(sent) >= MAILS_AN_HOUR else 0
