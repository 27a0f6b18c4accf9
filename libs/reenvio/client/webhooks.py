"""`verify`, with which a receiver checks a webhook's signature."""

import hmac
import json
import time
from collections.abc import Mapping
from typing import Any

from reenvio.model.signing import signature, signing_keys, standard_signature


class InvalidSignature(Exception):
    """The request is not to be trusted. The message says why."""


def verify(body: bytes, headers: Mapping[str, str], secret: str, *, tolerance: float = 300) -> dict[str, Any]:
    """Return the event in `body`, or raise InvalidSignature.

    `body` is the request's raw bytes. This checks `X-Signature` or, if that is absent, the Standard Webhooks
    headers. During a rotation both the old and the new secret pass. `tolerance` is how many seconds the signature's
    timestamp may differ from this machine's clock.

    An event of a marketplace's child has the child's id in `account`.
    """
    if not secret.strip():
        raise ValueError("The secret is empty, so anybody could sign with it")
    keys, named = signing_keys(secret), {name.lower(): value for name, value in headers.items()}
    if "x-signature" in named:
        parts = named["x-signature"].replace(" ", "").split(",")
        t = _seconds("".join(_after("t=", parts)))
        offered, expected = _after("v1=", parts), [signature(key, t, body) for key in keys.own]
    elif "webhook-signature" in named:
        t, message_id = _seconds(named.get("webhook-timestamp", "")), _ascii(named.get("webhook-id", ""))
        offered = _after("v1,", named["webhook-signature"].split())
        expected = [standard_signature(keys.standard[0], message_id, t, body)]
    else:
        raise InvalidSignature("There is no X-Signature or webhook-signature header")
    if not any(hmac.compare_digest(_ascii(each), right) for each in offered for right in expected):
        raise InvalidSignature("No signature matches; check the secret, and pass the body's bytes unparsed")
    if (skew := abs(time.time() - t)) > tolerance:
        raise InvalidSignature(f"The signature's time is {skew:.0f} s from now, over the tolerance of {tolerance:g} s")
    event: dict[str, Any] = json.loads(body)
    return event


def _after(label: str, parts: list[str]) -> list[str]:
    return [part.removeprefix(label) for part in parts if part.startswith(label)]


def _seconds(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 12):
        raise InvalidSignature("The signature has no readable time")
    return int(text)


def _ascii(text: str) -> str:
    if not text.isascii():
        raise InvalidSignature("A signature header is not ASCII")
    return text
