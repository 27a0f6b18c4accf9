"""The wall clock, and new random ids and secrets."""

import os
import secrets
import time
from base64 import b64encode
from random import getrandbits

from reenvio.model.types import Millis, Mode


def now() -> Millis:
    return time.time_ns() // 1_000_000


def new_id(prefix: str) -> str:
    """Return a random id that sorts by when it was made."""
    return f"{prefix}_{time.time_ns() // 1000:013x}{os.urandom(6).hex()}"


def new_guessable_id(prefix: str) -> str:
    """Return an id like `new_id`'s without a system call. Use it where guessing one gains nothing."""
    return f"{prefix}_{time.time_ns() // 1000 << 48 | getrandbits(48):025x}"


def new_api_key(mode: Mode) -> str:
    return f"sk_{mode}_{secrets.token_hex(24)}"


def new_operator_token(role: str) -> str:
    return f"op_{role}_{secrets.token_hex(24)}"


def new_secret(*, in_hex: bool = False) -> str:
    return secrets.token_hex(32).upper() if in_hex else f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
