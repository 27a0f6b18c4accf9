"""Values that cannot work fail at `helm template`, naming the key. Values as people type them work."""

import re

import pytest

from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings
from tests.support.chart import CHART, EXAMPLE, VERSION, Rendered, helm_template, run_client
from tests.support.kubelet import expanded

pytestmark = pytest.mark.slow

SASL = "REENVIO_KAFKA_SECURITY_PROTOCOL: sasl_ssl"
PEM = "{secret: tls, key: tls.pem}"
REFUSED = {
    "replicaCount: 3": "replicaCount",
    "roles: {dispacher: {replicas: 3}}": "dispacher",
    "roles: {api: {replicas: -1}}": "/roles/api/replicas",
    "roles: {api: {resources: {requests: {memory: 1.5Gi}}}}": "is over resources.limits.memory, for the api",
    "resources: {limits: {cpu: 0.1}}": "resources.requests.cpu is over",
    "resources: {limits: {memory: 2GB}}": "/resources/limits/memory",
    "podLabels: {role: webhooks}": "/podLabels/role",
    "image: {repository: ''}": "image.repository is required",
    "image: {repository: 'example.com:5000/reenvio:0.3.0'}": "image.repository must be",
    "image: {tag: 1.10}": "image.tag must be in quotes",
    "settings: {REENVIO_KAFKA_BROKERS: ' '}": "settings.REENVIO_KAFKA_BROKERS is required",
    "settings: {REENVIO_RETENSION: 7d}": "settings.REENVIO_RETENSION is not a setting",
    "settings: {REENVIO_ADMIN_TOKEN: hunter2}": "settings.REENVIO_ADMIN_TOKEN belongs under `secrets`",
    "settings: {OTEL_EXPORTER_OTLP_HEADERS: key=hunter2}": "OTLP_HEADERS belongs under `secrets`",
    "settings: {REENVIO_EGRESS_PROXY: 'http://a:hunter2@proxy'}": "settings.REENVIO_EGRESS_PROXY has a password",
    "settings: {REENVIO_EGRESS_PROXY: 'a:hunter2@proxy'}": "settings.REENVIO_EGRESS_PROXY is wrong",
    "settings: {REENVIO_KAFKA_CA_FILE: /ca.pem}": "settings.REENVIO_KAFKA_CA_FILE belongs under `files`",
    "settings: {REENVIO_KAFKA_TOKEN_FILE: /token}": "settings.REENVIO_KAFKA_TOKEN_FILE is in none",
    "settings: {REENVIO_EVENT_TOPICS: [charges]}": "settings.REENVIO_DELIVER_FROM is required",
    f"settings: {{{SASL}, REENVIO_KAFKA_USERNAME: a}}": "secrets.REENVIO_KAFKA_PASSWORD is required with SASL",
    f"settings: {{{SASL}, REENVIO_KAFKA_SASL_MECHANISM: oauthbearer}}": "settings.REENVIO_KAFKA_TOKEN_URL is required",
    "sources: '[sources.charges]'": "settings.REENVIO_DELIVER_FROM is required",
    "sources: sources.toml": "sources must be a file's text",
    "sources: \"[sources.a]\\nencoding = 'avro'\"": "settings.REENVIO_SCHEMA_REGISTRY_URL is required",
    "secrets: {REENVIO_SECRET_KEY: null}": "secrets.REENVIO_SECRET_KEY is required",
    "secrets: {REENVIO_SECRET_KEY: hunter2}": "/secrets/REENVIO_SECRET_KEY",
    "secrets: {REENVIO_SECRET_KEY: {name: ''}}": "/secrets/REENVIO_SECRET_KEY/name",
    "secrets: {REENVIO_SMTP_URL: {name: smtp}}": "settings.REENVIO_MAIL_FROM is required with secrets.REENVIO_SMTP_URL",
    "files: {REENVIO_KAFKA_CA_FILE: {key: ca.crt}}": "/files/REENVIO_KAFKA_CA_FILE",
    "files: {PGSSLKEY: {configMap: a, key: b}}": "files.PGSSLKEY is a private key",
    f"files: {{REENVIO_CLIENT_CERT_FILE: {PEM}}}": "files.REENVIO_CLIENT_KEY_FILE is required",
    f"files: {{REENVIO_CLIENT_CERT_FILE: {PEM}, REENVIO_CLIENT_KEY_FILE: {PEM}}}": "KEY_FILE must be another file",
    "ingress: {sellers: {host: ''}}": "ingress.sellers.host is required",
    "ingress: {sellers: {host: 'https://example.com'}}": "/ingress/sellers/host",
    "ingress: {operators: {host: Webhooks.example.com, className: nginx}}": "ingress.operators.host must differ",
}

