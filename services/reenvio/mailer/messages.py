"""Wording a mail, as text and as HTML. No header holds anything that a seller wrote, but a server's name."""

import tomllib
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, formataddr
from importlib.resources import files
from typing import Any, NamedTuple, get_args
from urllib.parse import quote

from email_validator import validate_email
from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from reenvio.mailer.mailbox import DueMail, Mail, News, endpoint_of, recovers
from reenvio.mailer.troubles import Cause
from reenvio.model.accounts import Account, Endpoint, LanguageTag
from reenvio.model.mail import MAILS_AN_HOUR
from reenvio.model.times import to_datetime
from reenvio.model.types import CONTROL, Millis
from reenvio.runtime.brand import Brand
from reenvio.runtime.colors import WHITE
from reenvio.runtime.settings import Settings

_POLICY = SMTP.clone(cte_type="7bit", refold_source="none")  # every mail server takes 7 bits
_TEXTS: dict[LanguageTag, dict[str, Any]] = {
    tag: tomllib.loads(files(__package__).joinpath("texts", f"{tag}.toml").read_text(encoding="utf-8"))
    for tag in get_args(LanguageTag)
}
_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Section(NamedTuple):
    title: str
    facts: list[tuple[str, str]]  # each with its label
    advice: str
    link: str | None = None


class Messages:
    def __init__(self, settings: Settings, brand: Brand) -> None:
        assert settings.mail_from
        self._settings = settings
        self._brand = brand
        self._from = settings.mail_from
        self._logo = brand.logo.thumbnail if brand.logo else None
        self._look = {
            "color": brand.color,
            "link_color": brand.color and brand.color.shade_for(WHITE),
            "logo": self._logo,
            "logo_id": f"logo@{self._from.domain}",
        }

    def of(self, account: Account, sending: DueMail) -> bytes:
        mail, wording = sending.mail, _Wording(self._settings, account)
        brand = self._brand.name
        values = self._look | {
            "brand": brand,
            "language": account.language,
            "subject": wording.subject(mail),
            "account": wording.text("account", name=_one_line(account.name), id=account.id),
            "sections": [wording.section(each) for each in mail.news] or [wording.test_section()],
            "notes": wording.notes(sending),
            "open": wording.text("open"),
            "footer": wording.text("footer", brand=brand),
            "settings_link": wording.link("notifications"),
        }
        message = EmailMessage(_POLICY)
        # The policy's own folding can lose a space or the quotes in a long name, so these two are encoded here.
        sender = self._from.display_name or self._settings.brand_name
        message.set_raw("From", formataddr((sender, self._from.addr_spec)))
        message.set_raw("Subject", Header(f"[{brand}] {values['subject']}", header_name="Subject").encode())
        message["To"] = ", ".join(map(in_ascii, account.notify_emails))
        message["Date"] = format_datetime(to_datetime(mail.at))
        message["Message-ID"] = f"<{mail.id}@{self._from.domain}>"
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(_templates.get_template("mail.txt").render(values))
        message.add_alternative(_templates.get_template("mail.html").render(values), subtype="html")
        if self._logo:
            *_, html = message.iter_parts()
            cid = f"<{values['logo_id']}>"
            html.add_related(self._logo.png, "image", "png", cid=cid, filename="logo.png", disposition="inline")
        message["Content-Language"] = account.language
        return bytes(message)


class _Wording:
    def __init__(self, settings: Settings, account: Account) -> None:
        self._settings = settings
        self._account = account
        self._texts = _TEXTS[account.language]

    def text(self, *path: str, **values: object) -> str:
        found: Any = self._texts
        for name in path:
            found = found[name]
        return str(found).format(**values)

    def link(self, *path: str) -> str | None:
        root = self._settings.public_url.rstrip("/")
        return "/".join([root, "dashboard", *(quote(each, safe="") for each in path)]) if root else None

    def subject(self, mail: Mail) -> str:
        if not mail.news:
            return self.text("test", "title")
        subjects = {(each.kind, each.about.server) for each in mail.news if each.kind != "unconfirmed"}
        if len(subjects) > 1:
            return self.text("several", "good" if all(kind == "recovered" for kind, _ in subjects) else "bad")
        return self._title(mail.news[0])

    def test_section(self) -> Section:
        return Section(self.text("test", "title"), [], self.text("test", "text"), self.link())

    def section(self, news: News) -> Section:
        about, endpoint = news.about, endpoint_of(self._account, news.about)
        facts = {
            "endpoint": about.endpoint_id,
            "description": endpoint and _one_line(endpoint.description),
            "postbacks": not about.endpoint_id and about.server,
            "since": news.kind != "died" and about.disabled_at <= about.failed_at and self._time(about.since),
            "disabled_at": news.kind == "disabled" and self._time(about.disabled_at),
            "died_at": news.kind == "died" and self._time(about.died_at),
            "recovered_at": news.kind == "recovered" and self._time(about.succeeded_at),
            "cause": self.text("disabled", about.untold_disabling)
            if about.untold_disabling
            else self._cause(about.cause),
        }
        link = self.link("endpoints", about.endpoint_id) if about.endpoint_id else self.link("postbacks")
        shown = [(self.text("fact", name), value) for name, value in facts.items() if value]
        return Section(self._title(news), shown, self._advice(news, endpoint), link)

    def notes(self, sending: DueMail) -> list[str]:
        mail, notes = sending.mail, []
        if mail.unlisted:
            notes.append(self.text("note", "unlisted", count=mail.unlisted))
        if any(each.kind == "failing" for each in mail.news):
            notes.append(self.text("note", "one_mail"))
        if sending.next_allowed_at:
            notes.append(self.text("note", "limit", count=MAILS_AN_HOUR, time=self._time(sending.next_allowed_at)))
        return notes

    def _title(self, news: News) -> str:
        return self.text("title", news.kind, server=news.about.server or self.text("invalid_url"))

    def _advice(self, news: News, endpoint: Endpoint | None) -> str:
        """Say who sends what was missed. Automatic recovery sends only what is dead, and not what a disabling ended."""
        if endpoint and not endpoint.enabled:
            return self.text("advice", "disabled")
        if news.kind == "disabled":
            return self.text("advice", "enabled_again")
        was_disabled = news.kind != "died" and news.about.was_disabled
        is_automatic = recovers(self._account, news.about, self._settings.auto_recover) and not was_disabled
        return self.text("advice", news.kind, "automatic" if is_automatic else "manual")

    def _cause(self, cause: Cause) -> str | None:
        if cause.error == "http_error" and cause.status_code:
            return self.text("answered", status=cause.status_code)
        sentences: dict[str | None, str] = self._texts["error"]
        return sentences.get(cause.error, cause.error)

    def _time(self, moment: Millis) -> str | None:
        local = to_datetime(moment).astimezone(self._settings.timezone)
        return f"{local.strftime(self.text('time'))} {_offset(local.isoformat())}" if moment else None


def in_ascii(address: str) -> str:
    """Return an address with its domain as mail servers take it."""
    return address if address.isascii() else str(validate_email(address, test_environment=True).ascii_email)


def _offset(time: str) -> str:
    return f"UTC{time[-6:]}".removesuffix("+00:00")


def _one_line(text: str) -> str:
    return " ".join(CONTROL.sub(" ", text).split())[:256]
