"""Runs a real Prometheus that scrapes a stack and evaluates rules without their waits."""

import signal
from contextlib import asynccontextmanager
from pathlib import Path

import yaml

from reenvio.cli.local.ports import LOOPBACK, free_port
from reenvio.cli.local.process import Process
from tests.support.programs import program
from tests.support.waiting import eventually


def shipped_rules():
    [group] = yaml.safe_load((Path(__file__).parents[2] / "deploy" / "alerts.yml").read_text())["groups"]
    return group["rules"]


class Prometheus:
    def __init__(self, http, address):
        self._http, self._address = http, address

    async def rules(self):
        """Return the rules, once each has been evaluated without an error."""

        async def ask():
            async with self._http.get(f"http://{self._address}/api/v1/rules") as answer:
                assert answer.ok
                return [rule for group in (await answer.json())["data"]["groups"] for rule in group["rules"]]

        return await eventually(ask, lambda rules: {rule["health"] for rule in rules} == {"ok"})

    async def until_firing(self, *expected):
        """Wait until these alerts fire and no others. Each is given as its name and its role."""

        async def firing():
            return {
                (rule["name"], each["labels"].get("role")) for rule in await self.rules() for each in rule["alerts"]
            }

        await eventually(firing, set(expected).__eq__, timeout=60)


@asynccontextmanager
async def prometheus(stack, rules, folder, labels=None):
    """Run Prometheus on the stack. `labels` are the target's, as Kubernetes' usual job copies them from a pod."""
    target = {"targets": [stack.url.removeprefix("http://")], "labels": labels or {}}
    at_once = [{name: value for name, value in rule.items() if name != "for"} for rule in rules]
    job = {"job_name": "api", "authorization": {"credentials": (await stack.operator("monitor")).token}}
    configuration = {
        "global": {"scrape_interval": "3s", "evaluation_interval": "500ms"},
        "rule_files": ["rules.yml"],
        "scrape_configs": [job | {"static_configs": [target]}],
    }
    (folder / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "all", "rules": at_once}]}))
    (folder / "prometheus.yml").write_text(yaml.safe_dump(configuration))
    address = f"{LOOPBACK}:{free_port()}"
    options = "--config.file=prometheus.yml", "--storage.tsdb.path=data", f"--web.listen-address={address}"
    command = [await program("prometheus"), *options]
    process = Process("prometheus", command, log=folder / "prometheus.log", cwd=folder, orphan_signal=signal.SIGKILL)
    try:
        await process.wait_until_logged("Server is ready")
        yield Prometheus(stack.http, address)
    finally:
        await process.kill()
