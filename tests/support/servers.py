"""The Kafka and the Postgres of a test run: named in the environment, else in Docker, else launched here."""

import os
import subprocess
import sys
from contextlib import asynccontextmanager
from functools import cache

from reenvio.cli.local.kafka import Kafka
from reenvio.cli.local.postgres import Postgres

# Fault tests use short sessions, so that a group soon misses a killed member. The broker has to allow that.
SHORT_SESSIONS = {"group.min.session.timeout.ms": "1000"}
_MAX_CONNECTIONS = 400  # the stacks of all workers together


@cache
def docker_answers():
    """Asked in another process, because Docker's client leaks its socket when nothing answers."""
    ping = "import docker; docker.from_env(timeout=5).ping()"
    return subprocess.run([sys.executable, "-c", ping], capture_output=True).returncode == 0


def choose_kafka():
    """The function here that provides Kafka. Each takes a folder, and yields the brokers' addresses."""
    if os.environ.get("REENVIO_TEST_KAFKA_BROKERS"):
        return named_kafka
    return kafka_in_docker if docker_answers() else launched_kafka


def choose_postgres():
    """The function here that provides Postgres. Each takes a folder, and yields a URL that may create databases."""
    if os.environ.get("REENVIO_TEST_DATABASE_URL"):
        return named_postgres
    return postgres_in_docker if docker_answers() else launched_postgres


@asynccontextmanager
async def named_kafka(_folder):
    yield os.environ["REENVIO_TEST_KAFKA_BROKERS"]


@asynccontextmanager
async def kafka_in_docker(_folder):
    from testcontainers.community.kafka import KafkaContainer

    container = KafkaContainer().with_kraft().with_env("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false")
    container.with_env("KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR", "1")
    with container.with_env("KAFKA_TRANSACTION_STATE_LOG_MIN_ISR", "1"):
        yield container.get_bootstrap_server()


@asynccontextmanager
async def launched_kafka(folder):
    async with Kafka(folder, properties=SHORT_SESSIONS) as kafka:
        yield kafka.brokers


@asynccontextmanager
async def named_postgres(_folder):
    yield os.environ["REENVIO_TEST_DATABASE_URL"]


@asynccontextmanager
async def postgres_in_docker(_folder):
    from testcontainers.community.postgres import PostgresContainer

    with PostgresContainer("postgres:17", driver=None).with_command(f"-N {_MAX_CONNECTIONS}") as container:
        yield container.get_connection_url()


@asynccontextmanager
async def launched_postgres(folder):
    async with Postgres(folder, settings={"max_connections": str(_MAX_CONNECTIONS)}) as postgres:
        yield postgres.url
