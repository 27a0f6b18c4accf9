"""What the chart renders: who gets which secret, what is exposed, and what follows from the settings."""

import re
from types import SimpleNamespace

import pytest

from reenvio.cli.process_roles import ProcessRole
from reenvio.query.web.api.routes import ROUTES
from reenvio.query.web.service import api_routes
from reenvio.runtime.brand import Brand
from reenvio.runtime.health import Health
from reenvio.runtime.settings import Settings
from tests.support.chart import Rendered, helm_template
from tests.support.prometheus import prometheus, shipped_rules
from tests.support.stack import ROLES

pytestmark = pytest.mark.slow

SECRETS = (
    *("REENVIO_OLD_SECRET_KEYS", "REENVIO_KAFKA_PASSWORD", "REENVIO_SMTP_URL", "REENVIO_EGRESS_PROXY"),
    *("REENVIO_SCHEMA_REGISTRY_URL", "OTEL_EXPORTER_OTLP_HEADERS"),
)
KAFKA_FILES = {f"REENVIO_KAFKA_{name}_FILE" for name in ("CA", "CERT", "KEY", "TOKEN")}
CERTIFICATES = {"REENVIO_CLIENT_CERT_FILE", "REENVIO_TEST_CLIENT_CERT_FILE"}
KEYS = {"REENVIO_CLIENT_KEY_FILE", "REENVIO_TEST_CLIENT_KEY_FILE"}
FILES = {*KAFKA_FILES, *CERTIFICATES, *KEYS, "PGSSLROOTCERT", "REENVIO_SMTP_CA_FILE", "REENVIO_BRAND_LOGO_FILE"}
KAFKA = {"to": [{"ipBlock": {"cidr": "192.0.2.0/24"}}]}
EVERYTHING = {
    "settings": {
        "REENVIO_MAIL_FROM": "webhooks@example.com",
        "REENVIO_DELIVER_FROM": "2026-03-01",
        "OTEL_EXPORTER_OTLP_ENDPOINT": "http://collector:4318",
    },
    "secrets": {name: {"name": "more"} for name in SECRETS},
    "files": {name: {"secret": "files", "key": name} for name in sorted(FILES)},
    "sources": "[sources.charges]",
    "serviceAccount": {"annotations": {"eks.amazonaws.com/role-arn": "arn:aws:iam::1:role/reenvio"}},
    "networkPolicy": {"egress": [KAFKA]},
    "serviceMonitor": {"enabled": True},
    "prometheusRule": {"enabled": True},
}


@pytest.fixture(scope="module")
def render(tmp_path_factory):
    async def rendered(values=""):
        return Rendered((await helm_template(tmp_path_factory.mktemp("helm"), values)).stdout)

    return rendered


@pytest.fixture(scope="module")
async def example(render):
    return await render()


@pytest.fixture(scope="module")
async def everything(render):
    return await render(EVERYTHING)


def projected(pod):
    """Return the name of the Secret or ConfigMap that each file comes from."""
    sources = [source for each in pod.get("volumes", []) for source in each.get("projected", {}).get("sources", [])]
    return {item["path"]: each["name"] for source in sources for each in source.values() for item in each["items"]}


def selected(rendered, selector):
    """Return the roles whose pods a label selector matches."""
    assert {each["operator"] for each in selector.get("matchExpressions", [])} <= {"NotIn"}
    return {
        role
        for role, template in rendered.templates.items()
        if (labels := template["metadata"]["labels"]).items() >= selector["matchLabels"].items()
        and not any(labels[each["key"]] in each["values"] for each in selector.get("matchExpressions", []))
    }


def test_the_mailer_runs_only_with_mail_and_no_secret_is_made(example, everything):
    assert set(example.templates) == {*ROLES, "migrate"}
    assert set(everything.templates) == {*ProcessRole, "migrate"}
    assert not everything.of("Secret")


def test_each_pod_gets_only_the_secrets_and_files_that_it_uses(everything):
    vault = {"REENVIO_SECRET_KEY", "REENVIO_OLD_SECRET_KEYS"}
    database, traces = {"REENVIO_DATABASE_URL", "PGSSLROOTCERT"}, {"OTEL_EXPORTER_OTLP_HEADERS"}
    expected = {
        "api": {*vault, *database, *traces, *CERTIFICATES, "REENVIO_ADMIN_TOKEN", "REENVIO_BRAND_LOGO_FILE"},
        "fanout": {*vault, *traces, "REENVIO_SCHEMA_REGISTRY_URL"},
        "dispatcher": {*vault, *traces, *CERTIFICATES, *KEYS, "REENVIO_EGRESS_PROXY"},
        "scheduler": set(),
        "projector": database,
        "mailer": {"REENVIO_SMTP_URL", "REENVIO_SMTP_CA_FILE", "REENVIO_BRAND_LOGO_FILE"},
        "migrate": database,
    }
    for role, own in expected.items():
        env, files = everything.env(role), projected(everything.pod(role))
        secrets = {name for name, value in env.items() if isinstance(value, dict)}
        assert secrets | set(files) == {*own, *KAFKA_FILES, "REENVIO_KAFKA_PASSWORD", "REENVIO_SOURCES"}, role
        mount = everything.container(role)["volumeMounts"][0]
        assert mount == {"name": "files", "mountPath": "/etc/reenvio", "readOnly": True}  # and no subPath
        assert {name for name, value in env.items() if value == f"/etc/reenvio/{name}"} == set(files)
        assert ("OTEL_EXPORTER_OTLP_ENDPOINT" in env) == (traces <= own)


