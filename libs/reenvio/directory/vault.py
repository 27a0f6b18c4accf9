"""Encrypting secrets at rest: AES-GCM, with the id of the key in front of each value."""

import hmac
import os
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from reenvio.model.types import Sealed
from reenvio.runtime.settings import Settings

_NONCE_BYTES = 12


class Unreadable(Exception):
    """The value was encrypted with a key that this process lacks or for another purpose, or it is not valid."""


class Vault:
    """A cipher that encrypts (seals) with REENVIO_SECRET_KEY, and decrypts (opens) with that or any old key."""

    def __init__(self, settings: Settings) -> None:
        settings.require("secret_key")
        self._ciphers = {
            _derive(key, b"id")[:4].hex(): AESGCM(_derive(key, b"encryption"))
            for key in (settings.secret_key, *settings.old_secret_keys)
        }
        self.key_id, self.key_ids = next(iter(self._ciphers)), frozenset(self._ciphers)

    def seal(self, text: str, purpose: str = "secret") -> Sealed:
        nonce = os.urandom(_NONCE_BYTES)
        sealed = nonce + self._ciphers[self.key_id].encrypt(nonce, text.encode(), purpose.encode())
        return Sealed(f"{self.key_id}.{urlsafe_b64encode(sealed).decode().rstrip('=')}")

    def open(self, sealed: str, purpose: str = "secret") -> str:
        key_id, _, encoded = sealed.partition(".")
        try:
            raw = urlsafe_b64decode(encoded + "==")
            return self._ciphers[key_id].decrypt(raw[:_NONCE_BYTES], raw[_NONCE_BYTES:], purpose.encode()).decode()
        except (KeyError, ValueError, InvalidTag):
            raise Unreadable from None

    def has_key_of(self, sealed: Sealed) -> bool:
        return sealed.partition(".")[0] in self._ciphers


def _derive(key: str, use: bytes) -> bytes:
    return hmac.digest(key.encode(), b"reenvio " + use, "sha256")