# For each setting, a value that Reenvio takes although it is not in the usual form, and one that it refuses.
ODD_AND_WRONG = {
    "REENVIO_KAFKA_BROKERS": (" a:9092 , [::1]:9093, b,", "PLAINTEXT://a:9092"),
    "REENVIO_KAFKA_SECURITY_PROTOCOL": ("ssl", "TLS"),
    "REENVIO_KAFKA_SASL_MECHANISM": ("scram-sha-512", "SCRAM"),
    "REENVIO_KAFKA_TOKEN_URL": ("https://id.example.com/a/b?c=d", "id.example.com"),
    "REENVIO_KAFKA_SASL_EXTENSIONS": ("logicalCluster = lkc-1, identityPoolId=p", "logicalCluster"),
    "REENVIO_KAFKA_COMPRESSION": ("LZ4", "brotli"),
    "REENVIO_TOPIC_PREFIX": ("Pay_1.a-b", "pay/ments"),
    "REENVIO_PARTITIONS": ("9999", "0"),
    "REENVIO_PUBLIC_URL": ("https://example.com:8443/", "https://example.com/webhooks"),
    "REENVIO_FRAME_ANCESTORS": ("https://a.example.com/ HTTP://b.example.com:81", "https://*.example.com"),
    "REENVIO_BRAND_NAME": ("ã" * 60, "a" * 70),
    "REENVIO_BRAND_COLOR": ("RGB(10, 95, 60)", "green"),
    "REENVIO_MAIL_FROM": ('"Pagamentos, Ltda" <a+b@example.com>', "Pagamentos"),
    "REENVIO_TIMEZONE": ("Etc/GMT+3", "-03:00"),
    "REENVIO_DELIVER_FROM": ("2026-03-01 12:00:00 -0300", "01/03/2026"),
    "REENVIO_RETRY_SCHEDULE": ("1M, 5 m,02h", "1m,5"),
    "REENVIO_DELIVERY_TIMEOUT": ("2 M", "1m30s"),
    "REENVIO_RETENTION": ("30D", "0d"),
    "REENVIO_AUTO_RECOVER": ("Yes", "always"),
    "REENVIO_ALLOW_NETWORKS": ("10.1.2.3/8, fd00::/8, 192.0.2.1", "10.0.0/8"),
    "REENVIO_DNS_SERVERS": ("192.0.2.1:53, [2001:db8::1]:53, 2001:db8::2", "dns.example.com"),
    "REENVIO_EGRESS_PROXY": ("http://proxy:3128/", "https://proxy:3128"),
    "REENVIO_CLIENT_CERT_FOR": ("ALL", "any"),
    "REENVIO_BACKLOG_DISK": ("4 gib", "1.5GB"),
    "REENVIO_LOG_LEVEL": ("debug", "TRACE"),
}


async def test_the_chart_passes_helm_s_lint_with_the_example_and_lists_what_is_missing_without_it(tmp_path):
    await run_client("helm", "lint", "--strict", CHART, "--values", EXAMPLE, folder=tmp_path)
    bare = await run_client("helm", "template", CHART, folder=tmp_path, check=False)
    assert set(re.findall(r"(\S+) is required", bare.stderr)) == {
        "image.repository",
        "settings.REENVIO_KAFKA_BROKERS",
        *(f"secrets.REENVIO_{name}" for name in ("DATABASE_URL", "ADMIN_TOKEN", "SECRET_KEY")),
    }


