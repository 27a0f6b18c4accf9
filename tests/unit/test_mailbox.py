"""Which mails an account gets, for notices in any order and a mail server that refuses."""

from itertools import permutations

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from reenvio.mailer import intake
from reenvio.mailer.mailbox import GIVE_UP_AFTER, MAX_HOSTS, MAX_LISTED, Mailbox
from reenvio.model.encoding import encode
from reenvio.model.mail import Outage, OutageEnded, TrialRequested
from reenvio.model.times import DAY, HOUR, MINUTE, SECOND, format_time
from tests.support.values import NOON, account, endpoint

ANA, BIA = "ana@example.com", "bia@example.com"
PATIENCE = 10 * MINUTE


def outage(at, of="we_1", *, since=None, server="loja.test"):
    since = at - MINUTE if since is None else since
    return Outage("loja", of, server, NOON + at, NOON + since, "timeout")


def ended(at, of="we_1", server="loja.test"):
    return OutageEnded("loja", of, server, NOON + at)


def notice(type, at, of="we_1", **subject):
    fields = {"account": "loja", "mode": "live", "type": f"webhook.{type}", "created_at": format_time(NOON + at)}
    data = {"object": {"endpoint_id": of, "url": "https://loja.test/path", **subject}}
    return intake.notices.decode(encode(fields | {"data": data}))


class Seller:
    """Runs a mailbox as the mailer does, and restores it from its stored form at each step."""

    def __init__(self, *addresses):
        self.account = account(*(endpoint(f"we_{each}") for each in (1, 2, 3)), notify_emails=addresses or (ANA,))
        self.mailbox, self.now, self.refused, self.sent = Mailbox(), NOON, set(), []

    def hears(self, *records, wait=MINUTE):
        """Return what the mails of the next `wait` say."""
        for record in records:
            self.now = max(self.now, getattr(record, "at", 0) or round(record.created_at.timestamp() * SECOND))
            intake.apply(self.mailbox, record, self.now)
        return self.waits(wait)

    def waits(self, wait):
        until, before = self.now + wait, len(self.sent)
        for _ in range(1000):
            self.mailbox = box = msgspec.json.decode(encode(self.mailbox), type=Mailbox)
            if (due := box.due_at(self.account, lambda _: PATIENCE, self.now)) is None or due > until:
                self.now = until
                return [said(sending.mail) for _, _, sending in self.sent[before:]]
            self.now = max(self.now, due)
            if sending := box.next(self.account, lambda _: PATIENCE, self.now):
                box.note_accepted(
                    sending.mail, to := [each for each in sending.to if each not in self.refused], self.now
                )
                self.sent += [(self.now, to, sending)] if to else []
                for address in self.refused.intersection(sending.to):
                    box.note_refused(address, self.now, for_good=True)
        raise AssertionError("It is always due")


def said(mail):
    return ", ".join(f"{each.kind} {each.about.endpoint_id or each.about.server}" for each in mail.news) or "test"


@pytest.fixture
def seller():
    return Seller()


def test_an_outage_s_notices_are_one_mail_and_its_end_is_one_in_any_order_and_with_repeats():
    since = format_time(NOON)
    start = outage(MINUTE), notice("delivery_dead", MINUTE), notice("endpoint_failing", 2 * MINUTE, failing_since=since)
    for first in permutations(start):
        for last in permutations([ended(DAY), notice("endpoint_recovered", DAY), *start[1:]]):
            seller = Seller()
            assert seller.hears(*first) == ["failing we_1"]
            assert seller.hears(outage(HOUR, since=0), notice("delivery_dead", HOUR), *first) == []
            assert seller.hears(*last) == ["recovered we_1"]
            late = notice("endpoint_failing", DAY - 1, failing_since=since)
            assert seller.hears(*first, *last, late, wait=2 * DAY) == []
            assert seller.hears(outage(4 * DAY)) == ["failing we_1"]


@pytest.mark.parametrize(
    ("type", "kind"),
    [
        ("endpoint_failing", "failing"),
        ("endpoint_recovered", "recovered"),
        ("endpoint_disabled", "disabled"),
        ("delivery_dead", "died"),
    ],
)
def test_each_notice_is_mailed_if_it_is_the_first_news(seller, type, kind):
    assert seller.hears(notice(type, 0), notice(type, 0)) == [f"{kind} we_1"]


def test_a_disabling_is_news_during_an_outage_even_if_its_notice_is_lost(seller):
    seller.hears(outage(0))
    seller.account = replace(
        seller.account, endpoints=(endpoint(enabled=False, disabled_reason="gone", updated_at=NOON + HOUR),)
    )
    seller.mailbox.tidy(seller.account, seller.now)
    assert seller.waits(HOUR) == ["disabled we_1"]
    assert seller.hears(notice("endpoint_disabled", HOUR)) == []
    assert seller.hears(ended(DAY)) == ["recovered we_1"]


def test_an_outage_that_is_over_before_it_is_told_is_one_mail_with_its_start():
    for records in permutations([outage(MINUTE, since=0), ended(HOUR), notice("endpoint_recovered", HOUR)]):
        seller = Seller()
        assert seller.hears(*records) == ["recovered we_1"]
        assert seller.sent[0][2].mail.news[0].about.since == NOON