def test_the_api_and_the_scheduler_know_of_the_mailer_but_not_its_password(everything):
    for role in ("api", "scheduler"):
        env = everything.env(role)
        settings = Settings.read({name: env[name] for name in ("REENVIO_SMTP_URL", "REENVIO_MAIL_FROM")})
        assert ("mailer" in settings.topics.read_by, settings.smtp_url.password) == (True, None)


def test_the_migration_uses_only_hooks_that_come_before_it(everything):
    def weight(each):
        annotations = each["metadata"]["annotations"]
        assert annotations["helm.sh/hook"] == "pre-install,pre-upgrade"
        assert "before-hook-creation" in annotations["helm.sh/hook-delete-policy"]
        return int(annotations["helm.sh/hook-weight"])

    pod, [job] = everything.pod("migrate"), everything.of("Job").values()
    account = everything.of("ServiceAccount")[pod["serviceAccountName"]]
    sources = everything.of("ConfigMap")[projected(pod)["REENVIO_SOURCES"]]
    policies = everything.of("NetworkPolicy").values()
    [policy] = [each for each in policies if "migrate" in selected(everything, each["spec"]["podSelector"])]
    assert max(map(weight, (account, sources, policy))) < weight(job)
    assert account["metadata"]["annotations"].items() >= EVERYTHING["serviceAccount"]["annotations"].items()
    dns, kafka = policy["spec"]["egress"]
    assert ({each["port"] for each in dns["ports"]}, kafka) == ({53}, KAFKA)


async def test_another_sources_file_changes_every_pod(render, everything):
    changed = await render(EVERYTHING | {"sources": "[sources.orders]"})
    assert all(changed.templates[role] != template for role, template in everything.templates.items())


async def test_a_stopped_release_has_no_pod_and_an_autoscaled_role_no_number(render):
    autoscaled = {"roles": {"api": {"replicas": None}, "fanout": {"replicas": 0}}}
    running, stopped = await render(autoscaled), await render(autoscaled | {"stopped": True})
    replicas = {name: each["spec"].get("replicas") for name, each in running.of("Deployment").items()}
    assert [replicas[f"reenvio-{role}"] for role in ("api", "fanout", "dispatcher")] == [None, 0, 2]
    assert ({each["spec"]["replicas"] for each in stopped.of("Deployment").values()}, stopped.of("Job")) == ({0}, {})


