"""What a mail says, which addresses are taken, and the mail server's settings."""

import re
import tomllib
from email.header import decode_header, make_header
from email.utils import getaddresses
from importlib.resources import files
from string import Formatter
from typing import get_args

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markupsafe import escape
from msgspec.structs import replace

from reenvio.directory.changes import Change, CloseAccount
from reenvio.directory.fold import Accounts
from reenvio.mailer.mailbox import DueMail, Mail, News
from reenvio.mailer.messages import Messages
from reenvio.mailer.troubles import Cause, NewsKind, Trouble
from reenvio.model.errors import Invalid
from reenvio.query.operations.accounts.addresses import checked_addresses
from reenvio.runtime.brand import Brand
from reenvio.runtime.colors import WHITE, read_color
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from tests.support import inbox
from tests.support.logos import SVG, bitmap
from tests.support.values import NOON, account, endpoint

HOSTILE = "<b>Loja</b>\r\nBcc: eve@example.com\r\n.\r\n=?utf-8?q?=0D=0ABcc:_eve?= {x} {{ 7 * 7 }}\x00\u2028"
DOWN = Trouble("we_1", "loja.test", Cause("timeout"), since=NOON, failed_at=NOON + 1)


def settings_of(**settings):
    given = {"smtp_url": "smtp://localhost", "mail_from": "a@example.com"} | settings
    return Settings.read({f"REENVIO_{name.upper()}": value for name, value in given.items()})


def written(kind="failing", about=DOWN, to=None, *, settings=None, **fields):
    seller = account(to or endpoint(), notify_emails=("ana@example.com",))
    sending = DueMail(Mail("mail_1", NOON, (News(kind, about),)), ["ana@example.com"], None)
    settings = settings or settings_of()
    return inbox.Mail([], Messages(settings, Brand.read(settings)).of(replace(seller, **fields), sending), 0)


def test_a_seller_s_text_stays_on_its_line_in_the_body():
    mail, plain = written(to=endpoint(description=HOSTILE), name=HOSTILE), written()
    assert [each for each in mail.message.items() if each[0] != "Content-Type"] == [
        each for each in plain.message.items() if each[0] != "Content-Type"
    ]
    assert mail.raw.isascii()
    assert mail.text.count("<b>Loja</b> Bcc: eve@example.com . =?utf-8?q?=0D=0ABcc:_eve?= {x} {{ 7 * 7 }}") == 2
    assert (mail.html.count("&lt;b&gt;Loja"), "<b>" in mail.html) == (2, False)


def test_it_is_in_the_account_s_language_and_the_platform_s_zone():
    settings = settings_of(
        timezone="America/Sao_Paulo", public_url="https://pay.test/", mail_from="Pagações <a@b.test>"
    )
    mail = written(language="pt-BR", settings=settings)
    assert (mail.subject, mail.message["From"]) == (
        "[Reenvio] Os webhooks para loja.test estão falhando",
        "Pagações <a@b.test>",
    )
    for expected in (
        "01/03/2026 09:00 UTC-03:00",
        "não respondeu a tempo",
        "https://pay.test/dashboard/endpoints/we_1",
    ):
        assert expected in mail.text
        assert expected in mail.html


@pytest.mark.parametrize("kind", ["failing", "recovered", "unconfirmed"])
def test_it_promises_automatic_recovery_only_where_that_will_happen(kind):
    def promises(about=DOWN, *, by_default, **fields):
        text = written(kind, about, endpoint(**fields), settings=settings_of(auto_recover=str(by_default))).text
        assert ("sent automatically" in text) != ("start a recovery" in text)
        return "sent automatically" in text

    postbacks = replace(DOWN, endpoint_id=None)
    assert all([promises(by_default=True), promises(by_default=False, auto_recover=True)])
    assert (promises(postbacks, by_default=True), promises(postbacks, by_default=False)) == (True, False)
    assert not promises(by_default=True, auto_recover=False)
    assert not promises(by_default=True, enabled=False)
    assert not promises(replace(DOWN, disabled_at=NOON), by_default=True)


def test_both_languages_have_every_text():
    def placeholders(table):
        if isinstance(table, str):
            return {name for _, name, _, _ in Formatter().parse(table) if name}
        return {name: placeholders(each) for name, each in table.items()}

    en, pt = (
        placeholders(tomllib.loads(files("reenvio.mailer").joinpath("texts", name).read_text(encoding="utf-8")))
        for name in ("en.toml", "pt-BR.toml")
    )
    assert en == pt
    assert len({written(kind).text for kind in get_args(NewsKind)}) == len(get_args(NewsKind))


def test_addresses_are_trimmed_and_a_repeat_in_any_case_does_not_count():
    five = ["Ana@Example.COM\n", "o'neil+hooks@loja.test", "\u00a0ti@AÇÃO.com.br", "c@example.com", "d@example.com"]
    checked = checked_addresses([*five, "ana@example.com", "ti@xn--ao-siap.com.br"])
    assert checked == ("Ana@example.com", "o'neil+hooks@loja.test", "ti@ação.com.br", *five[3:])


