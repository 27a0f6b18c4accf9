"""The Kafka and the Postgres of a test run: named in the environment, else in Docker, else launched here."""

import os
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import cache

from reenvio.cli.local.kafka import Kafka
from reenvio.cli.local.postgres import Postgres


@cache
def docker_answers():
    """Asked in another process, because Docker's client leaks its socket when nothing answers."""
    ping = "import docker; docker.from_env(timeout=5).ping()"
    return subprocess.run([sys.executable, "-c", ping], capture_output=True).returncode == 0


@asynccontextmanager
async def some_kafka(folder):
    """Yields the brokers' addresses."""
    if named := os.environ.get("REENVIO_TEST_KAFKA_BROKERS"):
        yield named
    elif docker_answers():
        from testcontainers.community.kafka import KafkaContainer

        container = KafkaContainer().with_kraft().with_env("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
        container.with_env("KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR", "1")
        with container.with_env("KAFKA_TRANSACTION_STATE_LOG_MIN_ISR", "1"):
            yield container.get_bootstrap_server()
    else:
        async with Kafka(folder) as kafka:
            yield kafka.brokers


@asynccontextmanager
async def some_postgres(folder):
    """Yields a URL whose role may create databases."""
    if named := os.environ.get("REENVIO_TEST_DATABASE_URL"):
        yield named
    elif docker_answers():
        from testcontainers.community.postgres import PostgresContainer

        with PostgresContainer("postgres:17", driver=None) as container:
            yield container.get_connection_url()
    else:
        async with Postgres(folder) as postgres:
            yield postgres.url