@pytest.mark.parametrize(("timeout", "disk"), [(None, None), ("2m", "500MB"), ("090 S", "40 GiB"), ("1h", 10**6)])
async def test_the_grace_period_and_the_disk_follow_the_settings(render, timeout, disk):
    given = {"REENVIO_DELIVERY_TIMEOUT": timeout, "REENVIO_BACKLOG_DISK": disk}
    rendered = await render({"settings": given})
    settings = Settings.read({name: str(value or "") for name, value in given.items()})

    grace = {role: rendered.pod(role)["terminationGracePeriodSeconds"] for role in ROLES}
    _, pause = rendered.container("api")["lifecycle"]["preStop"]["exec"]["command"]
    grace["api"] -= int(pause)
    assert set(grace.values()) == {settings.delivery_timeout // 1000 + 15}

    [volume] = rendered.pod("dispatcher")["volumes"]
    size = volume["emptyDir"]["sizeLimit"]
    assert 1024 <= int(size.removesuffix("Mi")) - settings.backlog_disk / 2**20 < 1025
    assert rendered.container("dispatcher")["resources"]["requests"]["ephemeral-storage"] == size


async def test_a_role_s_own_values_go_over_the_common_ones(render):
    toleration = {"key": "webhooks", "operator": "Exists"}
    own = {"nodeSelector": {"pool": "egress"}, "resources": {"limits": {"memory": "2Gi"}}, "podAnnotations": {"b": 2}}
    common = {"nodeSelector": {"pool": "usual"}, "tolerations": [toleration], "podAnnotations": {"a": 1}}
    rendered = await render(common | {"roles": {"dispatcher": own}, "imagePullSecrets": [{"name": "pull"}]})
    for role, template in rendered.templates.items():
        pod, resources = template["spec"], rendered.container(role)["resources"]
        seen = pod["nodeSelector"]["pool"], resources["limits"]["memory"], template["metadata"]["annotations"].get("b")
        assert seen == (("egress", "2Gi", "2") if role == "dispatcher" else ("usual", "1Gi", None))
        assert (pod["tolerations"], pod["imagePullSecrets"]) == ([toleration], [{"name": "pull"}])
        assert (resources["requests"]["memory"], template["metadata"]["annotations"]["a"]) == ("512Mi", "1")


def test_each_role_is_confined_spread_and_budgeted_by_itself(everything):
    for role in ProcessRole:
        pod, budget = everything.pod(role), everything.of("PodDisruptionBudget")[f"reenvio-{role}"]
        nodes, zones = pod["topologySpreadConstraints"]
        for selector in (nodes["labelSelector"], zones["labelSelector"], budget["spec"]["selector"]):
            assert selected(everything, selector) == {role}
        assert (pod["enableServiceLinks"], pod["automountServiceAccountToken"]) == (False, False)
        assert everything.container(role)["securityContext"]["readOnlyRootFilesystem"]


def test_the_sellers_host_reaches_all_their_routes_and_no_other(example):
    backend = SimpleNamespace(settings=Settings())  # listing the routes needs nothing else
    paths = {each.path for each in api_routes(backend, Brand(), Health())}
    private = {"/healthz", "/readyz", "/metrics"}
    operators = {path for path in paths if path.startswith(("/console", "/v1/admin"))}
    assert {each.path for each in ROUTES if "seller" not in each.roles and "{" not in each.path} <= operators

    def reached(name):
        [rule] = example.of("Ingress")[name]["spec"]["rules"]
        # Some controllers match any string that begins with the prefix, and others only whole segments.
        prefixes = tuple(each["path"] for each in rule["http"]["paths"])
        loosely = {path for path in paths if path.startswith(prefixes)}
        assert loosely == {path for path in paths if f"{path}/".startswith(tuple(f"{each}/" for each in prefixes))}
        return loosely

    assert reached("reenvio-sellers") == paths - private - operators
    assert reached("reenvio-operators") == paths - private
    assert example.env("api")["REENVIO_PUBLIC_URL"] == "https://webhooks.example.com"
    annotations = example.of("Ingress")["reenvio-operators"]["metadata"]["annotations"]
    assert annotations["nginx.ingress.kubernetes.io/proxy-body-size"] == "4m"


async def test_only_the_api_s_port_is_open_to_all_and_egress_is_not_limited(render, example):
    def opened(rendered):
        """Return each role and port that a policy opens, and whether to anybody."""
        policies = [each["spec"] for each in rendered.of("NetworkPolicy").values()]
        assert {kind for each in policies for kind in each["policyTypes"]} == {"Ingress"}
        assert set().union(*(selected(rendered, each["podSelector"]) for each in policies)) == set(ROLES)
        return {
            (role, port["port"], not rule.get("from"))
            for each in policies
            for role in selected(rendered, each["podSelector"])
            for rule in each.get("ingress", [])
            for port in rule["ports"]
        }

    assert opened(example) == {("api", 8080, True), *((role, 9090, False) for role in ROLES)}
    assert opened(await render({"networkPolicy": {"metricsFrom": [], "apiFrom": KAFKA["to"]}})) == {
        ("api", 8080, False)
    }
    [service] = example.of("Service").values()
    assert [each["targetPort"] for each in service["spec"]["ports"]] == ["http"]


async def test_the_alerts_fire_with_a_service_monitor_s_and_the_pods_labels_but_not_for_another_release(
    everything, new_stack, tmp_path, enter
):
    [monitor], [rule] = everything.of("ServiceMonitor").values(), everything.of("PrometheusRule").values()
    wanted = monitor["spec"]["selector"]["matchLabels"].items()
    [(name, service)] = [
        each for each in everything.of("Service").items() if each[1]["metadata"]["labels"].items() >= wanted
    ]
    assert [each["name"] for each in service["spec"]["ports"]] == [
        each["port"] for each in monitor["spec"]["endpoints"]
    ]
    assert selected(everything, {"matchLabels": service["spec"]["selector"]}) >= set(ProcessRole)
    rules = rule["spec"]["groups"][0]["rules"]
    assert [each["annotations"] for each in rules] == [each["annotations"] for each in shipped_rules()]

    stack = await new_stack()
    await stack.serve("api", "scheduler")
    labels = {
        re.sub(r"\W", "_", key): value for key, value in everything.templates["api"]["metadata"]["labels"].items()
    }
    labels |= {"service": name, "job": name, "pod": "reenvio-api-1", "container": "reenvio", "endpoint": "metrics"}
    stopped = [("ReenvioRoleStopped", role) for role in ("fanout", "dispatcher", "projector")]
    for namespace, firing in (("payments", stopped), ("staging", [("ReenvioNotMeasured", None)])):
        (folder := tmp_path / namespace).mkdir()
        scraped = {"alert": "Scraped", "expr": "count(reenvio_overdue_seconds)"}
        async with prometheus(stack, [*rules, scraped], folder, labels | {"namespace": namespace}) as alerts:
            await alerts.until_firing(("Scraped", None), *firing)
