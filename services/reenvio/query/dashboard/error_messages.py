"""Translates the operations' error messages, which are written for API clients, into localised texts for sellers."""

import re
from typing import NamedTuple

from reenvio.model.errors import Refusal
from reenvio.query.dashboard.language import Language

# The first pattern that matches selects the text `refusal.<name>`. Its named groups fill that text's placeholders.
KNOWN = {
    "url_https": r"`url`.* must use https",
    "url_private": r"`url`.*: (?P<address>\S+) is not a public address",
    "url_password": r"`url`.* Give the password",
    "url": r"`url`",
    "token_url": r"`oauth2.token_url`",
    "oauth2_client": r"`oauth2",
    "key_mismatch": r"`client_certificate.key` is not the key",
    "key": r"`client_certificate.key`",
    "weak_certificate": r"`client_certificate.cert` is too weak",
    "certificate": r"`(client|ca)_certificate",
    "format": r"`format`",
    "events_ping": r"`events` cannot hold `ping`",
    "events": r"`events",
    "description": r"`description`",
    "max_attempts": r"`max_attempts`",
    "retry_schedule": r"`retry_schedule",
    "rate_limit": r"`rate_limit`",
    "max_concurrency": r"`max_concurrency`",
    "headers_reserved": r"`headers` cannot set (?P<name>[^\s,]+)",
    "headers": r"`headers",
    "secret": r"`secret`",
    "too_many_endpoints": r"may have (?P<most>\d+) endpoints",
    "time": r"must be a time",
    "backwards": r"`to` is before `from`",
    "event_type": r"`event_type`",
    "backfill": r"`backfill` needs",
    "too_many_replays": r"replays are running already",
    "endpoint_disabled": r"endpoint (is|was) disabled",
    "endpoint_deleted": r"endpoint was deleted",
    "paused": r"has paused deliveries",
    "suspended": r"account is suspended",
    "cursor": r"`cursor`",
    "behind": r"more than a minute behind",
}
_FIELD = re.compile(r"`(?!(?:int|float|str|array|object)\b)([\w.]+)")


class Problem(NamedTuple):
    text: str
    field: str | None  # the form field that the error names, if any
    status: int
    reason: str | None


def explain(refusal: Refusal, language: Language) -> Problem:
    """A validation error that has no translation keeps its English message, since only that names the cause."""
    message = str(refusal)
    field = named[1] if (named := _FIELD.search(message)) else None
    for name, pattern in KNOWN.items():
        if found := re.search(pattern, message):
            return Problem(language.text(f"refusal.{name}", **found.groupdict()), field, refusal.status, refusal.reason)
    return Problem(language.texts.get(f"error.{refusal.status}.text", message), field, refusal.status, refusal.reason)
