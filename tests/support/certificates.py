"""Puts certificates in the forms that an endpoint and a server take."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

# A first POST with an endpoint's own certificate builds its TLS contexts, which takes a busy machine a second or more.
TLS_TIMEOUT = "10s"


def fields_of(issued):
    """Return an endpoint's `client_certificate`, made from a certificate that trustme issued."""
    cert = "".join(each.bytes().decode() for each in issued.cert_chain_pems)
    return {"cert": cert, "key": issued.private_key_pem.bytes().decode()}


def pem_of(authority):
    return authority.cert_pem.bytes().decode()


def serving(certificate, *, clients=None):
    """Return a server's TLS context. It demands a certificate from the authority `clients`, if that is given."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate.configure_cert(context)
    if clients:
        context.verify_mode = ssl.CERT_REQUIRED
        clients.configure_trust(context)
    return context


class HomeMadeAuthority:
    """A CA as `openssl req -x509` makes one. It has no key usage, and what it issues has no key identifiers.

    OpenSSL's strict mode, which is Python's default from 3.13, refuses each of those.
    """

    def __init__(self, parent=None):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._name = _named(f"CA {x509.random_serial_number()}")
        constraints = x509.BasicConstraints(ca=True, path_length=None)
        self.pem = (parent or self)._sign(self._name, self._key, constraints, days_left=1)

    def issue(self, address, *, days_left=1):
        """Return a certificate for an IP address and its key, both in PEM."""
        key, names = ec.generate_private_key(ec.SECP256R1()), [x509.IPAddress(ip_address(address))]
        cert = self._sign(_named(address), key, x509.SubjectAlternativeName(names), days_left)
        return cert, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()

    def _sign(self, subject, key, extension, days_left):
        now = datetime.now(UTC)
        period = now - timedelta(days=2), now + timedelta(days=days_left)
        builder = x509.CertificateBuilder(self._name, subject, key.public_key(), x509.random_serial_number(), *period)
        signed = builder.add_extension(extension, critical=False).sign(self._key, SHA256())
        return signed.public_bytes(Encoding.PEM).decode()


def _named(text):
    return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, text)])
