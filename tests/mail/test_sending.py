"""The mailer beside a mail server that is down, refuses, stalls or wants TLS, and across its own restarts."""

import asyncio
import json
import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from reenvio.model.times import format_time
from reenvio.runtime.clock import now
from tests.support.api import unique
from tests.support.groups import Groups
from tests.support.inbox import Inbox
from tests.support.pages import Visitor
from tests.support.refusals import one_line, refused
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

TEST = "/v1/me/notifications/test"


@pytest.fixture
async def own(new_stack, inbox):
    """A stack with the API running."""
    stack = await new_stack(**inbox.settings, kafka_session_timeout="6s")
    await stack.serve("api")
    return stack


async def notify(seller, type, host="loja.test"):
    """Write a notice about a postback host, as the fan-out does."""
    notice = {"account": seller.account, "id": unique("evt"), "type": f"webhook.{type}", "mode": "live"}
    notice |= {"created_at": format_time(now()), "data": {"object": {"endpoint_id": None, "url": f"https://{host}"}}}
    await seller.stack.produce(json.dumps(notice).encode(), topic="notices", key=seller.account.encode())


async def test_a_first_mailer_skips_old_notices_and_a_later_one_misses_none(own, inbox, mailed_seller):
    seller = await mailed_seller(own)
    await notify(seller, "endpoint_failing", "old.test")
    mailer = await own.serve("mailer", database_url=None, secret_key=None)
    await mailer.stop()
    await own.produce(b"junk", b"{}", topic="notices", key=seller.account.encode())
    await notify(seller, "endpoint_failing", "new.test")
    await own.serve("mailer")

    [mail] = await inbox.received(seller.address)
    assert ("new.test" in mail.text, "old.test" in mail.text) == (True, False)
    groups = json.loads((await own.cli("status", "--json", check=False)).stdout)["groups"]
    assert [each["members"] for each in groups if each["role"] == "mailer"] == [1]
    console = await Visitor.by_token(own.admin)
    await eventually(lambda: console.request("GET", "/console"), lambda page: b"Mailer" in page.body)
    assert "REENVIO_SMTP_URL is not set" in one_line(await own.cli("serve", "mailer", smtp_url=None, check=False))


async def test_a_mail_server_that_is_down_loses_nothing_also_if_the_mailer_is_killed(own, inbox, mailed_seller):
    seller, mailer = await mailed_seller(own), await own.serve("mailer")
    await inbox.stop()
    await notify(seller, "endpoint_failing")
    await eventually(lambda: mailer.metric("reenvio_mail_server_down_seconds"))
    assert await mailer.metric("reenvio_mail_waiting_accounts") == 1
    await notify(seller, "endpoint_recovered")
    await own.serve("mailer")
    await mailer.kill()
    await inbox.start()

    await inbox.received(seller.address, 2)
    await seller.post(TEST)
    mails = await inbox.received(seller.address, 3)
    assert [mail.subject.split()[-1] for mail in mails] == ["failing", "again", "mail"]


async def test_a_kill_before_the_server_s_answer_repeats_the_mail_with_its_id(own, inbox, mailed_seller):
    seller, mailer, take = await mailed_seller(own), await own.serve("mailer"), inbox.handle_DATA

    async def take_and_kill(*arguments):
        inbox.handle_DATA = take
        await take(*arguments)
        await mailer.kill()

    inbox.handle_DATA = take_and_kill
    await notify(seller, "endpoint_failing")
    await eventually(lambda: not mailer.running)
    await own.serve("mailer")
    first, repeat = await inbox.received(seller.address, 2)
    assert (first.id, first.text) == (repeat.id, repeat.text)


async def test_refused_and_slow_recipients_hold_up_nobody(own, inbox, mailed_seller):
    slow, other = await mailed_seller(own), await mailed_seller(own)
    mixed = await mailed_seller(own, notify_emails=["gone@example.com", "later@example.com", "ok@ação.test"])
    asked, released = asyncio.Event(), asyncio.Event()

    async def stall():
        asked.set()
        await released.wait()
        return "250 OK"

    inbox.answers = {slow.address: stall, "gone@example.com": "550 No such user", "later@example.com": "451 Later"}
    await own.serve("mailer")
    await slow.post(TEST)
    await asked.wait()
    for seller in (mixed, mixed, other):
        await seller.post(TEST)
    await inbox.received(other.address)
    prompt = await inbox.received("ok@xn--ao-siap.test", 2)
    del inbox.answers["later@example.com"]
    released.set()

    assert [each.id for each in await inbox.received("later@example.com", 2)] == [each.id for each in prompt]
    await inbox.received(slow.address)
    assert len(inbox.mails) == 6


async def test_the_limit_covers_test_mails_and_survives_a_restart(own, inbox, mailed_seller):
    seller, other, mailer = await mailed_seller(own), await mailed_seller(own), await own.serve("mailer")
    visitor = await Visitor.by_key(seller)
    assert (await visitor.submit("/notifications", notify_emails=seller.address, language="en", test="1")).status == 303
    for _ in range(9):
        await seller.post(TEST, expect=202)
    assert (await refused(seller, "POST", TEST))["status"] == 429
    mails = await inbox.received(seller.address, 10)
    audited = [json.loads(each.value)["action"] for each in await own.read("audit")]
    assert audited.count("test_mail.send") == 10
    assert ["summed up" in mail.text for mail in mails] == [False] * 9 + [True]

    await mailer.stop()
    await own.serve("mailer")
    await notify(seller, "endpoint_failing")
    async with Groups(own) as groups:
        await groups.until_committed("mailer")
    await notify(other, "endpoint_failing")
    await inbox.received(other.address)
    assert len({mail.id for mail in inbox.to(seller.address)}) == len(inbox.to(seller.address)) == 10


@pytest.mark.filterwarnings("ignore:Session.login_data")
async def test_tls_needs_a_trusted_certificate_and_the_right_password(own, inbox, mailed_seller, enter, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(ca_file := tmp_path / "ca.pem")

    def check(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"a@b", b"hunter/2"), handled=False)

    upgrading = await enter(Inbox(tls_context=context, require_starttls=True, authenticator=check, auth_required=True))
    implicit, seller = await enter(Inbox(ssl_context=context)), await mailed_seller(own)
    starttls = f"smtp+starttls://a%40b:hunter%2F2@127.0.0.1:{upgrading.port}"
    smtps = f"smtps://127.0.0.1:{implicit.port}"
    await (await own.serve("mailer")).stop()
    await seller.post(TEST)
    for url, trusted, cause in [
        (starttls, None, "certificate verify failed"),
        (smtps, None, "certificate verify failed"),
        (starttls.replace("%2F2", "3"), ca_file, "535"),
        (starttls.replace(str(upgrading.port), str(inbox.port)), ca_file, "STARTTLS"),
    ]:
        mailer = await own.serve("mailer", smtp_url=url, smtp_ca_file=trusted)
        await mailer.wait_until_logged(cause)
        assert (await mailer.stop(), "hunter" in mailer.output()) == (0, False)
    assert upgrading.mails == implicit.mails == inbox.mails == []

    for url, server in ((starttls, upgrading), (smtps, implicit)):
        mailer = await own.serve("mailer", smtp_url=url, smtp_ca_file=ca_file)
        await server.received(seller.address)
        await mailer.stop()
        await seller.post(TEST)
