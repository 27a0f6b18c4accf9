"""A platform's installation: it reads the guide's topics, has a client certificate, and trusts the tests' authority."""

import re
from dataclasses import dataclass

import pytest
import trustme

from tests.support import topics
from tests.support.certificates import TLS_TIMEOUT
from tests.support.guide import EXAMPLES
from tests.support.name_server import NameServer
from tests.support.stack import Stack

SOURCES = ("sources.toml", "debezium router", "debezium table", "cloudevents")


@dataclass
class Platform:
    stack: Stack
    public: trustme.CA  # in the system's store
    issuer: trustme.CA  # of its client certificate


async def add_sources(stack, text, *, partitions=1):
    """The topics get the stack's prefix, so that they are this test's own."""
    for topic in re.findall(r'\[sources\."(.+)"]', text):
        await topics.create_topic(stack.brokers, stack.topic(topic), partitions=partitions)
    (stack.folder / "sources.toml").write_text(text.replace('[sources."', f'[sources."{stack.topic("")}'))
    stack.settings["sources"] = stack.folder / "sources.toml"


@pytest.fixture(scope="package")
def with_sources():
    return add_sources


@pytest.fixture(scope="package")
async def platform(brokers, postgres_url, tmp_path_factory):
    folder, public, issuer = tmp_path_factory.mktemp("platform"), trustme.CA(), trustme.CA()
    public.cert_pem.write_to_path(folder / "public.pem")
    issued = issuer.issue_cert("platform.test", common_name="platform")
    issued.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    issued.private_key_pem.write_to_path(folder / "key.pem")
    settings = {
        "client_cert_file": folder / "cert.pem",
        "client_key_file": folder / "key.pem",
        "deliver_from": "2026-01-01",
        "delivery_timeout": TLS_TIMEOUT,
    }
    async with (
        NameServer() as names,
        Stack(brokers, postgres_url, folder, dns_servers=names.address, **settings) as stack,
    ):
        await add_sources(stack, "\n".join(EXAMPLES[name] for name in SOURCES))
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", str(folder / "public.pem"))
            await stack.serve()
        yield Platform(stack, public, issuer)


@pytest.fixture(scope="package")
def stack(platform):
    return platform.stack
