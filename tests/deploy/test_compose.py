"""Docker Compose itself reads deploy/compose.yaml, and says what each container would get."""

import json
import shutil
from dataclasses import fields

import pytest

from reenvio.cli.local.find_programs import from_conda_forge
from reenvio.runtime.settings import Settings, variable
from tests.support.release import REPOSITORY
from tests.support.stack import run

pytestmark = pytest.mark.slow

# The file's own broker takes no password.
SECRETS = {variable(each.name) for each in fields(Settings) if not each.repr} - {"REENVIO_KAFKA_PASSWORD"}
SETTINGS = {
    "REENVIO_RETENTION": "7d",
    "REENVIO_RETRY_SCHEDULE": "1m,1h",
    "OTEL_EXPORTER_OTLP_ENDPOINT": "http://collector:4318",
}
USED = {
    "migrate": {"database_url"},
    "api": {"database_url", "admin_token", "secret_key", "old_secret_keys", "smtp_url"},
    "fanout": {"secret_key", "old_secret_keys", "schema_registry_url"},
    "dispatcher": {"secret_key", "old_secret_keys", "egress_proxy"},
    "scheduler": {"smtp_url"},
    "projector": {"database_url"},
    "mailer": {"smtp_url"},
}


async def test_each_role_gets_every_setting_and_only_its_own_secrets(tmp_path):
    file = shutil.copy(REPOSITORY / "deploy" / "compose.yaml", tmp_path)
    lines = SETTINGS | dict.fromkeys([*SECRETS, "POSTGRES_PASSWORD"], "hidden")
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in lines.items()))
    compose = await from_conda_forge("docker-compose", 5) / "bin" / "docker-compose"

    config = await run(compose, "--file", file, "--profile", "mail", "config", "--format", "json", env={})

    given = {
        name: each["environment"] for name, each in json.loads(config.stdout)["services"].items() if "build" in each
    }
    secrets = {role: {name for name, value in env.items() if "hidden" in value} for role, env in given.items()}
    assert secrets == {role: set(map(variable, names)) for role, names in USED.items()}
    assert all(SETTINGS.items() <= env.items() for env in given.values())
