"""The chart's own files agree with the code. These tests need no Helm."""

import re
import tomllib
from dataclasses import fields

import yaml
from prometheus_client.metrics import MetricWrapperBase

from reenvio.runtime import metrics
from reenvio.runtime.settings import Settings, variable
from tests.support.chart import CHART

VARIABLES = yaml.safe_load((CHART / "files" / "variables.yaml").read_text())["variables"]


def test_the_chart_has_the_version_of_the_package():
    chart = yaml.safe_load((CHART / "Chart.yaml").read_text())
    project = tomllib.loads((CHART.parents[2] / "pyproject.toml").read_text())["project"]
    assert chart["version"] == chart["appVersion"] == project["version"]


def test_the_chart_knows_every_setting_and_takes_each_secret_one_from_a_secret():
    assert {name for name in VARIABLES if name.startswith("REENVIO_")} == {
        variable(each.name) for each in fields(Settings)
    }
    for each in fields(Settings):
        under = VARIABLES[variable(each.name)].get("under", [])
        assert each.repr or "secrets" in under, each.name
        assert ("files" in under) == each.name.endswith("_file"), each.name


def test_no_pod_label_may_have_the_name_of_a_metric_s_label():
    schema = yaml.safe_load((CHART / "values.schema.json").read_text())
    [refused] = schema["definitions"]["podLabels"]["patternProperties"]
    labels = {
        name for each in vars(metrics).values() if isinstance(each, MetricWrapperBase) for name in each._labelnames
    }
    assert set(re.findall(r"\w+", refused)) == labels | {"le"}
