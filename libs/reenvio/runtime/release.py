"""The name by which Kafka's groups and Postgres know this release's processes, so that `migrate` can see others."""

from importlib.metadata import version

RELEASE = f"reenvio-{version('reenvio')}"
