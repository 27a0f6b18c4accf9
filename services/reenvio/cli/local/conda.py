"""`python -m reenvio.cli.local.conda PREFIX SPEC…` installs packages from conda-forge.

It is a process of its own, so that it can be interrupted and its output kept in a log.
"""

import asyncio
import os
import sys
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.serialization import NoEncryption, pkcs12
from rattler import Gateway, VirtualPackage, install, solve

from reenvio.runtime.tls import trusting


async def install_into(prefix: Path, specs: list[str]) -> None:
    downloads = prefix.parent / "downloads"
    records = await solve(
        ["conda-forge"], specs, gateway=Gateway(cache_dir=downloads / "index"), virtual_packages=VirtualPackage.detect()
    )
    await install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
    if (java_trust := prefix / "lib/jvm/lib/security/cacerts").exists():
        _trust_as_the_machine_does(java_trust)


def _trust_as_the_machine_does(store: Path) -> None:
    """Give Java the system's CA certificates. With only its own, Maven fails behind a company's TLS proxy."""
    if trusted := trusting().get_ca_certs(binary_form=True):
        entries = [pkcs12.PKCS12Certificate(x509.load_der_x509_certificate(der), None) for der in trusted]
        store.unlink()  # It is a hard link into the downloads.
        store.write_bytes(pkcs12.serialize_java_truststore(entries, NoEncryption()))


if __name__ == "__main__":
    os.umask(0o022)  # Root installs a Postgres that another user runs.
    asyncio.run(install_into(Path(sys.argv[1]), sys.argv[2:]))
    os._exit(0)  # rattler's threads can crash the interpreter while it shuts down
