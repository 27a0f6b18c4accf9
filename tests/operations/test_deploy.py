"""The files in deploy/ and the docs name only what exists."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest
import yaml
from prometheus_client.metrics import MetricWrapperBase
from typer.main import get_command

from reenvio.cli.main import app
from reenvio.cli.process_roles import ProcessRole
from reenvio.query.web.api.routes import ROUTES
from reenvio.runtime import metrics
from reenvio.runtime.histogram import Histogram
from reenvio.runtime.settings import Settings, variable
from tests.support.prometheus import prometheus
from tests.support.servers import compose_kafka

ROOT = Path(__file__).parents[2]
DEPLOY, DOCS = ROOT / "deploy", ROOT / "docs"
PAGES = [ROOT / "README.md", *DOCS.glob("*.md")]
FILES = [*PAGES, *(file for file in DEPLOY.rglob("*") if file.is_file())]

SETTINGS = {variable(each.name) for each in fields(Settings)}
NOT_SETTINGS = {"REENVIO_URL", "REENVIO_API_KEY", "REENVIO_TEST_KAFKA_BROKERS", "REENVIO_TEST_DATABASE_URL"}
METRICS = {
    family.name + ("_total" if family.type == "counter" else "")
    for metric in vars(metrics).values()
    if isinstance(metric, MetricWrapperBase | Histogram)
    for family in metric.collect()
}


def found(pattern, *files):
    return {match for file in files for match in re.findall(pattern, file.read_text(encoding="utf-8"))}


def roles_served(commands):
    """Each is parsed as the command line would."""
    roles = []
    for name, *arguments in commands:
        roles += get_command(app).commands[name].make_context(name, arguments).params.get("roles", [])
    return sorted(roles)


def test_every_setting_named_exists_and_every_setting_is_documented():
    assert found(r"REENVIO_[A-Z_]+", *FILES) - NOT_SETTINGS == SETTINGS
    assert found(r"REENVIO_[A-Z_]+", DOCS / "settings.md") >= SETTINGS


def test_every_metric_named_exists_and_every_metric_is_documented():
    pattern = r"\b(reenvio_\w+?)(?:_bucket|_count|_sum)?\b"
    assert found(pattern, *FILES) == found(pattern, DOCS / "monitoring.md") == METRICS


def test_every_command_route_and_alert_is_documented():
    assert found(r"`reenvio (\w+)", DOCS / "settings.md") == set(get_command(app).commands)
    assert found(r"`(Reenvio[A-Z]\w+)`", DOCS / "monitoring.md") == found(r"alert: (\w+)", DEPLOY / "alerts.yml")
    named = set().union(
        *(found(r"/v1/[\w/{}-]+(?:\.csv)?", DOCS / page) for page in ("api.md", "incidents.md", "access.md"))
    )
    documented = {re.sub(r"{\w+}", "{}", path) for path in named}
    paths = {
        re.sub(r"{\w+}", "{}", each.path).replace("/v1/webhook-endpoints/", "/v1/me/webhook-endpoints/")
        for each in ROUTES
    }
    assert documented == paths


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_no_link_is_broken(page):
    for target, anchor in found(r"]\(([^)#:]*)#?([^):]*)\)", page):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            assert anchor in {
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in found(r"\n#+ (.+)", linked)
            }


def test_compose_migrates_and_runs_each_role():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"].values()
    commands = [each["command"].split() for each in services if "command" in each]
    assert ["migrate"] in commands
    assert roles_served(commands) == sorted(ProcessRole)


def test_containers_the_launcher_and_the_docs_have_one_version_of_kafka():
    launched = found(r"<kafka.version>(.+)<", ROOT / "services/reenvio/cli/local/pom.xml")
    assert (
        found(r"Kafka (\d\.\d+\.\d+)", *PAGES) == launched == {compose_kafka()["image"].removeprefix("apache/kafka:")}
    )


async def test_prometheus_runs_each_query_of_the_dashboard(stack, tmp_path):
    panels = json.loads((DEPLOY / "grafana.json").read_text())["panels"]
    queries = [target["expr"].replace("$__rate_interval", "5m") for panel in panels for target in panel["targets"]]
    rules = [{"record": f"panel_{number}", "expr": query} for number, query in enumerate(queries)]
    async with prometheus(stack, rules, tmp_path) as server:
        assert len(await server.rules()) == len(queries) > 10
