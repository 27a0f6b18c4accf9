"""A seller's operations on the mail that tells her of outages."""

import time

from msgspec import Struct

from reenvio.directory.changes import Edit
from reenvio.model.accounts import Account, LanguageTag
from reenvio.model.audit import Actor, Step
from reenvio.model.errors import Conflict, Forbidden, RateLimited
from reenvio.model.mail import MAILS_AN_HOUR, TrialRequested, for_mailer
from reenvio.model.types import Scope
from reenvio.query.operations.accounts.accounts import MailSettings, account_update
from reenvio.query.operations.accounts.store import AccountStore
from reenvio.query.operations.backend import Backend
from reenvio.runtime.clock import now


class Notifications(Struct):
    notify_emails: tuple[str, ...]
    language: LanguageTag


async def get_notifications(accounts: AccountStore, scope: Scope) -> Notifications:
    """Show where mail about outages goes, and in which language. It needs live mode."""
    account = _live_account(accounts, scope)
    return Notifications(account.notify_emails, account.language)


async def update_notifications(accounts: AccountStore, actor: Actor, scope: Scope, body: MailSettings) -> Notifications:
    """Change where mail about outages goes, or its language. It needs live mode."""

    def decide() -> list[Edit]:
        update = account_update(_live_account(accounts, scope), body, accounts.field_context)
        return [update] if update else []

    await accounts.change(actor, scope, decide)
    return await get_notifications(accounts, scope)


async def send_test_mail(backend: Backend, actor: Actor, scope: Scope) -> Notifications:
    """Send a test mail. It counts among the account's 10 mails an hour, and waits if those are used up.

    A 409's `reason` is `no_mailer` or `no_addresses`.
    """
    await backend.accounts.directory.catch_up()
    to = await get_notifications(backend.accounts, scope)
    if not backend.settings.smtp_url:
        raise Conflict("The platform has not set up mail", reason="no_mailer")
    if not to.notify_emails:
        raise Conflict("The account has no `notify_emails`", reason="no_addresses", field="notify_emails")
    if not backend.accounts.test_mails.allows(scope.account, time.monotonic()):
        raise RateLimited(f"An account gets at most {MAILS_AN_HOUR} mails an hour", reason="mail_limit")
    await backend.audit.write(actor, Step("test_mail.send", scope.account, scope.mode, scope.account))
    await backend.kafka.writer.write_now([for_mailer(backend.kafka.topics, TrialRequested(scope.account, now()))])
    return to


def _live_account(accounts: AccountStore, scope: Scope) -> Account:
    """Refuse test mode, whose keys are shared more freely and must not redirect or silence what is about live mode."""
    if scope.mode != "live":
        raise Forbidden("Mail is about live mode, so this needs a live-mode key", reason="needs_live_mode")
    return accounts[scope.account]
