"""Which client certificates the platform has."""

from reenvio.model.verification import PlatformCertificates
from reenvio.runtime.settings import Settings


def platform_certificates(settings: Settings) -> PlatformCertificates:
    live, test = settings.client_cert_file is not None, settings.test_client_cert_file is not None
    return PlatformCertificates(live, test, for_all=settings.client_cert_for == "ALL")
