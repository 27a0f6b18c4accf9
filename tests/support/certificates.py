"""Puts certificates in the forms that an endpoint and a server take."""

import ssl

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
