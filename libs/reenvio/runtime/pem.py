"""Reads certificates and private keys as people export and paste them, and says how to convert what is not PEM."""

import json
import re
import textwrap
from base64 import b64decode
from collections.abc import Iterable, Iterator
from contextlib import suppress

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from reenvio.model.errors import Invalid

_BEGIN = re.compile(r"-----BEGIN ([A-Z0-9 ]{1,40})-----")
_SPACE = re.compile(r"\s|\\[rn]")  # also line breaks as JSON and .env files write them
# Binary forms, by how their outer sequence begins: with version 3, with an object identifier, or with anything.
_PFX = re.compile(rb"0.{1,10}\x02\x01\x030", re.DOTALL)
_P7B = re.compile(rb"0(?:\x80|\x81.|\x82..)\x06", re.DOTALL)
_DER = re.compile(rb"0.{1,40}[\x02\x06]", re.DOTALL)


class Pem:
    """The contents of a file or a field, which messages call `name`. Text around its blocks is ignored."""

    def __init__(self, contents: bytes, name: str) -> None:
        self.name = name
        self._contents = contents
        self._text = contents.decode(json.detect_encoding(contents), "ignore")  # PowerShell writes UTF-16

    @property
    def has_key(self) -> bool:
        return any(self._blocks("PRIVATE KEY"))

    def certificates(self) -> list[x509.Certificate]:
        """Return the certificates, each once. Raises Invalid."""
        with suppress(ValueError, x509.InvalidVersion):
            found = [x509.load_pem_x509_certificate(block) for block in self._blocks("CERTIFICATE")]
            if found and all(each.not_valid_after_utc for each in found):  # a date is parsed only when it is read
                return list(dict.fromkeys(found))
        if any(self._blocks("PKCS7")):
            raise self._to_convert("PKCS #7", "openssl pkcs7 -print_certs -in FILE")
        if any(self._blocks("TRUSTED CERTIFICATE")):
            raise self._to_convert("OpenSSL TRUSTED CERTIFICATE", "openssl x509 -in FILE")
        self._refuse_binary("openssl x509 -inform DER")
        raise Invalid(f"{self.name} must be certificates in PEM, from -----BEGIN CERTIFICATE----- to its END line")

    def key(self) -> PrivateKeyTypes:
        """Return the first private key. Raises Invalid."""
        if "BEGIN ENCRYPTED PRIVATE KEY" in self._text or "Proc-Type: 4,ENCRYPTED" in self._text:
            message = f"{self.name} has a password; remove it with `openssl pkey -in FILE`"
            raise Invalid(message, reason="key_password")
        with suppress(ValueError, UnsupportedAlgorithm):
            # That validation takes seconds for a long key. A wrong key only fails its own handshakes.
            block = next(self._blocks("PRIVATE KEY"), b"")
            return load_pem_private_key(block, None, unsafe_skip_rsa_key_validation=True)
        self._refuse_binary("openssl pkey -inform DER")
        raise Invalid(f"{self.name} must be a private key in PEM, with its BEGIN and END lines")

    def _blocks(self, kind: str) -> Iterator[bytes]:
        """Yield each block whose label ends in `kind`, with the line breaks that PEM requires."""
        _, *parts = _BEGIN.split(self._text)
        for label, rest in zip(parts[::2], parts[1::2], strict=True):
            if label.endswith(kind):
                body, end, _ = rest.partition(f"-----END {label}-----")
                yield "\n".join([f"-----BEGIN {label}-----", *textwrap.wrap(_SPACE.sub("", body), 64), end]).encode()

    def _refuse_binary(self, from_der: str) -> None:
        readings = [(self._contents, "", "{} -in FILE")]
        with suppress(ValueError):
            decoded = b64decode(_SPACE.sub("", self._text), validate=True)
            readings.append((decoded, " + Base64", "base64 -di FILE | {}"))
        for contents, wrapping, shell in readings:
            for start, form, command in [
                (_PFX, "PKCS #12 (.pfx)", "openssl pkcs12 -legacy -nodes"),
                (_P7B, "PKCS #7 (.p7b)", "openssl pkcs7 -print_certs -inform DER"),
                (_DER, "DER", from_der),
            ]:
                if start.match(contents):
                    raise self._to_convert(form + wrapping, shell.format(command))

    def _to_convert(self, form: str, command: str) -> Invalid:
        message = f"{self.name} is in {form}, not in PEM; convert it with `{command}`"
        return Invalid(message, reason="not_pem", form=form, command=command)


def chain_of(key: PrivateKeyTypes, certificates: list[x509.Certificate]) -> list[x509.Certificate] | None:
    """Order certificates as TLS does: the key's own, each one's issuer, and then any others. None if it has none."""
    with suppress(StopIteration, ValueError, UnsupportedAlgorithm):
        chain = [next(each for each in certificates if each.public_key() == key.public_key())]
        rest = [each for each in certificates if each != chain[0]]
        while issuer := next((each for each in rest if each.subject == chain[-1].issuer), None):
            chain.append(issuer)
            rest.remove(issuer)
        return chain + rest
    return None


def certificates_pem(certificates: Iterable[x509.Certificate]) -> str:
    return "".join(each.public_bytes(Encoding.PEM).decode() for each in certificates)


def key_pem(key: PrivateKeyTypes) -> str:
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