@pytest.mark.parametrize("values", REFUSED)
async def test_values_that_cannot_work_are_refused_by_their_key_and_no_secret_is_quoted(tmp_path, values):
    result = await helm_template(tmp_path, values, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert REFUSED[values] in result.stderr
    assert "hunter2" not in result.stderr


async def test_the_chart_and_reenvio_take_and_refuse_the_same_settings(tmp_path):
    odd, wrong = ({name: pair[index] for name, pair in ODD_AND_WRONG.items()} for index in (0, 1))
    env = Rendered((await helm_template(tmp_path, {"settings": odd})).stdout).env("dispatcher")
    assert Settings.read({name: env[name] for name in odd}) == Settings.read(odd)

    refusal = await helm_template(tmp_path, {"settings": wrong}, check=False)
    assert set(re.findall(r"settings\.(\w+) is wrong", refusal.stderr)) == set(wrong)
    for name, value in wrong.items():
        with pytest.raises(Fatal, match=name):
            Settings.read({name: value})


async def test_values_arrive_as_they_were_typed(tmp_path):
    values = r"""
image: {tag: 20260301}
podAnnotations: {build: 12345678, mesh: false}
settings:
  REENVIO_KAFKA_BROKERS: [a:9092, b:9092]
  REENVIO_BACKLOG_DISK: 1000000000
  REENVIO_PARTITIONS: 24
  REENVIO_ALLOW_HTTP: true
  REENVIO_AUTO_RECOVER: false
  REENVIO_DELIVER_FROM: 2026-03-01T12:00:00-03:00
  REENVIO_RETENTION:
  REENVIO_BRAND_NAME: "A \"b\": 'c' #d\n---\n$(REENVIO_ADMIN_TOKEN) $$ {{ e }} \\"
  OTEL_TRACES_SAMPLER_ARG: 0.00001
"""
    sources = '[sources.a]\r\n# ação "{{ b }}" \\ \n---\n'
    (tmp_path / "sources.toml").write_bytes(sources.encode("utf-8-sig"))
    rendered = Rendered((await helm_template(tmp_path, values, f"--set-file=sources={tmp_path}/sources.toml")).stdout)

    env = {name: expanded(value, {}) for name, value in rendered.env("api").items() if isinstance(value, str)}
    assert env.items() >= {
        ("REENVIO_KAFKA_BROKERS", "a:9092,b:9092"),
        ("REENVIO_BACKLOG_DISK", "1000000000"),
        ("REENVIO_PARTITIONS", "24"),
        ("REENVIO_ALLOW_HTTP", "true"),
        ("REENVIO_AUTO_RECOVER", "false"),
        ("REENVIO_DELIVER_FROM", "2026-03-01T12:00:00-03:00"),
        ("REENVIO_BRAND_NAME", "A \"b\": 'c' #d\n---\n$(REENVIO_ADMIN_TOKEN) $$ {{ e }} \\"),
        ("OTEL_TRACES_SAMPLER_ARG", "0.00001"),
    }
    assert "REENVIO_RETENTION" not in env
    assert rendered.container("api")["image"] == "registry.example.com/reenvio:20260301"
    assert rendered.templates["api"]["metadata"]["annotations"].items() >= {("build", "12345678"), ("mesh", "false")}
    assert [each["data"]["sources.toml"] for each in rendered.of("ConfigMap").values()] == [f"\ufeff{sources}"] * 2


DIGEST = "sha256:" + "a" * 64


@pytest.mark.parametrize(
    ("option", "image", "version"),
    [
        ("image.tag=1234567", ":1234567", VERSION),
        ("image.tag=1.10", ":1.10", "1.10"),
        ("image.tag=v0.4.1-build.7", ":v0.4.1-build.7", "0.4.1"),
        (f"image.digest={DIGEST}", f"@{DIGEST}", VERSION),
        (f"image.digest={DIGEST},image.tag=0.3.2", f":0.3.2@{DIGEST}", "0.3.2"),
    ],
)
async def test_every_pod_has_the_image_and_the_version_that_it_stands_for(tmp_path, option, image, version):
    rendered = Rendered((await helm_template(tmp_path, "", "--set", option)).stdout)
    assert {
        (rendered.container(role)["image"], template["metadata"]["labels"]["app.kubernetes.io/version"])
        for role, template in rendered.templates.items()
    } == {(f"registry.example.com/reenvio{image}", version)}
