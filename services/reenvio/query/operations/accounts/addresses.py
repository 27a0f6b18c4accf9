"""Checks the addresses that an account's mail goes to."""

from collections.abc import Iterable

from email_validator import EmailNotValidError, validate_email

from reenvio.model.accounts import MAX_EMAILS
from reenvio.model.errors import Invalid, Mistakes

_FIELD = "notify_emails"


def checked_addresses(given: Iterable[str]) -> tuple[str, ...]:
    """Return the addresses in order, without those that repeat an earlier one in any case. Raises Invalid."""
    addresses: dict[str, str] = {}
    with Mistakes() as mistakes:
        for text in given:
            with mistakes.noted():
                address = _checked(text)
                addresses.setdefault(address.lower(), address)
        if len(addresses) > MAX_EMAILS:
            raise Invalid(f"`{_FIELD}` may have at most {MAX_EMAILS} addresses", reason="too_many_emails", field=_FIELD)
    return tuple(addresses.values())


def _checked(text: str) -> str:
    try:
        # `test_environment` admits the domain .test, and makes no look-up.
        address = validate_email(text.strip(), test_environment=True, strict=True)
    except EmailNotValidError as error:
        raise _refused(text, f"is not an address like ana@example.com: {error}", "not_an_email") from None
    if address.smtputf8:
        raise _refused(text, "has more than ASCII before its @, which many mail servers refuse", "email_not_ascii")
    if "=?" in address.local_part or "." not in address.domain:  # a mail program would decode what follows =?
        raise _refused(text, "is not an address like ana@example.com", "not_an_email")
    return address.normalized


def _refused(text: str, because: str, reason: str) -> Invalid:
    return Invalid(f"`{_FIELD}` has {text[:80]!r}, which {because}", reason=reason, field=_FIELD, address=text[:80])
