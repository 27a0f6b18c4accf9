"""Which client certificates the platform has, and giving a TLS context the one that it offers to servers."""

import os
import ssl

from reenvio.model.verification import PlatformCertificates
from reenvio.runtime.settings import Settings


def platform_certificates(settings: Settings) -> PlatformCertificates:
    live, test = settings.client_cert_file is not None, settings.test_client_cert_file is not None
    return PlatformCertificates(live, test, for_all=settings.client_cert_for == "ALL")


def offer_certificate(context: ssl.SSLContext, pem: str) -> None:
    """Load a certificate, its chain and its key from `pem` into the context. Raises ssl.SSLError.

    `ssl` reads them only from a file. This one is in memory, so that no key reaches a disk.
    """
    with os.fdopen(os.memfd_create("certificate"), "w", encoding="utf-8") as file:
        file.write(pem)
        file.flush()
        context.load_cert_chain(f"/proc/self/fd/{file.fileno()}", password="")  # or OpenSSL would ask for one
