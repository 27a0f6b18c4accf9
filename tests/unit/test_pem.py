"""Certificates and keys are read however they were exported, or the message has a command that converts them."""

import re
import subprocess
from base64 import encodebytes
from contextlib import suppress
from itertools import permutations

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
    pkcs7,
    pkcs12,
)
from hypothesis import given
from hypothesis import strategies as st

from reenvio.model.errors import Invalid
from reenvio.query.operations.endpoints.certificates import checked_ca_certificate
from reenvio.query.web.ui.error_messages import explain
from reenvio.query.web.ui.language import LANGUAGES
from reenvio.runtime.client_certificates import read_certificate
from reenvio.runtime.errors import Fatal
from reenvio.runtime.pem import key_pem
from tests.support.certificates import pem_of

ROOT = trustme.CA()
ISSUED = ROOT.create_child_ca().issue_cert("platform.test")
CHAIN = [*(each.bytes().decode() for each in ISSUED.cert_chain_pems), pem_of(ROOT)]
CERTIFICATES = x509.load_pem_x509_certificates("".join(CHAIN).encode())
KEY = load_pem_private_key(ISSUED.private_key_pem.bytes(), None)
CLEAN = "".join(CHAIN) + key_pem(KEY)
BAG = "Bag Attributes\n    friendlyName: Certificado de produção\nsubject=C = BR, CN = ACME-----LTDA\n"
PFX = pkcs12.serialize_key_and_certificates(
    b"a", KEY, CERTIFICATES[0], CERTIFICATES[1:], BestAvailableEncryption(b"pw")
)
DER = CERTIFICATES[0].public_bytes(Encoding.DER)


@pytest.fixture
def read(tmp_path):
    def from_files(cert, key=None):
        (tmp_path / "cert").write_bytes(cert)
        (tmp_path / "key").write_bytes(key or b"")
        return read_certificate("CLIENT", tmp_path / "cert", key and tmp_path / "key")

    return from_files


def test_the_chain_is_put_in_order_wherever_the_key_is(read):
    for blocks in permutations([*CHAIN, ISSUED.private_key_pem.bytes().decode()]):
        assert read("".join(BAG + block for block in blocks).encode()) == CLEAN
    assert read("".join(CHAIN[::-1] * 2).encode(), CLEAN.encode()) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n", " \n\t", " ", "", "\\n", "\xa0\n"])
def test_any_encoding_and_line_end_is_read(read, encoding, line_end):
    assert read((BAG + CLEAN).replace("\n", line_end).encode(encoding)) == CLEAN


@pytest.mark.parametrize(
    ("contents", "is_key", "cause"),
    [
        (PFX, False, "CLIENT_CERT_FILE is in PKCS #12 (.pfx), not"),
        (PFX, True, "CLIENT_KEY_FILE is in PKCS #12 (.pfx), not"),
        (encodebytes(PFX), False, "is in PKCS #12 (.pfx) + Base64"),
        (CHAIN[0].replace("CERT", "TRUSTED CERT").encode(), False, "TRUSTED CERTIFICATE"),
        (DER, False, "is in DER, not"),
        (encodebytes(DER), False, "is in DER + Base64"),
        (pkcs7.serialize_certificates(CERTIFICATES, Encoding.PEM), False, "is in PKCS #7, not"),
        (pkcs7.serialize_certificates(CERTIFICATES, Encoding.DER), False, "is in PKCS #7 (.p7b), not"),
        (KEY.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()), True, "is in DER, not"),
        (KEY.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, BestAvailableEncryption(b"pw")), True, "password"),
        (
            KEY.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, BestAvailableEncryption(b"pw")),
            True,
            "password",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_form_is_named_with_a_command_that_converts_it(read, tmp_path, contents, is_key, cause):
    def with_the_other_file(contents):
        return read(CLEAN.encode(), contents) if is_key else read(contents, CLEAN.encode())

    with pytest.raises(Fatal, match=re.escape(cause)) as refusal:
        with_the_other_file(contents)
    (tmp_path / "FILE").write_bytes(contents)
    command = str(refusal.value).split("`")[1]
    password = " -passin pass:pw" if "pkcs12" in command or cause == "password" else ""
    converted = subprocess.run(["sh", "-c", command + password], cwd=tmp_path, capture_output=True, check=True)
    assert with_the_other_file(converted.stdout).startswith(CHAIN[0])


def test_what_cannot_be_converted_names_its_setting(read):
    other_key = ROOT.issue_cert("other.test").private_key_pem.bytes()
    for cert, key, cause in [
        (b"", None, "CLIENT_CERT_FILE must be certificates in PEM"),
        (CHAIN[0] + CHAIN[1][:-200] + key_pem(KEY), None, "CLIENT_CERT_FILE must be certificates in PEM"),
        (CHAIN[0], None, "CLIENT_CERT_FILE has no private key; add it, or set CLIENT_KEY_FILE"),
        (CHAIN[0], CHAIN[0].encode(), "CLIENT_KEY_FILE must be a private key"),
        (CLEAN, other_key, "The key in CLIENT_KEY_FILE is not that of any certificate in CLIENT_CERT_FILE"),
    ]:
        with pytest.raises(Fatal, match=cause):
            read(cert and cert.encode(), key)


def test_a_binary_file_that_was_pasted_is_named_on_a_page_too():
    with pytest.raises(Invalid) as refusal:
        checked_ca_certificate(PFX.decode(errors="replace"))
    assert refusal.value.field == "ca_certificate"
    assert all("openssl pkcs12" in explain(refusal.value, language) for language in LANGUAGES.values())


@given(st.integers(0, len(CHAIN[2])), st.integers(0, 80), st.text(max_size=4))
def test_a_damaged_field_is_read_or_refused(start, length, text):
    with suppress(Invalid):
        assert checked_ca_certificate(CHAIN[2][:start] + text + CHAIN[2][start + length :]).count("BEGIN") == 1
