"""Renders the Helm chart, and reads what it rendered."""

import json
import os

import yaml

from tests.support.programs import fetched
from tests.support.release import REPOSITORY
from tests.support.stack import run

CHART = REPOSITORY / "deploy" / "helm" / "reenvio"
EXAMPLE = CHART.parent / "example-values.yaml"
VERSION = yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"]
COMPONENT = "app.kubernetes.io/component"


async def run_client(name, *arguments, folder, check=True, stdin=b""):
    """Run `helm` or `kubectl` with `folder` as its home, so that it knows no cluster but the one in `kubeconfig`."""
    (folder / "kubeconfig").touch(0o600)
    env = {"HOME": str(folder), "KUBECONFIG": str(folder / "kubeconfig"), "PATH": os.environ["PATH"]}
    return await run(await fetched(name), *arguments, env=env, check=check, stdin=stdin, timeout=600)


async def helm_template(folder, values="", *options, check=True):
    """Run `helm template` with the example's values, and then these, which are YAML or a dict."""
    text = values if isinstance(values, str) else json.dumps(values)
    arguments = "template", "reenvio", CHART, "--namespace=payments", "--values", EXAMPLE, "--values", "-", *options
    return await run_client("helm", *arguments, folder=folder, check=check, stdin=text.encode())


class Rendered:
    def __init__(self, output):
        self.objects = [each for each in yaml.safe_load_all(output) if each]

    def of(self, kind):
        """Return the objects of a kind, by name."""
        return {each["metadata"]["name"]: each for each in self.objects if each["kind"] == kind}

    @property
    def templates(self):
        """Return the pod templates, by role. The migration's is `migrate`."""
        templates = [each["spec"]["template"] for each in (self.of("Deployment") | self.of("Job")).values()]
        return {each["metadata"]["labels"][COMPONENT]: each for each in templates}

    def pod(self, role):
        return self.templates[role]["spec"]

    def container(self, role):
        [container] = self.pod(role)["containers"]
        return container

    def env(self, role):
        """Return each variable's value, or the reference to its Secret."""
        return {each["name"]: each.get("value") or each["valueFrom"] for each in self.container(role)["env"]}
