"""What a platform pays for keeping its own topic, format and certificates."""

from functools import partial

from tests.benchmarks.comparing import compare
from tests.benchmarks.receivers import NGINX_LOCATIONS
from tests.benchmarks.runs import push
from tests.support import load, topics
from tests.support.api import unique
from tests.support.certificates import fields_of, pem_of
from tests.support.guide import EXAMPLES
from tests.support.nginx import DEMAND_CERTIFICATE, Nginx

FORMAT = {
    "body": "template",
    "template": {
        "id": "{event_id}",
        "action": "{type}",
        "amount": {"value": "{/payment/amount}", "currency": "{/payment/currency}"},
        "buyer": "{/payment/customer/name}",
        "payment": "{/payment}",
    },
    "query": {"data.id": "{/payment/id}"},
    "signed": "{timestamp}.{body}",
    "headers": {"User-Agent": "Pagamentos/2", "X-Hub-Signature": "sha256={signature}", "X-Timestamp": "{timestamp}"},
}


async def mapped_source(rig):
    topic, sources = unique("payments"), rig.folder / "sources.toml"
    sources.write_text(EXAMPLES["sources.toml"].replace("pagamentos.eventos", topic))
    async with rig.installation() as plain:
        await topics.create_topic(rig.kafka.brokers, topic, partitions=plain.stack.partitions)
        async with rig.installation(sources=sources, deliver_from="2026-01-01") as mapped:
            await mapped.stack.admin.put("/v1/admin/formats/own", FORMAT)
            usual = partial(push, plain, await plain.sellers(50, [rig.nginx.url]))
            accounts = await mapped.sellers(50, [rig.nginx.url], format="own")
            changed = partial(push, mapped, accounts, make=load.payments, topic=topic)
            comparison = await compare(rig, {"plain": usual, "mapped, in a template format": changed})
    comparison.report("mapped, in a template format", of="plain", target=0.85)


async def mutual_tls(rig):
    """Each seller has her own certificate, so no two share a connection. Without one, they all do."""
    (folder := rig.folder / "mutual").mkdir()
    authority = rig.nginx.authority
    async with (
        Nginx(folder, DEMAND_CERTIFICATE + NGINX_LOCATIONS, authority=authority) as strict,
        rig.installation() as plain,
        rig.installation() as mutual,
    ):
        usual = partial(push, plain, await plain.sellers(50, [rig.nginx.tls_url], ca_certificate=pem_of(authority)))
        accounts = []
        for number in range(50):
            fields = {"client_certificate": fields_of(authority.issue_cert(f"loja{number}.test"))}
            accounts += await mutual.sellers(1, [strict.tls_url], ca_certificate=pem_of(authority), **fields)
        comparison = await compare(rig, {"plain TLS": usual, "mutual TLS": partial(push, mutual, accounts)})
    comparison.report("mutual TLS", of="plain TLS", target=0.9)
