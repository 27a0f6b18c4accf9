"""Reading a client certificate's files, and offering it in a TLS context."""

import ctypes
import os
import ssl
from pathlib import Path

from reenvio.model.errors import Invalid
from reenvio.runtime.errors import Fatal
from reenvio.runtime.pem import Pem, certificates_pem, chain_of, key_pem
from reenvio.runtime.tls import trusting_nobody

_CLOSE_ON_EXEC = 1


def read_certificate(prefix: str, cert_file: Path, key_file: Path | None) -> str:
    """Read the settings `<prefix>_CERT_FILE` and `<prefix>_KEY_FILE` for `offer_certificate`, or raise Fatal."""
    try:
        cert = _read(cert_file, f"{prefix}_CERT_FILE")
        certificates, holder = cert.certificates(), _read(key_file, f"{prefix}_KEY_FILE") if key_file else cert
        if not (key_file or cert.has_key):
            raise Fatal(f"{cert.name} has no private key; add it, or set {prefix}_KEY_FILE")
        if not (chain := chain_of(key := holder.key(), certificates)):
            raise Fatal(f"The key in {holder.name} is not that of any certificate in {cert.name}")
        offer_certificate(trusting_nobody(), pem := certificates_pem(chain) + key_pem(key))
    except Invalid as error:
        raise Fatal(str(error)) from None
    except ssl.SSLError as error:
        raise Fatal(f"{prefix}_CERT_FILE is too weak for TLS, or of an unknown kind ({error.reason})") from None
    return pem


def _read(file: Path, setting: str) -> Pem:
    try:
        return Pem(file.read_bytes(), setting)
    except OSError as error:
        raise Fatal(f"{setting} cannot be read: {error.strerror}") from None


def offer_certificate(context: ssl.SSLContext, pem: str) -> None:
    """Load a certificate, its chain and its key from `pem` into the context. Raises ssl.SSLError.

    `ssl` reads them only from a file. This one is in memory, so that no key reaches a disk.
    """
    with os.fdopen(_file_in_memory(), "w", encoding="utf-8") as file:
        file.write(pem)
        file.flush()
        context.load_cert_chain(f"/proc/self/fd/{file.fileno()}", password="")  # or OpenSSL would ask for one


def _file_in_memory() -> int:
    """Call the C library itself. Portable builds of Python, such as conda-forge's, lack `os.memfd_create`."""
    descriptor: int = ctypes.CDLL(None, use_errno=True).memfd_create(b"certificate", _CLOSE_ON_EXEC)
    if descriptor < 0:
        raise OSError(number := ctypes.get_errno(), os.strerror(number))
    return descriptor