@pytest.mark.parametrize("has_one_attempt", [False, True])
def test_a_healthy_server_that_rejects_a_delivery_each_hour_gets_one_mail_a_day(seller, has_one_attempt):
    mails = []
    for at in range(0, 30 * HOUR, HOUR):
        brief = [outage(at, since=at), ended(at + 50)] if has_one_attempt else []
        mails += seller.hears(*brief, notice("delivery_dead", at), wait=HOUR - SECOND)
    assert mails == ["died we_1"] * 2
    assert seller.hears(outage(31 * HOUR)) == ["failing we_1"]


def test_endpoints_that_fail_and_recover_one_after_another_on_one_server_are_one_outage(seller):
    assert seller.hears(outage(0)) == ["failing we_1"]
    assert seller.hears(outage(20 * MINUTE, "we_2")) == []
    assert seller.hears(outage(30 * MINUTE, "we_3", server="other.test")) == ["failing we_3"]
    assert seller.hears(ended(DAY), wait=PATIENCE - 1) == []
    assert seller.hears(ended(DAY + PATIENCE - 1, "we_2")) == ["recovered we_1, recovered we_2"]


def test_the_end_does_not_wait_for_ever_and_names_what_has_not_recovered(seller):
    assert seller.hears(outage(0), outage(0, "we_2")) == ["failing we_1, failing we_2"]
    assert seller.hears(ended(DAY), wait=PATIENCE) == ["recovered we_1, unconfirmed we_2"]
    assert seller.hears(ended(2 * DAY, "we_2")) == ["recovered we_2"]


def test_an_endpoint_that_has_long_been_broken_does_not_hide_its_server_s_outage(seller):
    seller.hears(outage(0))
    assert seller.hears(outage(DAY, "we_2")) == ["failing we_2"]
    assert seller.hears(ended(2 * DAY, "we_2")) == ["recovered we_2"]


def test_past_the_limit_one_later_mail_sums_up_and_goes_before_a_test(seller):
    assert seller.hears(outage(0), wait=10 * SECOND) == ["failing we_1"]
    assert seller.hears(*(TrialRequested("loja", seller.now + each) for each in range(30))) == ["test"] * 9
    assert [sending.next_allowed_at for _, _, sending in seller.sent] == [None] * 9 + [seller.sent[0][0] + HOUR]
    other = {"of": "we_2", "server": "other.test"}
    tests = [TrialRequested("loja", NOON + 9 * MINUTE + each) for each in range(5)]
    assert seller.hears(ended(5 * MINUTE), outage(6 * MINUTE, **other), *tests, wait=50 * MINUTE) == []
    assert seller.waits(DAY) == ["failing we_2, recovered we_1", "test"]


def test_a_refused_address_is_given_up_on_and_holds_up_no_other():
    seller = Seller(ANA, BIA)
    seller.refused = {BIA}
    assert seller.hears(outage(0)) + seller.hears(ended(HOUR)) == ["failing we_1", "recovered we_1"]
    seller.waits(GIVE_UP_AFTER - 2 * HOUR)
    assert len(seller.mailbox.outbox) == 2
    seller.waits(30 * DAY)
    seller.mailbox.tidy(seller.account, seller.now)
    assert seller.mailbox.is_empty
    assert [to for _, to, _ in seller.sent] == [[ANA], [ANA]]


def test_a_mail_that_nobody_could_get_goes_to_the_corrected_address(seller):
    seller.refused = {ANA}
    assert seller.hears(outage(0)) == []
    seller.account = replace(seller.account, notify_emails=(BIA,))
    assert seller.waits(0) == ["failing we_1"]


@pytest.mark.parametrize("gone", ["endpoints", "notify_emails"])
def test_nothing_is_sent_or_kept_about_a_deleted_endpoint_or_with_no_address(seller, gone):
    seller.account = replace(seller.account, **{gone: ()})
    assert (seller.hears(outage(0)), seller.mailbox.is_empty) == ([], True)


def test_any_number_of_hosts_fits_a_bounded_mailbox_and_hides_no_endpoint(seller):
    seller.hears(*(outage(0, None, server=f"{each}.test") for each in range(5 * MAX_HOSTS)))
    [(_, _, sending)] = seller.sent
    assert (len(sending.mail.news), sending.mail.unlisted) == (MAX_LISTED, MAX_HOSTS - MAX_LISTED)
    assert seller.hears(outage(HOUR)) == ["failing we_1"]


@given(st.lists(st.tuples(st.sampled_from(["we_1", "we_2", "we_3", "test"]), st.integers(2, 400)), min_size=20))
def test_the_limit_holds_and_the_last_word_on_each_endpoint_is_true(steps):
    seller, down = Seller(), set()
    for which, seconds in steps:
        at = seller.now - NOON
        if which == "test":
            record = TrialRequested("loja", seller.now)
        else:
            record = ended(at, which, which) if which in down else outage(at, which, since=at, server=which)
            down ^= {which}
        seller.hears(record, wait=seconds * SECOND)
    seller.waits(HOUR + MINUTE)

    times = [at for at, _, _ in seller.sent]
    assert all(later - earlier >= HOUR for earlier, later in zip(times, times[10:], strict=False))
    last = {news.about.endpoint_id: news.kind for _, _, sending in seller.sent for news in sending.mail.news}
    assert last == {which: "failing" if which in down else "recovered" for which, _ in steps if which != "test"}
