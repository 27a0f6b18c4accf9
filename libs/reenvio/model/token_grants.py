"""What RFC 6749's client credentials grant asks for and answers, for an endpoint's token or for Kafka's."""

import json
import re
from typing import NamedTuple

from reenvio.model.error_details import DETAILS
from reenvio.model.errors import Invalid

_TOKEN = re.compile(r"[!-~]{1,8192}")


class GrantedToken(NamedTuple):
    token: str
    life: float | None  # in seconds


def grant_form(scope: str | None, audience: str | None) -> dict[str, str]:
    form = {"grant_type": "client_credentials", "scope": scope, "audience": audience}
    return {name: value for name, value in form.items() if value}


def read_grant(body: bytes) -> GrantedToken:
    """Read a token server's answer, or raise Invalid with the code of an error detail as its `reason`."""
    try:
        answer = json.loads(body)
        token = answer["access_token"].strip()
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        raise Invalid(DETAILS["token_not_json"], reason="token_not_json") from None
    if not _TOKEN.fullmatch(token):
        raise Invalid(DETAILS["token_unusable"], reason="token_unusable")
    return GrantedToken(token, _life(answer.get("expires_in")))


def _life(given: object) -> float | None:
    """Read `expires_in`. Servers write 0, -1 or empty text for a token that has no stated end."""
    try:
        return life if (life := float(str(given))) > 0 else None
    except ValueError:
        return None