@pytest.mark.parametrize(
    "text",
    [
        *("", "ana", "ana@", "ana@loja", "ana@test", "ana@localhost", "ana@[127.0.0.1]", "ana@@example.com"),
        *("a@example.com, b@example.com", "a@example.com\r\nBcc: b@example.com", "Ana <ana@example.com>"),
        *('"a b"@example.com', "joão@example.com", "=?utf-8?q?a=0A?=@example.com", f"{'a' * 65}@example.com"),
        *("a\x00@example.com", "a\ud800@example.com", "a@exam\ud800ple.com"),
    ],
)
def test_what_is_not_one_plain_address_is_refused(text):
    with pytest.raises(Invalid, match="`notify_emails` has"):
        checked_addresses([text])


def test_closing_an_account_forgets_its_addresses():
    accounts = Accounts()
    accounts.restore(account(notify_emails=("ana@example.com",), language="pt-BR"))
    accounts.apply(Change("chg_1", "loja", 0, NOON, (CloseAccount(),)), 0)
    assert (accounts.by_id["loja"].notify_emails, accounts.by_id["loja"].language) == ((), "en")


def test_a_mail_server_s_port_follows_its_scheme_and_its_password_is_not_shown():
    urls = "smtp://u:p@[::1]/", "smtp+starttls://mail.test", "SMTPS://a%40b:hunter%2F2@mail.test"
    *_, last = servers = [settings_of(smtp_url=url).smtp_url for url in urls]
    assert [each.port for each in servers] == [25, 587, 465]
    assert (last.username, last.password, "hunter" in repr(last)) == ("a@b", "hunter/2", False)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("smtp_url", "mail.test:587"),
        ("smtp_url", "smtp://ana:hunter2@mail.test"),
        ("smtp_url", "smtps://ana:hunter2/3@mail.test"),
        ("smtp_url", "smtps://ana:12#hunter2@mail.test"),
        ("mail_from", ""),
        ("mail_from", "Pagamentos"),
        ("mail_from", "a@example.com\nBcc: b@example.com"),
    ],
)
def test_a_wrong_setting_is_named(name, value):
    with pytest.raises(Fatal, match=f"REENVIO_{name.upper()} is") as refusal:
        settings_of(**{name: value})
    assert "hunter" not in str(refusal.value)


def test_a_brand_replaces_reenvio_s_name_and_brings_its_logo_and_colour(tmp_path):
    (tmp_path / "logo").write_bytes(bitmap("WEBP", (1200, 120)))
    look = {"brand_name": "Pagou", "brand_color": "#ff0", "public_url": "https://pay.test"}
    mail = written(settings=settings_of(**look, brand_logo_file=str(tmp_path / "logo")))

    assert (mail.message["From"], mail.subject[:8]) == ("Pagou <a@example.com>", "[Pagou] ")
    assert "reenvio" not in f"{mail.message.items()}{mail.text}{mail.html}".lower()
    assert "Pagou sends this mail" in mail.text
    assert "solid #ffff00" in mail.html
    links = re.findall(r'<a [^>]*color: (#\w+)"', mail.html)
    assert [read_color(each).contrast(WHITE) >= 4.5 for each in links] == [True, True]
    html, logo = mail.message.get_body(["related"]).iter_parts()
    assert (logo.get_content_type(), logo.get_content_disposition()) == ("image/png", "inline")
    assert f'src="cid:{logo["Content-ID"][1:-1]}" alt="" width="240" height="24"' in html.get_content()

    (tmp_path / "logo").write_text(SVG)
    mail = written(settings=settings_of(**look, brand_logo_file=str(tmp_path / "logo"), mail_from="Avisos <a@b.test>"))
    assert (mail.message["From"], "<img" in mail.html) == ("Avisos <a@b.test>", False)


@given(
    st.lists(
        st.sampled_from([*'<>"\\,;:@()&.{}', " ", "\n", "é", "支払い", "Pagamentos", "<b>", "e@x.test"]), max_size=24
    )
)
@example(["Pagamentos Eletrônicos, Cobranças e Serviços, S.A. <e@x.test"])
@example(['<>.;", .>>支払い \\支払い<:支払い ;支払い 支払い支払い( .Pagamentosção çãoe@x.'])
def test_a_brand_s_name_stays_text(parts):
    name = " ".join(f"A{''.join(parts)}"[:60].split())
    mail = written(settings=settings_of(brand_name=name))
    [(shown, address)] = getaddresses([re.sub(r"\r?\n", "", dict(mail.message.raw_items())["From"])])
    assert (str(make_header(decode_header(shown))), address) == (name, "a@example.com")
    assert mail.subject == f"[{name}] Webhooks to loja.test are failing"
    assert mail.message.keys() == written().message.keys()
    assert f"<strong>{escape(name)}</strong>" in mail.html
